//! Compression, storage and arithmetic.

use super::{NO_INPUT, Program, debian};
use crate::inputs::Input;
use crate::own_build::OwnBuild;
use crate::source_package::Package;

pub fn programs() -> Vec<Program> {
    vec![brotli(), xz(), xxhash(), lmdb(), libsodium(), glpk()]
}

fn brotli() -> Program {
    const BROTLI: OwnBuild =
        OwnBuild::new(debian("brotli", "1.0.9-2"), "cmake -B build", "make -C build brotli");
    Program::built("brotli", &BROTLI, "build/brotli").checked(
        "levels",
        script!("brotli/levels.sh"),
        Input::Mixed,
    )
}

fn xz() -> Program {
    const XZ: OwnBuild = OwnBuild::new(
        debian("xz-utils", "5.4.1-1+deb12u1"),
        "./configure --disable-shared --disable-nls --disable-assembler --disable-clmul-crc",
        "make -C src/liblzma; make -C src/xz",
    );
    Program::built("xz", &XZ, "src/xz/xz").checked("files", script!("xz/files.sh"), Input::Mixed)
}

fn xxhash() -> Program {
    const XXHASH: OwnBuild = OwnBuild::new(debian("xxhash", "0.8.1-1"), "", "make xxhsum");
    Program::built("xxhash", &XXHASH, "xxhsum").checked("sums", script!("xxhash/sums.sh"), Input::Mixed)
}

fn lmdb() -> Program {
    const PACKAGE: Package = Package {
        additions: &[("libraries/liblmdb/driver.c", driver!("lmdb/driver.c"))],
        ..debian("lmdb", "0.9.24-1")
    };
    const MAKE: &str = r#"cd libraries/liblmdb; make CC="$CC" liblmdb.a mdb_dump
        "$CC" -I. -o driver driver.c liblmdb.a -pthread"#;
    const LMDB: OwnBuild = OwnBuild::new(PACKAGE, "", MAKE);
    Program::built("lmdb", &LMDB, "libraries/liblmdb/driver").checked(
        "transactions",
        driver!("lmdb/transactions.sh"),
        NO_INPUT,
    )
}

fn libsodium() -> Program {
    const LIBSODIUM: OwnBuild = OwnBuild::new(
        Package {
            additions: &[("driver.c", driver!("libsodium/driver.c"))],
            ..debian("libsodium", "1.0.18-1+deb12u1")
        },
        "autoreconf -i; ./configure --disable-shared --disable-asm",
        r#"make -C src; "$CC" -Isrc/libsodium/include -o driver driver.c src/libsodium/.libs/libsodium.a -pthread"#,
    );
    Program::built("libsodium", &LIBSODIUM, "driver").checked("primitives", r#""$PROGRAM""#, NO_INPUT)
}

fn glpk() -> Program {
    const GLPK: OwnBuild = OwnBuild::new(debian("glpk", "5.0-1"), "./configure --disable-shared", "make");
    Program::built("glpk", &GLPK, "examples/glpsol").checked("models", script!("glpk/models.sh"), NO_INPUT)
}
