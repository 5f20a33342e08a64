//! The libraries, and the drivers that use them.

pub struct Library {
    pub package: &'static str,
    /// The program of the catalogue whose sources it shares.
    pub program: &'static str,
    /// Its files and flags, for a shell in the program's tree.
    pub sources: &'static str,
    /// The same for cxgo-rs alone. `$TESTDATA` is the folder of the driver's C.
    pub api: &'static str,
    /// Of its exported functions. The rest have untyped pointers, or give raw memory of no proved length.
    pub least_plain_percent: usize,
}

/// A folder of `xtask/drivers/libraries`.
pub struct Driver {
    pub name: &'static str,
    /// Its `driver.c` and `loop.c` are built with the first.
    pub libraries: &'static [Library],
}

pub const DRIVERS: &[Driver] = &[
    Driver { name: "brotli", libraries: &[BROTLI] },
    Driver { name: "bzip2", libraries: &[BZIP2] },
    Driver { name: "cjson", libraries: &[CJSON, CJSON_INSTANCES] },
    Driver { name: "expat", libraries: &[EXPAT] },
    Driver { name: "jansson", libraries: &[JANSSON] },
    Driver { name: "lmdb", libraries: &[LMDB] },
    Driver { name: "lua", libraries: &[LUA] },
    Driver { name: "opus", libraries: &[OPUS] },
    Driver { name: "pcre2", libraries: &[PCRE2] },
    Driver { name: "png", libraries: &[PNG] },
    Driver { name: "potrace", libraries: &[POTRACE] },
    Driver { name: "sqlite", libraries: &[SQLITE] },
    Driver { name: "treesitter", libraries: &[TREE_SITTER] },
    Driver { name: "webp", libraries: &[WEBP] },
    Driver { name: "xxhash", libraries: &[XXHASH] },
    Driver { name: "zlib", libraries: &[ZLIB] },
    Driver { name: "together", libraries: &[BZIP2, CJSON, SQLITE, ZLIB] },
];

const BROTLI: Library = Library {
    package: "brotli",
    program: "brotli",
    sources: "c/common/*.c c/dec/*.c c/enc/*.c -DBROTLI_HAVE_LOG2=1 -DNDEBUG -Ic/include",
    api: "--api c/include/brotli/decode.h c/include/brotli/encode.h",
    least_plain_percent: 85,
};

const BZIP2: Library = Library {
    package: "bzip2",
    program: "bzip2",
    sources: "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c -I.",
    api: "--api bzlib.h",
    least_plain_percent: 80,
};

const CJSON: Library = Library {
    package: "cjson",
    program: "cjson",
    sources: "cJSON.c -I.",
    api: "--api cJSON.h",
    least_plain_percent: 95,
};

const CJSON_INSTANCES: Library = Library { package: "cjsons", api: "--instance --api cJSON.h", ..CJSON };

const EXPAT: Library = Library {
    package: "expat",
    program: "expat",
    sources: "expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c -DHAVE_CONFIG_H -Iexpat -Iexpat/lib",
    api: "--api expat/lib/expat.h",
    least_plain_percent: 55,
};

const JANSSON: Library = Library {
    package: "jansson",
    program: "jansson",
    sources: "src/*.c -DHAVE_CONFIG_H -DJANSSON_USING_CMAKE -Ibuild/include -Ibuild/private_include",
    api: "--api build/include/jansson.h",
    least_plain_percent: 85,
};

const LMDB: Library = Library {
    package: "lmdb",
    program: "lmdb",
    sources: "libraries/liblmdb/mdb.c libraries/liblmdb/midl.c -Ilibraries/liblmdb",
    api: "--api libraries/liblmdb/lmdb.h",
    least_plain_percent: 85,
};

const LUA: Library = Library {
    package: "lua",
    program: "lua",
    sources: "src/l[!u]*.c src/lundump.c src/lutf8lib.c -DLUA_USE_POSIX -Isrc",
    api: "--api src/lua.h src/lauxlib.h src/lualib.h",
    least_plain_percent: 85,
};

const OPUS: Library = Library {
    package: "opus",
    program: "opus",
    sources: "celt/[!o]*.c silk/*.c silk/float/*.c src/analysis.c src/mlp*.c src/opus.c src/opus_decoder.c \
        src/opus_encoder.c src/repacketizer.c -DHAVE_CONFIG_H -I. -Iinclude -Icelt -Isilk -Isilk/float",
    api: "--api include/opus.h include/opus_defines.h",
    least_plain_percent: 95,
};

const PCRE2: Library = Library {
    package: "pcre2",
    program: "pcre2",
    sources: "$(printf 'src/pcre2_%s.c ' auto_possess chartables compile config context convert dfa_match error \
        extuni find_bracket jit_compile maketables match match_data newline ord2utf pattern_info script_run \
        serialize string_utils study substitute substring tables ucd valid_utf xclass) \
        -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -Isrc",
    api: "--api src/pcre2.h",
    least_plain_percent: 70,
};

const PNG: Library = Library {
    package: "png",
    program: "libpng",
    sources: "png.c pngerror.c pngget.c pngmem.c pngpread.c pngr*.c pngset.c pngtrans.c pngw*.c zlib/adler32.c \
        zlib/crc32.c zlib/deflate.c zlib/inffast.c zlib/inflate.c zlib/inftrees.c zlib/trees.c zlib/zutil.c \
        -DHAVE_CONFIG_H -I. -Izlib",
    api: "--api png.h",
    least_plain_percent: 85,
};

const POTRACE: Library = Library {
    package: "potrace",
    program: "potrace",
    sources: r#"src/curve.c src/decompose.c src/potracelib.c src/trace.c -DVERSION='"1.16"' -DHAVE_INTTYPES_H -Isrc"#,
    api: "--api src/potracelib.h",
    least_plain_percent: 95,
};

const SQLITE: Library = Library {
    package: "sqlite",
    program: "sqlite",
    sources: "sqlite3/sqlite3.c -Isqlite3",
    api: "--api sqlite3.h",
    least_plain_percent: 70,
};

const TREE_SITTER: Library = Library {
    package: "treesitter",
    program: "tree-sitter",
    sources: "src/lib.c grammar/parser.c -std=c11 -D_POSIX_C_SOURCE=200112L -D_DEFAULT_SOURCE -Iinclude -Isrc",
    api: r#"--api include/tree_sitter/api.h "$TESTDATA/grammar.h""#,
    least_plain_percent: 85,
};

const WEBP: Library = Library {
    package: "webp",
    program: "libwebp",
    sources: "src/dec/*.c src/dsp/*.c src/enc/*.c src/utils/*.c sharpyuv/*.c -DHAVE_CONFIG_H -DNDEBUG -I. -Isrc",
    api: "--api src/webp/decode.h src/webp/encode.h src/webp/types.h",
    least_plain_percent: 60,
};

const XXHASH: Library = Library {
    package: "xxhash",
    program: "xxhash",
    sources: "xxhash.c -I.",
    api: "--api xxhash.h",
    least_plain_percent: 95,
};

const ZLIB: Library = Library {
    package: "zlib",
    program: "zlib",
    sources: "adler32.c compress.c crc32.c deflate.c gzclose.c gzlib.c gzread.c gzwrite.c infback.c inffast.c \
        inflate.c inftrees.c trees.c uncompr.c zutil.c -DHAVE_UNISTD_H -I.",
    api: "--api zlib.h",
    least_plain_percent: 95,
};
