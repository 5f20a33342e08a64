//! The libraries, and the drivers that use them.

pub struct Library {
    pub package: &'static str,
    /// The program of the catalogue whose sources it shares.
    pub program: &'static str,
    /// Its files and flags, for a shell in the program's tree.
    pub sources: &'static str,
    /// The same for cxgo-rs alone. `$TESTDATA` is the folder of the driver's C.
    pub api: &'static str,
    /// Few enough of its C signatures have untyped pointers.
    pub can_be_plain: bool,
}

/// A folder of `xtask/drivers/libraries`.
pub struct Driver {
    pub name: &'static str,
    /// Its `driver.c` and `loop.c` are built with the first.
    pub libraries: &'static [Library],
}

pub const DRIVERS: &[Driver] = &[
    Driver { name: "bzip2", libraries: &[BZIP2] },
    Driver { name: "cjson", libraries: &[CJSON, CJSON_INSTANCES] },
    Driver { name: "potrace", libraries: &[POTRACE] },
    Driver { name: "sqlite", libraries: &[SQLITE] },
    Driver { name: "zlib", libraries: &[ZLIB] },
    Driver { name: "together", libraries: &[BZIP2, CJSON, SQLITE, ZLIB] },
];

const BZIP2: Library = Library {
    package: "bzip2",
    program: "bzip2",
    sources: "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c -I.",
    api: "--api bzlib.h",
    can_be_plain: true,
};

const CJSON: Library = Library {
    package: "cjson",
    program: "cjson",
    sources: "cJSON.c -I.",
    api: "--api cJSON.h",
    can_be_plain: true,
};

const CJSON_INSTANCES: Library = Library { package: "cjsons", api: "--instance --api cJSON.h", ..CJSON };

const POTRACE: Library = Library {
    package: "potrace",
    program: "potrace",
    sources: r#"src/curve.c src/decompose.c src/potracelib.c src/trace.c -DVERSION='"1.16"' -DHAVE_INTTYPES_H -Isrc"#,
    api: "--api src/potracelib.h",
    can_be_plain: true,
};

const SQLITE: Library = Library {
    package: "sqlite",
    program: "sqlite",
    sources: "sqlite3/sqlite3.c -Isqlite3",
    api: "--api sqlite3.h",
    can_be_plain: false,
};

const ZLIB: Library = Library {
    package: "zlib",
    program: "zlib",
    sources: "adler32.c compress.c crc32.c deflate.c gzclose.c gzlib.c gzread.c gzwrite.c infback.c inffast.c \
        inflate.c inftrees.c trees.c uncompr.c zutil.c -DHAVE_UNISTD_H -I.",
    api: "--api zlib.h",
    can_be_plain: true,
};
