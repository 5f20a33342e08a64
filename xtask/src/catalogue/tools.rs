//! Command-line tools.

use super::{NO_INPUT, Program, debian};
use crate::inputs::Input;
use crate::own_build::OwnBuild;

pub fn programs() -> Vec<Program> {
    vec![
        awk(),
        lemon(),
        byacc(),
        bc(),
        tree(),
        figlet(),
        pkgconf(),
        gzip(),
        sed(),
        diffutils(),
        flex(),
        make(),
    ]
}

fn awk() -> Program {
    const AWK: OwnBuild =
        OwnBuild::new(debian("original-awk", "2022-09-12-1"), "", r#"make CC="$CC" HOSTCC=gcc"#);
    Program::built("original-awk", &AWK, "a.out").checked("tests", script!("awk/tests.sh"), NO_INPUT)
}

fn lemon() -> Program {
    const SQLITE: OwnBuild =
        OwnBuild::new(debian("sqlite3", "3.40.1-2+deb12u2"), "", r#""$CC" -o lemon tool/lemon.c"#);
    Program::built("lemon", &SQLITE, "lemon").checked("grammars", script!("lemon/grammars.sh"), NO_INPUT)
}

fn byacc() -> Program {
    const BYACC: OwnBuild = OwnBuild::new(debian("byacc", "1:2.0.20221106-1"), "./configure", "make");
    Program::built("byacc", &BYACC, "yacc").checked("grammars", script!("byacc/grammars.sh"), NO_INPUT)
}

fn bc() -> Program {
    const BC: OwnBuild = OwnBuild::new(
        debian("bc", "1.07.1-3"),
        "./configure --without-readline --without-libedit",
        r#"make SUBDIRS="lib bc" CFLAGS=-O2 AM_CFLAGS="#,
    );
    Program::built("bc", &BC, "bc/bc").built_without("`-funsigned-char`").checked(
        "arithmetic",
        script!("bc/arithmetic.sh"),
        NO_INPUT,
    )
}

fn tree() -> Program {
    const TREE: OwnBuild = OwnBuild::new(debian("tree", "2.1.0-1"), "", r#"make CC="$CC""#);
    Program::built("tree", &TREE, "tree").checked("listings", script!("tree/listings.sh"), NO_INPUT)
}

fn figlet() -> Program {
    const FIGLET: OwnBuild =
        OwnBuild::new(debian("figlet", "2.2.5-3"), "", r#"make CC="$CC" LD="$CC" figlet"#);
    Program::built("figlet", &FIGLET, "figlet").checked("banners", script!("figlet/banners.sh"), NO_INPUT)
}

fn pkgconf() -> Program {
    const PKGCONF: OwnBuild =
        OwnBuild::new(debian("pkgconf", "1.8.1-1"), "./configure --disable-shared", "make");
    Program::built("pkgconf", &PKGCONF, "pkgconf").checked("queries", script!("pkgconf/queries.sh"), NO_INPUT)
}

fn gzip() -> Program {
    // This probe limits itself to 5 MB, which Go's runtime survives only at times.
    const GZIP: OwnBuild = OwnBuild::new(
        debian("gzip", "1.12-1"),
        "./configure gl_cv_func_printf_enomem=yes",
        "make -C lib; make version.h gzip",
    );
    Program::built("gzip", &GZIP, "gzip").checked("files", script!("gzip/files.sh"), Input::Mixed)
}

fn sed() -> Program {
    const SED: OwnBuild = OwnBuild::new(
        debian("sed", "4.9-1+deb12u1"),
        "./configure --disable-nls --disable-acl --without-selinux",
        "make SUBDIRS=.",
    );
    Program::built("sed", &SED, "sed/sed")
        .checked("scripts", script!("sed/scripts.sh"), Input::Markdown)
        .checked("back-references", script!("sed/back_references.sh"), Input::Markdown)
}

fn diffutils() -> Program {
    const DIFFUTILS: OwnBuild = OwnBuild::new(
        debian("diffutils", "1:3.8-4"),
        "./configure --disable-nls",
        // Without sigsegv.h, which includes ucontext.h, c-stack.c does nothing.
        "make -C lib; make -C lib -W c-stack.c CPPFLAGS=-D_SIGSEGV_H libdiffutils.a; make -C src",
    );
    Program::built("diffutils", &DIFFUTILS, "src/diff")
        .built_without("`ucontext.h`, by which it reports a stack overflow")
        .checked("differences", script!("diffutils/differences.sh"), Input::Markdown)
        .checked("paginate", script!("diffutils/paginate.sh"), NO_INPUT)
}

fn flex() -> Program {
    const FLEX: OwnBuild = OwnBuild::new(
        debian("flex", "2.6.4-8.2"),
        "./configure --disable-shared --disable-nls --disable-bootstrap",
        "make -C src flex",
    );
    Program::built("flex", &FLEX, "src/flex")
        .checked("messages", script!("flex/messages.sh"), NO_INPUT)
        .checked("tables", script!("flex/tables.sh"), NO_INPUT)
        .checked("scanners", script!("flex/scanners.sh"), NO_INPUT)
        .needing("`fork`")
}

fn make() -> Program {
    const MAKE: OwnBuild = OwnBuild::new(
        debian("make-dfsg", "4.3-4.1"),
        "autoreconf -fi; ./configure --disable-nls --disable-load --without-guile",
        "make -C lib; make make",
    );
    Program::built("make", &MAKE, "make")
        .checked("plans", script!("make/plans.sh"), Input::Text(driver!("make/functions.mk")))
        .checked("recipes", script!("make/recipes.sh"), NO_INPUT)
}
