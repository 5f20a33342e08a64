//! The real programs that `programs`, `bench` and `corpus` build, and the work that they are given.

use std::sync::LazyLock;

use anyhow::{Result, ensure};

use crate::inputs::Input;
use crate::own_build::OwnBuild;
use crate::source_package::{Package, Registry};

pub struct Program {
    /// `group/member` is also selected by `group`.
    pub name: String,
    pub package: &'static Package,
    /// In the package's tree. A word that ends in `/` is the folder of the words after it.
    files: String,
    /// Only `-D` and `-I`, each joined to its value.
    flags: &'static str,
    /// Describe the translation in a `cxgo.yml` and not on the command line.
    pub through_config: bool,
    /// Stands in for `files` and `flags`.
    pub built: Option<Built>,
    /// A part of its own build that is left out, because cxgo-rs refuses it.
    pub left_out: Option<&'static str>,
    pub workloads: Vec<Workload>,
}

/// A program that is made by its package's own build.
pub struct Built {
    pub by: &'static OwnBuild,
    /// In the package's tree.
    pub executable: &'static str,
}

/// A shell script that has to succeed, and to print the same with both builds.
pub struct Workload {
    pub name: &'static str,
    /// Starts in an empty folder, with the build in `$PROGRAM` and the package in `$TREE`.
    pub script: &'static str,
    pub input: Input,
    /// Long enough for `bench`.
    pub timed: bool,
    /// What the runtime lacks for it.
    pub need: Option<&'static str>,
}

macro_rules! driver {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/drivers/", $path))
    };
}

/// A workload's script that uses the functions of `helpers.sh`.
macro_rules! script {
    ($path:literal) => {
        concat!(driver!("helpers.sh"), driver!($path))
    };
}

mod assorted;
mod data;
mod media;
mod parsers;
mod tools;
mod untuned;
mod utilities;

static PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| {
    let families = [
        bzip2,
        zlib,
        lua,
        sqlite,
        zstd,
        cjson,
        potrace,
        jq,
        quickjs,
        mujs,
        kissfft,
        assorted::programs,
        untuned::programs,
    ];
    families.iter().flat_map(|family| family()).collect()
});

/// Only `corpus` and `libraries` take these.
static BUILT_PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| {
    [tools::programs, parsers::programs, media::programs, data::programs, utilities::programs]
        .iter()
        .flat_map(|kind| kind())
        .collect()
});

const NO_INPUT: Input = Input::Text("");
const ZLIB: Package = debian("zlib", "1:1.2.13.dfsg-1");

fn bzip2() -> Vec<Program> {
    const BZIP2: Package = debian("bzip2", "1.0.8-5");
    let files = "bzip2.c blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c";
    let program = Program::new("bzip2", &BZIP2, files, "-D_FILE_OFFSET_BITS=64")
        .timed("compress", r#""$PROGRAM" -9"#, Input::Mixed)
        .timed("decompress", r#""$PROGRAM" -d"#, Input::PreviousOutput);
    vec![Program { through_config: true, ..program }]
}

fn zlib() -> Vec<Program> {
    let program = |main| {
        let files = format!(
            "test/{main}.c adler32.c compress.c crc32.c deflate.c gzclose.c gzlib.c gzread.c gzwrite.c \
             infback.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c"
        );
        Program::new(&format!("zlib/{main}"), &ZLIB, &files, "-DHAVE_UNISTD_H -I.")
    };
    vec![
        program("minigzip").timed("compress", r#""$PROGRAM""#, Input::Mixed).timed(
            "decompress",
            r#""$PROGRAM" -d"#,
            Input::PreviousOutput,
        ),
        program("example").checked("self-test", r#""$PROGRAM""#, NO_INPUT),
    ]
}

fn lua() -> Vec<Program> {
    const LUA: Package = Package {
        // Debian's patches include this header, and Debian's build makes it.
        additions: &[("src/lua5.4-deb-multiarch.h", "#define DEB_HOST_MULTIARCH \"any\"\n")],
        ..debian("lua5.4", "5.4.4-3+deb12u1")
    };
    let files = "src/ lua.c lapi.c lauxlib.c lbaselib.c lcode.c lcorolib.c lctype.c ldblib.c ldebug.c ldo.c \
        ldump.c lfunc.c lgc.c linit.c liolib.c llex.c lmathlib.c lmem.c loadlib.c lobject.c lopcodes.c \
        loslib.c lparser.c lstate.c lstring.c lstrlib.c ltable.c ltablib.c ltm.c lundump.c lutf8lib.c \
        lvm.c lzio.c";
    let run = r#""$PROGRAM" -"#;
    vec![
        Program::new("lua", &LUA, files, "-DLUA_USE_POSIX")
            .checked("features", run, Input::Text(driver!("lua/features.lua")))
            .timed("mixed", run, Input::Text(driver!("lua/mixed.lua")))
            .timed("simulation", run, Input::Text(driver!("lua/simulation.lua"))),
    ]
}

fn sqlite() -> Vec<Program> {
    const SQLITE: Package = Package {
        additions: &[("sqlite3/driver.c", driver!("sqlite/driver.c"))],
        ..rust_crate("libsqlite3-sys", "0.41.0")
    };
    let run = r#""$PROGRAM" sql :memory:"#;
    vec![
        Program::new("sqlite", &SQLITE, "sqlite3/ driver.c sqlite3.c", "-DSQLITE_THREADSAFE=1 -DHAVE_USLEEP")
            .timed("updates", run, Input::Text(driver!("sqlite/updates.sql")))
            .timed("queries", run, Input::Text(driver!("sqlite/queries.sql")))
            .checked("threads", driver!("sqlite/threads.sh"), NO_INPUT)
            .checked("kill", driver!("sqlite/kill.sh"), NO_INPUT),
    ]
}

fn zstd() -> Vec<Program> {
    const ZSTD: Package = Package {
        additions: &[("zstd/driver.c", driver!("zstd/driver.c"))],
        ..rust_crate("zstd-sys", "2.2.1")
    };
    let files = "zstd/ driver.c \
        zstd/lib/common/ debug.c entropy_common.c error_private.c fse_decompress.c xxhash.c zstd_common.c \
        zstd/lib/compress/ fse_compress.c hist.c huf_compress.c zstd_compress.c zstd_compress_literals.c \
        zstd_compress_sequences.c zstd_compress_superblock.c zstd_double_fast.c zstd_fast.c zstd_lazy.c \
        zstd_ldm.c zstd_opt.c zstd_preSplit.c \
        zstd/lib/decompress/ huf_decompress.c zstd_ddict.c zstd_decompress.c zstd_decompress_block.c";
    vec![
        Program::new("zstd", &ZSTD, files, "-DZSTD_DISABLE_ASM -DZSTD_NO_INTRINSICS")
            .timed("level-3", r#""$PROGRAM" 3 5"#, Input::Mixed)
            .timed("level-9", r#""$PROGRAM" 9 1"#, Input::Mixed)
            .timed("decompress", r#""$PROGRAM" -d 25"#, Input::PreviousOutput)
            .checked("exchange", driver!("zstd/exchange.sh"), Input::Mixed),
    ]
}

fn cjson() -> Vec<Program> {
    const CJSON: Package = Package {
        additions: &[("reformat_json.c", driver!("cjson/reformat_json.c"))],
        ..debian("cjson", "1.7.15-1+deb12u4")
    };
    let test = |name: &str, library| {
        let files = format!("tests/{name}.c tests/unity/src/unity.c {library}");
        Program::new(&format!("cjson-tests/{name}"), &CJSON, &files, "").checked(
            "tests",
            r#"cd "$TREE/tests"; "$PROGRAM""#,
            NO_INPUT,
        )
    };
    // Every test includes cJSON.c.
    let core = "parse_examples parse_number parse_hex4 parse_string parse_array parse_object parse_value \
        print_string print_number print_array print_object print_value misc_tests parse_with_opts \
        compare_tests cjson_add readme_examples minify_tests";
    let utilities = ["json_patch_tests", "old_utils_tests", "misc_utils_tests"];
    let mut programs = vec![
        Program::new("cjson", &CJSON, "reformat_json.c cJSON.c", "")
            .timed("records", r#""$PROGRAM""#, Input::Json)
            .timed("numbers", r#""$PROGRAM""#, Input::Coordinates),
    ];
    programs.extend(core.split_whitespace().map(|name| test(name, "")));
    programs.extend(utilities.map(|name| test(name, "cJSON_Utils.c")));
    programs
}

fn potrace() -> Vec<Program> {
    const POTRACE: Package = Package {
        // The checks need two tools, and one check runs both programs.
        setup: r#"cd src
            build() { gcc -w -DVERSION='""' -DPOTRACE='""' -DMKBITMAP='""' -DHAVE_INTTYPES_H "$@" -lm; }
            build -o ../check/pgmdiff ../check/pgmdiff.c greymap.c
            build -o ../check/checkbin ../check/checkbin.c
            build -o mkbitmap mkbitmap.c bitmap_io.c greymap.c"#,
        ..debian("potrace", "1.16-2")
    };
    let files = "src/ main.c backend_dxf.c backend_eps.c backend_geojson.c backend_pdf.c backend_pgm.c \
        backend_svg.c backend_xfig.c bbox.c bitmap_io.c curve.c decompose.c flate.c greymap.c lzw.c \
        potracelib.c progress_bar.c render.c trace.c trans.c";
    let flags = r#"-DVERSION="1.16" -DPOTRACE="potrace" -DMKBITMAP="mkbitmap" -DHAVE_INTTYPES_H"#;
    let potrace_checks = concat!(
        driver!("potrace/checks.sh"),
        "run_checks CHECK_POTRACE input backend potrace postscript pdf binary"
    );
    let mkbitmap_checks =
        concat!(driver!("potrace/checks.sh"), "run_checks CHECK_MKBITMAP mkbitmap mkbitmap-input");
    vec![
        Program::new("potrace/potrace", &POTRACE, files, flags)
            .timed("svg", r#""$PROGRAM" --svg"#, Input::Bitmap)
            .timed("greymap", r#""$PROGRAM" --pgm"#, Input::Bitmap)
            .checked("checks", potrace_checks, NO_INPUT),
        Program::new("potrace/mkbitmap", &POTRACE, "src/ mkbitmap.c bitmap_io.c greymap.c", flags).checked(
            "checks",
            mkbitmap_checks,
            NO_INPUT,
        ),
    ]
}

fn jq() -> Vec<Program> {
    const JQ: Package = Package {
        additions: &[("src/version.h", "#define JQ_VERSION \"1.6\"\n")],
        setup: r#"sed 's/["\\]/\\&/g; s/.*/"&\\n"/' src/builtin.jq >src/builtin.inc"#,
        ..debian("jq", "1.6-2.1+deb12u3")
    };
    let files = "src/ main.c builtin.c bytecode.c compile.c execute.c jq_test.c jv.c jv_alloc.c jv_aux.c \
        jv_dtoa.c jv_file.c jv_parse.c jv_print.c jv_unicode.c lexer.c linker.c locfile.c parser.c util.c";
    // What `configure` finds, as far as the tests use it.
    let flags = "-I. -D_GNU_SOURCE -DIEEE_8087 -DHAVE_ALLOCA_H -DHAVE_MEMMEM -DHAVE_MKSTEMP -DHAVE_ISATTY \
        -DHAVE___THREAD -DHAVE_PTHREAD_KEY_CREATE -DHAVE_PTHREAD_ONCE -DHAVE_ATEXIT -DHAVE_STRPTIME \
        -DHAVE_STRFTIME -DHAVE_TIMEGM -DHAVE_GMTIME_R -DHAVE_LOCALTIME_R -DHAVE_GETTIMEOFDAY \
        -DHAVE_TM_TM_GMT_OFF -DHAVE_FLOOR -DHAVE_CEIL -DHAVE_ROUND -DHAVE_FABS -DHAVE_SQRT -DHAVE_POW \
        -DHAVE_LOG2 -DHAVE_SIN -DHAVE_COS -DHAVE_ATAN";
    let tests = r#""$PROGRAM" -L "$TREE/tests/modules" --run-tests "$TREE/tests/jq.test""#;
    let group = r#""$PROGRAM" 'map(select(.id)) | group_by(.tags[0])
        | map({tag: .[0].tags[0], words: map(.title | split(" ") | length) | add, x: map(.at.x) | max})'"#;
    let sum =
        r#""$PROGRAM" -c '.[] | [reduce .[] as [$x, $y] (0; . + $x * $y), (map(.[0] | floor) | unique)]'"#;
    vec![
        Program::new("jq", &JQ, files, flags)
            .checked("tests", tests, NO_INPUT)
            .timed("group", group, Input::Json)
            .timed("reduce", sum, Input::Coordinates),
    ]
}

fn quickjs() -> Vec<Program> {
    const QUICKJS: Package = rust_crate("rquickjs-sys", "0.15.0");
    let files = "quickjs/ run-test262.c quickjs.c quickjs-libc.c dtoa.c libregexp.c libunicode.c";
    let run = r#"cat >script.js; "$PROGRAM" -N script.js"#;
    vec![
        Program::new("quickjs", &QUICKJS, files, "-D_GNU_SOURCE")
            .timed("objects", run, Input::Text(driver!("quickjs/objects.js")))
            .timed("text", run, Input::Text(driver!("quickjs/text.js")))
            .checked("tests", driver!("quickjs/tests.sh"), NO_INPUT),
    ]
}

fn kissfft() -> Vec<Program> {
    const KISSFFT: Package = Package {
        additions: &[("spectra.c", driver!("kissfft/spectra.c"))],
        ..debian("kissfft", "131.1.0-4.1~deb12u1")
    };
    vec![
        Program::new("kissfft", &KISSFFT, "spectra.c kiss_fft.c kiss_fftr.c", "")
            .timed("radix-4", r#""$PROGRAM" 4096 10000"#, NO_INPUT)
            .timed("mixed-radix", r#""$PROGRAM" 4620 3000"#, NO_INPUT),
    ]
}

fn mujs() -> Vec<Program> {
    const MUJS: Package = debian("mujs", "1.3.2-1");
    let run = r#"cat >script.js; "$PROGRAM" script.js"#;
    vec![
        Program::new("mujs", &MUJS, "main.c one.c", "")
            .timed("puzzles", run, Input::Text(driver!("mujs/puzzles.js")))
            .timed("words", run, Input::Text(driver!("mujs/words.js"))),
    ]
}

const fn debian(name: &'static str, version: &'static str) -> Package {
    Package { registry: Registry::Debian12, name, version, additions: &[], setup: "" }
}

const fn rust_crate(name: &'static str, version: &'static str) -> Package {
    Package { registry: Registry::Crates, ..debian(name, version) }
}

impl Program {
    fn new(name: &str, package: &'static Package, files: &str, flags: &'static str) -> Program {
        Program {
            name: name.into(),
            package,
            files: files.into(),
            flags,
            through_config: false,
            built: None,
            left_out: None,
            workloads: Vec::new(),
        }
    }

    fn built(name: &str, by: &'static OwnBuild, executable: &'static str) -> Program {
        Program { built: Some(Built { by, executable }), ..Program::new(name, &by.package, "", "") }
    }

    fn built_without(self, part: &'static str) -> Program {
        Program { left_out: Some(part), ..self }
    }

    /// Says that the last workload cannot pass without this.
    fn needing(mut self, need: &'static str) -> Program {
        self.workloads.last_mut().expect("a need follows its workload").need = Some(need);
        self
    }

    fn checked(mut self, name: &'static str, script: &'static str, input: Input) -> Program {
        self.workloads.push(Workload { name, script, input, timed: false, need: None });
        self
    }

    fn timed(mut self, name: &'static str, script: &'static str, input: Input) -> Program {
        self.workloads.push(Workload { name, script, input, timed: true, need: None });
        self
    }

    pub fn files(&self) -> impl Iterator<Item = String> {
        let mut folder = "";
        self.files.split_whitespace().filter_map(move |word| {
            if word.ends_with('/') {
                folder = word;
                return None;
            }
            Some(format!("{folder}{word}"))
        })
    }

    pub fn flags(&self) -> impl Iterator<Item = &'static str> {
        self.flags.split_whitespace()
    }

    pub fn is_untuned(&self) -> bool {
        self.group() == untuned::GROUP
    }

    /// What the tables call it.
    pub fn title(&self) -> &str {
        match self.name.split_once('/') {
            Some((untuned::GROUP, member)) => member,
            _ => self.group(),
        }
    }

    fn group(&self) -> &str {
        self.name.split_once('/').map_or(&self.name, |(group, _)| group)
    }
}

/// The named programs and groups, or all of them when there is no name.
pub fn select(names: &[String]) -> Result<Vec<&'static Program>> {
    select_from(PROGRAMS.iter().collect(), names)
}

pub fn select_from_corpus(names: &[String]) -> Result<Vec<&'static Program>> {
    select_from(PROGRAMS.iter().chain(&*BUILT_PROGRAMS).collect(), names)
}

fn select_from(programs: Vec<&'static Program>, names: &[String]) -> Result<Vec<&'static Program>> {
    if names.is_empty() {
        return Ok(programs);
    }
    let mut groups: Vec<_> = programs.iter().map(|program| program.group()).collect();
    groups.dedup();
    let mut selected = Vec::new();
    for name in names {
        let before = selected.len();
        let is_named = |program: &&Program| program.name == *name || program.group() == name;
        selected.extend(programs.iter().copied().filter(is_named));
        ensure!(selected.len() > before, "`{name}` is not one of {}", groups.join(", "));
    }
    Ok(selected)
}
