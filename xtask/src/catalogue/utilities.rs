//! Smaller programs of many kinds: an assembler, archivers, and filters of text and numbers.

use super::{NO_INPUT, Program, debian};
use crate::inputs::Input;
use crate::own_build::OwnBuild;

pub fn programs() -> Vec<Program> {
    vec![xa(), remind(), unzip(), dos2unix(), lhasa(), ccrypt(), datamash()]
}

fn xa() -> Program {
    const XA: OwnBuild = OwnBuild::new(debian("xa", "2.3.14-0.1"), "", r#"make -C src CC="$CC" LD="$CC""#);
    Program::built("xa", &XA, "xa").checked("assemble", script!("xa/assemble.sh"), NO_INPUT)
}

fn remind() -> Program {
    const REMIND: OwnBuild =
        OwnBuild::new(debian("remind", "04.02.03-4"), "./configure", "make -C src remind");
    Program::built("remind", &REMIND, "src/remind").checked(
        "calendars",
        script!("remind/calendars.sh"),
        NO_INPUT,
    )
}

fn unzip() -> Program {
    const UNZIP: OwnBuild = OwnBuild::new(
        debian("unzip", "6.0-28"),
        "",
        r#"make -f unix/Makefile CC="$CC" CF="-I. -DUNIX -DLARGE_FILE_SUPPORT -DNO_LCHMOD" LF2= unzip"#,
    );
    Program::built("unzip", &UNZIP, "unzip").checked("archives", script!("unzip/archives.sh"), Input::Mixed)
}

fn dos2unix() -> Program {
    const DOS2UNIX: OwnBuild =
        OwnBuild::new(debian("dos2unix", "7.4.3-1"), "", r#"make CC="$CC" ENABLE_NLS= dos2unix"#);
    Program::built("dos2unix", &DOS2UNIX, "dos2unix").checked("texts", script!("dos2unix/texts.sh"), NO_INPUT)
}

fn lhasa() -> Program {
    const LHASA: OwnBuild = OwnBuild::new(
        debian("lhasa", "0.3.1-4"),
        "autoreconf -fi; ./configure --disable-shared",
        "make -C lib; make -C src lha",
    );
    Program::built("lhasa", &LHASA, "src/lha").checked("archives", script!("lhasa/archives.sh"), NO_INPUT)
}

fn ccrypt() -> Program {
    const CCRYPT: OwnBuild = OwnBuild::new(
        debian("ccrypt", "1.11-2"),
        "./configure --disable-nls --disable-libcrypt --disable-emacs",
        "make -C src",
    );
    Program::built("ccrypt", &CCRYPT, "src/ccrypt").checked(
        "files",
        script!("ccrypt/files.sh"),
        Input::Markdown,
    )
}

fn datamash() -> Program {
    const DATAMASH: OwnBuild = OwnBuild::new(
        debian("datamash", "1.7-2"),
        "./configure --disable-nls gl_cv_func_printf_enomem=yes ac_cv_type_struct_random_data=yes",
        "make SUBDIRS=.",
    );
    Program::built("datamash", &DATAMASH, "datamash").checked(
        "tables",
        script!("datamash/tables.sh"),
        NO_INPUT,
    )
}
