//! Parsers of markup, patterns and languages.

use super::{NO_INPUT, Program, debian, rust_crate};
use crate::inputs::Input;
use crate::own_build::OwnBuild;
use crate::source_package::Package;

const XML: Input = Input::Text(driver!("libxml2/catalogue.xml"));

pub fn programs() -> Vec<Program> {
    expat().into_iter().chain([jansson(), pcre2(), tree_sitter(), libxml2(), libpg_query()]).collect()
}

fn expat() -> [Program; 2] {
    const EXPAT: OwnBuild = OwnBuild::new(
        debian("expat", "2.5.0-1+deb12u2"),
        "cd expat; ./buildconf.sh; ./configure --disable-shared --without-docbook --without-examples",
        "cd expat; make -C lib; make -C xmlwf; make -C tests runtests",
    );
    [
        Program::built("expat/xmlwf", &EXPAT, "expat/xmlwf/xmlwf").checked(
            "documents",
            script!("expat/documents.sh"),
            XML,
        ),
        Program::built("expat/runtests", &EXPAT, "expat/tests/runtests").checked(
            "tests",
            r#""$PROGRAM""#,
            NO_INPUT,
        ),
    ]
}

fn jansson() -> Program {
    const JANSSON: OwnBuild = OwnBuild::new(
        debian("jansson", "2.14-2"),
        "cmake -B build -DJANSSON_BUILD_DOCS=OFF",
        "make -C build json_process",
    );
    Program::built("jansson", &JANSSON, "build/bin/json_process")
        .checked("suites", script!("jansson/suites.sh"), NO_INPUT)
        .checked("reformat", script!("jansson/reformat.sh"), Input::Json)
}

fn pcre2() -> Program {
    const PCRE2: OwnBuild =
        OwnBuild::new(debian("pcre2", "10.42-1"), "./configure --disable-shared", "make pcre2test");
    Program::built("pcre2", &PCRE2, "pcre2test").checked("tests", script!("pcre2/tests.sh"), NO_INPUT)
}

fn tree_sitter() -> Program {
    const PACKAGE: Package = Package {
        additions: &[("driver.c", driver!("tree-sitter/driver.c"))],
        ..rust_crate("tree-sitter", "0.26.13")
    };
    // As the two crates' build scripts do.
    const MAKE: &str = r#"cp -R "$OTHER/src/." grammar; "$CC" -std=c11 -c grammar/parser.c
        "$CC" -std=c11 -Iinclude -Isrc -D_POSIX_C_SOURCE=200112L -D_DEFAULT_SOURCE -o driver driver.c src/lib.c parser.o"#;
    const TREE_SITTER: OwnBuild =
        OwnBuild { other: Some(&rust_crate("tree-sitter-c", "0.24.2")), ..OwnBuild::new(PACKAGE, "", MAKE) };
    Program::built("tree-sitter", &TREE_SITTER, "driver").checked(
        "edits",
        r#""$PROGRAM" <"$TREE/src/parser.c""#,
        NO_INPUT,
    )
}

fn libxml2() -> Program {
    const LIBXML2: OwnBuild = OwnBuild::new(
        debian("libxml2", "2.9.14+dfsg-1.3~deb12u6"),
        "./configure --disable-shared --without-python --without-zlib --without-lzma --without-modules",
        "make xmllint",
    );
    Program::built("libxml2", &LIBXML2, "xmllint")
        .checked("documents", script!("libxml2/documents.sh"), XML)
        .checked("schemas", script!("libxml2/schemas.sh"), NO_INPUT)
}

fn libpg_query() -> Program {
    const PACKAGE: Package = Package {
        additions: &[("libpg_query/driver.c", driver!("libpg_query/driver.c"))],
        ..rust_crate("pg_query", "18.1.0")
    };
    // As the crate's build script does.
    const MAKE: &str = r#"cd libpg_query; utf8=vendor/upb/third_party/utf8_range
        flags="-I. -Ivendor -Ivendor/upb -I$utf8 -Isrc/postgres/include -Isrc/include -fno-strict-aliasing -fwrapv"
        "$CC" $flags -c src/*.c src/postgres/*.c vendor/xxhash/xxhash.c vendor/upb/upb.c $utf8/utf8_range.c protobuf/*.c
        ar rcs libpg_query.a *.o; "$CC" -I. -o driver driver.c libpg_query.a -pthread"#;
    const PG_QUERY: OwnBuild = OwnBuild::new(PACKAGE, "", MAKE);
    let statements = Input::Text(driver!("libpg_query/statements.sql"));
    Program::built("libpg_query", &PG_QUERY, "libpg_query/driver").checked(
        "statements",
        r#""$PROGRAM""#,
        statements,
    )
}
