//! Codecs for pictures, sound and fonts.

use super::{NO_INPUT, Program, ZLIB, debian};
use crate::inputs::Input;
use crate::own_build::OwnBuild;
use crate::source_package::Package;

pub fn programs() -> Vec<Program> {
    [libwebp(), libpng(), libjpeg_turbo()].into_iter().flatten().chain([opus(), flac(), freetype()]).collect()
}

fn libwebp() -> Vec<Program> {
    const LIBWEBP: OwnBuild = OwnBuild::new(
        debian("libwebp", "1.2.4-0.2+deb12u1"),
        "./configure --disable-shared --disable-gl --disable-sdl --disable-png --disable-jpeg \
            --disable-tiff --disable-gif --disable-wic",
        "make",
    );
    vec![
        Program::built("libwebp/cwebp", &LIBWEBP, "examples/cwebp")
            .checked("lossy", script!("libwebp/lossy.sh"), Input::Picture)
            .checked("lossless", script!("libwebp/lossless.sh"), Input::Picture),
        Program::built("libwebp/dwebp", &LIBWEBP, "examples/dwebp").checked(
            "decode",
            script!("libwebp/decode.sh"),
            Input::Picture,
        ),
    ]
}

fn libpng() -> Vec<Program> {
    // zlib is made only later, too late for the probe.
    const CONFIGURE: &str = r#"cp -R "$OTHER" zlib; (cd zlib; ./configure --static)
        ./configure --disable-shared CPPFLAGS="-I$PWD/zlib" LDFLAGS="-L$PWD/zlib" ac_cv_lib_z_zlibVersion=yes"#;
    const LIBPNG: OwnBuild = OwnBuild {
        other: Some(&ZLIB),
        ..OwnBuild::new(
            debian("libpng1.6", "1.6.39-2+deb12u5"),
            CONFIGURE,
            "make -C zlib libz.a; make pnglibconf.h pngtest pngstest",
        )
    };
    vec![
        Program::built("libpng/pngtest", &LIBPNG, "pngtest").checked(
            "copies",
            script!("libpng/copies.sh"),
            NO_INPUT,
        ),
        Program::built("libpng/pngstest", &LIBPNG, "pngstest").checked(
            "conversions",
            script!("libpng/conversions.sh"),
            NO_INPUT,
        ),
    ]
}

fn libjpeg_turbo() -> Vec<Program> {
    const LIBJPEG: OwnBuild = OwnBuild::new(
        debian("libjpeg-turbo", "1:2.1.5-2"),
        "cmake -B build -DWITH_SIMD=OFF -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF",
        "make -C build cjpeg-static djpeg-static",
    );
    vec![
        Program::built("libjpeg-turbo/cjpeg", &LIBJPEG, "build/cjpeg-static").checked(
            "encode",
            script!("libjpeg-turbo/encode.sh"),
            NO_INPUT,
        ),
        Program::built("libjpeg-turbo/djpeg", &LIBJPEG, "build/djpeg-static").checked(
            "decode",
            script!("libjpeg-turbo/decode.sh"),
            NO_INPUT,
        ),
    ]
}

fn opus() -> Program {
    const OPUS: OwnBuild = OwnBuild::new(
        debian("opus", "1.3.1-3"),
        "./configure --disable-shared --disable-doc --disable-intrinsics --disable-rtcd",
        "make opus_demo",
    );
    Program::built("opus", &OPUS, "opus_demo").checked(
        "round-trips",
        script!("opus/round_trips.sh"),
        Input::Sound,
    )
}

fn flac() -> Program {
    const FLAC: OwnBuild = OwnBuild::new(
        debian("flac", "1.4.2+ds-2"),
        "./configure --disable-shared --disable-ogg --disable-cpplibs --disable-asm-optimizations --disable-examples",
        "make -C src/libFLAC; make -C src/share; make -C src/flac",
    );
    Program::built("flac", &FLAC, "src/flac/flac").checked("files", script!("flac/files.sh"), Input::Sound)
}

fn freetype() -> Program {
    const FREETYPE: OwnBuild = OwnBuild::new(
        Package {
            additions: &[("driver.c", driver!("freetype/driver.c"))],
            ..debian("freetype", "2.12.1+dfsg-5+deb12u4")
        },
        "cmake -B build -DFT_DISABLE_ZLIB=ON -DFT_DISABLE_BZIP2=ON -DFT_DISABLE_PNG=ON \
            -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_BROTLI=ON",
        // Only gcc defines `__x86_64__`, for which curves are flattened in another way.
        r#"sed -i 's/BEZIER_USE_DDA  1/BEZIER_USE_DDA  0/' src/smooth/ftgrays.c
        make -C build; "$CC" -Ibuild/include -Iinclude -o driver driver.c build/libfreetype.a"#,
    );
    Program::built("freetype", &FREETYPE, "driver").checked("fonts", driver!("freetype/fonts.sh"), NO_INPUT)
}
