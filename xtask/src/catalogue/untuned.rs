//! Five programs of different kinds that no rule was tuned on, to show how well the rules carry over.
//! Replace a program once its profile has led to a change.

use super::{NO_INPUT, Program, debian};
use crate::inputs::Input;
use crate::source_package::Package;

pub const GROUP: &str = "untuned";

pub fn programs() -> Vec<Program> {
    vec![kissfft(), libyaml(), cmark(), mujs(), gsm()]
}

fn kissfft() -> Program {
    const KISSFFT: Package = Package {
        additions: &[("spectra.c", driver!("kissfft/spectra.c"))],
        ..debian("kissfft", "131.1.0-4.1~deb12u1")
    };
    Program::new("untuned/kissfft", &KISSFFT, "spectra.c kiss_fft.c kiss_fftr.c", "")
        .timed("radix-4", r#""$PROGRAM" 4096 10000"#, NO_INPUT)
        .timed("mixed-radix", r#""$PROGRAM" 4620 3000"#, NO_INPUT)
}

fn libyaml() -> Program {
    const LIBYAML: Package = Package {
        additions: &[("reformat_yaml.c", driver!("libyaml/reformat_yaml.c"))],
        ..debian("libyaml", "0.2.5-1")
    };
    let files = "reformat_yaml.c src/ api.c dumper.c emitter.c loader.c parser.c reader.c scanner.c writer.c";
    let flags = r#"-Iinclude -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5
        -DYAML_VERSION_STRING="0.2.5""#;
    Program::new("untuned/libyaml", &LIBYAML, files, flags)
        .timed("records", r#""$PROGRAM""#, Input::Json)
        .timed("numbers", r#""$PROGRAM""#, Input::Coordinates)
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
    Program::new("untuned/cmark", &CMARK, files, "-Isrc")
        .timed("html", r#""$PROGRAM""#, Input::Markdown)
        .timed("rewrap", r#""$PROGRAM" --to commonmark --width 72"#, Input::Markdown)
}

fn mujs() -> Program {
    const MUJS: Package = debian("mujs", "1.3.2-1");
    let run = r#"cat >script.js; "$PROGRAM" script.js"#;
    Program::new("untuned/mujs", &MUJS, "main.c one.c", "")
        .timed("puzzles", run, Input::Text(driver!("mujs/puzzles.js")))
        .timed("words", run, Input::Text(driver!("mujs/words.js")))
}

fn gsm() -> Program {
    const GSM: Package = debian("libgsm", "1.0.22-1");
    let files = "src/ toast.c toast_alaw.c toast_audio.c toast_lin.c toast_ulaw.c add.c code.c decode.c \
        gsm_create.c gsm_decode.c gsm_destroy.c gsm_encode.c gsm_option.c long_term.c lpc.c preprocess.c \
        rpe.c short_term.c table.c";
    Program::new("untuned/gsm", &GSM, files, "-Iinc -DSASR -DWAV49 -DNeedFunctionPrototypes=1")
        .timed("encode", r#""$PROGRAM" -l -c"#, Input::Sound)
        .timed("decode", r#""$PROGRAM" -l -c -d"#, Input::PreviousOutput)
}
