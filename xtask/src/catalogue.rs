//! The real programs that `programs` and `bench` build, and the work that they are given.

use anyhow::{Context, Result};

use crate::inputs::Input;

pub struct Program {
    pub name: &'static str,
    /// A Debian 12 source package, as `name=version`.
    pub package: &'static str,
    /// In the package's tree, and separated by spaces, as are `flags`.
    pub files: &'static [&'static str],
    /// Only `-D` and `-I`, each joined to its value.
    pub flags: &'static str,
    /// Names and texts of files of ours to put into the tree.
    pub additions: &'static [(&'static str, &'static str)],
    /// Describe the translation in a `cxgo.yml` and not on the command line.
    pub through_config: bool,
    pub workloads: &'static [Workload],
}

/// One run, of which standard output and the exit status are compared.
pub struct Workload {
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    pub input: Input,
    /// Long enough for `bench`.
    pub timed: bool,
}

const fn timed(name: &'static str, arguments: &'static [&'static str], input: Input) -> Workload {
    Workload {
        name,
        arguments,
        input,
        timed: true,
    }
}

const ZLIB: Program = Program {
    name: "zlib",
    package: "zlib=1:1.2.13.dfsg-1",
    files: &[],
    flags: "-DHAVE_UNISTD_H -I.",
    additions: &[],
    through_config: false,
    workloads: &[],
};
const ZLIB_FILES: &str = "adler32.c compress.c crc32.c deflate.c gzclose.c gzlib.c gzread.c gzwrite.c \
    infback.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c";

const PROGRAMS: &[Program] = &[
    Program {
        name: "bzip2",
        package: "bzip2=1.0.8-5",
        files: &[
            "bzip2.c blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c",
        ],
        flags: "-D_FILE_OFFSET_BITS=64",
        additions: &[],
        through_config: true,
        workloads: &[
            timed("compress", &["-9"], Input::Mixed),
            timed("decompress", &["-d"], Input::PreviousOutput),
        ],
    },
    Program {
        name: "minigzip",
        files: &["test/minigzip.c", ZLIB_FILES],
        workloads: &[
            timed("compress", &[], Input::Mixed),
            timed("decompress", &["-d"], Input::PreviousOutput),
        ],
        ..ZLIB
    },
    Program {
        name: "zlib-example",
        files: &["test/example.c", ZLIB_FILES],
        workloads: &[Workload {
            timed: false,
            ..timed("self-test", &[], Input::Text(""))
        }],
        ..ZLIB
    },
    Program {
        name: "lua",
        package: "lua5.4=5.4.4-3+deb12u1",
        files: &[
            "src/lua.c src/lapi.c src/lauxlib.c src/lbaselib.c src/lcode.c src/lcorolib.c src/lctype.c \
            src/ldblib.c src/ldebug.c src/ldo.c src/ldump.c src/lfunc.c src/lgc.c src/linit.c src/liolib.c \
            src/llex.c src/lmathlib.c src/lmem.c src/loadlib.c src/lobject.c src/lopcodes.c src/loslib.c \
            src/lparser.c src/lstate.c src/lstring.c src/lstrlib.c src/ltable.c src/ltablib.c src/ltm.c \
            src/lundump.c src/lutf8lib.c src/lvm.c src/lzio.c",
        ],
        flags: "",
        // Debian's patches include this header, and Debian's build makes it.
        additions: &[(
            "src/lua5.4-deb-multiarch.h",
            "#define DEB_HOST_MULTIARCH \"any\"\n",
        )],
        through_config: false,
        workloads: &[timed(
            "script",
            &["-"],
            Input::Text(include_str!("../drivers/workload.lua")),
        )],
    },
    Program {
        name: "cjson",
        package: "cjson=1.7.15-1+deb12u4",
        files: &["reformat_json.c cJSON.c"],
        flags: "",
        additions: &[(
            "reformat_json.c",
            include_str!("../drivers/reformat_json.c"),
        )],
        through_config: false,
        workloads: &[timed("reformat", &[], Input::Json)],
    },
    Program {
        name: "potrace",
        package: "potrace=1.16-2",
        files: &[
            "src/main.c src/backend_dxf.c src/backend_eps.c src/backend_geojson.c src/backend_pdf.c \
            src/backend_pgm.c src/backend_svg.c src/backend_xfig.c src/bbox.c src/bitmap_io.c src/curve.c \
            src/decompose.c src/flate.c src/greymap.c src/lzw.c src/potracelib.c src/progress_bar.c \
            src/render.c src/trace.c src/trans.c",
        ],
        flags: "-DVERSION=\"1.16\" -DPOTRACE=\"potrace\" -DHAVE_INTTYPES_H",
        additions: &[],
        through_config: false,
        workloads: &[
            timed("svg", &["--svg"], Input::Bitmap),
            timed("greymap", &["--pgm"], Input::Bitmap),
        ],
    },
];

impl Program {
    pub fn files(&self) -> impl Iterator<Item = &'static str> {
        self.files.iter().flat_map(|list| list.split_whitespace())
    }

    pub fn flags(&self) -> impl Iterator<Item = &'static str> {
        self.flags.split_whitespace()
    }
}

/// The named programs, or all of them when there is no name.
pub fn select(names: &[String]) -> Result<Vec<&'static Program>> {
    if names.is_empty() {
        return Ok(PROGRAMS.iter().collect());
    }
    let known: Vec<_> = PROGRAMS.iter().map(|program| program.name).collect();
    let find = |name: &String| {
        let program = PROGRAMS.iter().find(|program| program.name == name);
        program.with_context(|| format!("`{name}` is not one of {}", known.join(", ")))
    };
    names.iter().map(find).collect()
}
