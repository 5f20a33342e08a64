//! Five smaller programs of different kinds, with timed workloads.

use super::{NO_INPUT, Program, debian};
use crate::inputs::Input;
use crate::source_package::Package;

pub fn programs() -> Vec<Program> {
    vec![cminpack(), libyaml(), cmark(), tinyscheme(), gsm()]
}

fn cminpack() -> Program {
    const CMINPACK: Package =
        Package { additions: &[("solve.c", driver!("cminpack/solve.c"))], ..debian("cminpack", "1.3.6-5") };
    let files = "solve.c dogleg.c dpmpar.c enorm.c fdjac1.c fdjac2.c hybrd.c hybrd1.c lmdif.c lmdif1.c lmpar.c \
        qform.c qrfac.c qrsolv.c r1mpyq.c r1updt.c";
    Program::new("cminpack", &CMINPACK, files, "").timed("fit", r#""$PROGRAM" fit 60 10"#, NO_INPUT).timed(
        "root",
        r#""$PROGRAM" root 300 12"#,
        NO_INPUT,
    )
}

fn libyaml() -> Program {
    const LIBYAML: Package = Package {
        additions: &[("reformat_yaml.c", driver!("libyaml/reformat_yaml.c"))],
        ..debian("libyaml", "0.2.5-1")
    };
    let files = "reformat_yaml.c src/ api.c dumper.c emitter.c loader.c parser.c reader.c scanner.c writer.c";
    let flags = r#"-Iinclude -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5
        -DYAML_VERSION_STRING="0.2.5""#;
    Program::new("libyaml", &LIBYAML, files, flags).timed("records", r#""$PROGRAM""#, Input::Json).timed(
        "numbers",
        r#""$PROGRAM""#,
        Input::Coordinates,
    )
}

fn cmark() -> Program {
    const CMARK: Package = Package {
        additions: &[("src/cmark_export.h", "#define CMARK_EXPORT\n")],
        setup: "cd src; sed 's/cmakedefine/define/' config.h.in >config.h
            sed 's/@[A-Z_]*@/0/g' cmark_version.h.in >cmark_version.h",
        ..debian("cmark", "0.30.2-6")
    };
    let files = "src/ main.c blocks.c buffer.c cmark.c cmark_ctype.c commonmark.c houdini_href_e.c \
        houdini_html_e.c houdini_html_u.c html.c inlines.c iterator.c latex.c man.c node.c references.c \
        render.c scanners.c utf8.c xml.c";
    Program::new("cmark", &CMARK, files, "-Isrc").timed("html", r#""$PROGRAM""#, Input::Markdown).timed(
        "rewrap",
        r#""$PROGRAM" --to commonmark --width 72"#,
        Input::Markdown,
    )
}

fn tinyscheme() -> Program {
    const TINYSCHEME: Package = debian("tinyscheme", "1.42.svn.2020.06.04-2");
    let run = r#"cat >script.scm; TINYSCHEMEINIT="$TREE/init.scm" "$PROGRAM" script.scm"#;
    Program::new("tinyscheme", &TINYSCHEME, "scheme.c", "-DUSE_DL=0")
        .timed("queens", run, Input::Text(driver!("tinyscheme/queens.scm")))
        .timed("sorting", run, Input::Text(driver!("tinyscheme/sorting.scm")))
}

fn gsm() -> Program {
    const GSM: Package = debian("libgsm", "1.0.22-1");
    let files = "src/ toast.c toast_alaw.c toast_audio.c toast_lin.c toast_ulaw.c add.c code.c decode.c \
        gsm_create.c gsm_decode.c gsm_destroy.c gsm_encode.c gsm_option.c long_term.c lpc.c preprocess.c \
        rpe.c short_term.c table.c";
    Program::new("gsm", &GSM, files, "-Iinc -DSASR -DWAV49 -DNeedFunctionPrototypes=1")
        .timed("encode", r#""$PROGRAM" -l -c"#, Input::Sound)
        .timed("decode", r#""$PROGRAM" -l -c -d"#, Input::PreviousOutput)
}
