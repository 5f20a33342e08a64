//! Seven programs of different kinds that no rule was tuned on, to show how well the rules carry over.
//! Replace a program once its profile has led to a change.

use super::{NO_INPUT, Program, debian};
use crate::inputs::Input;
use crate::source_package::Package;

pub const GROUP: &str = "untuned";

pub fn programs() -> Vec<Program> {
    vec![duktape(), libtommath(), lz4(), md4c(), picosat(), qhull(), shine()]
}

fn duktape() -> Program {
    const DUKTAPE: Package = debian("duktape", "2.7.0-2");
    let files = "examples/cmdline/duk_cmdline.c extras/print-alert/duk_print_alert.c src/duktape.c";
    let run = r#"cat >script.js; "$PROGRAM" script.js"#;
    Program::new(
        "untuned/duktape",
        &DUKTAPE,
        files,
        "-Isrc -Iextras/print-alert -DDUK_CMDLINE_PRINTALERT_SUPPORT",
    )
    .timed("puzzles", run, Input::Text(driver!("mujs/puzzles.js")))
    .timed("words", run, Input::Text(driver!("mujs/words.js")))
}

fn libtommath() -> Program {
    const LIBTOMMATH: Package = Package {
        additions: &[("primes.c", driver!("libtommath/primes.c"))],
        ..debian("libtommath", "1.2.0-6+deb12u1")
    };
    Program::new("untuned/libtommath", &LIBTOMMATH, "primes.c pre_gen/mpi.c", "-I.")
        .timed("primes", r#""$PROGRAM" 1024 2"#, NO_INPUT)
        .timed("digits", r#""$PROGRAM" digits 8000"#, NO_INPUT)
}

fn lz4() -> Program {
    const LZ4: Package = debian("lz4", "1.9.4-1");
    let files = "programs/ lz4cli.c bench.c datagen.c lz4io.c lib/ lz4.c lz4frame.c lz4hc.c xxhash.c";
    Program::new("untuned/lz4", &LZ4, files, "-Ilib").timed("compress", r#""$PROGRAM" -9 -c"#, Input::Mixed)
}

fn md4c() -> Program {
    const MD4C: Package = debian("md4c", "0.4.8-1");
    let files = "md2html/ md2html.c cmdline.c src/ entity.c md4c-html.c md4c.c";
    let flags = "-Isrc -DMD_VERSION_MAJOR=0 -DMD_VERSION_MINOR=4 -DMD_VERSION_RELEASE=8";
    let run = r#"cat >one.md; cat one.md one.md one.md one.md | "$PROGRAM" --github"#;
    Program::new("untuned/md4c", &MD4C, files, flags).timed("html", run, Input::Markdown)
}

fn picosat() -> Program {
    const CONFIG: &str =
        "#define PICOSAT_CC \"cc\"\n#define PICOSAT_CFLAGS \"\"\n#define PICOSAT_VERSION \"965\"\n";
    const PICOSAT: Package = Package { additions: &[("config.h", CONFIG)], ..debian("picosat", "965-2") };
    Program::new("untuned/picosat", &PICOSAT, "main.c app.c picosat.c version.c", "-DNDEBUG").timed(
        "pigeons",
        driver!("picosat/pigeons.sh"),
        NO_INPUT,
    )
}

fn qhull() -> Program {
    const QHULL: Package = debian("qhull", "2020.2-5");
    let files = "src/qhull/unix_r.c src/libqhull_r/ geom2_r.c geom_r.c global_r.c io_r.c libqhull_r.c mem_r.c \
        merge_r.c poly2_r.c poly_r.c qset_r.c random_r.c stat_r.c user_r.c usermem_r.c userprintf_r.c";
    Program::new("untuned/qhull", &QHULL, files, "-Isrc").timed(
        "delaunay",
        driver!("qhull/delaunay.sh"),
        NO_INPUT,
    )
}

fn shine() -> Program {
    const SHINE: Package = debian("shine", "3.1.1-2");
    let files = "src/bin/ main.c wave.c src/lib/ bitstream.c huffman.c l3bitstream.c l3loop.c l3mdct.c l3subband.c \
        layer3.c reservoir.c tables.c";
    Program::new("untuned/shine", &SHINE, files, "-Isrc/lib").timed(
        "encode",
        driver!("shine/encode.sh"),
        Input::Sound,
    )
}
