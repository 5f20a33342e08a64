//! The names that cxgo gives to every file of a config, as macros.

use crate::project::MacroFlag;

const TYPES: [(&str, &str); 9] = [
    ("_cxgo_float32", "float"),
    ("_cxgo_float64", "double"),
    ("_cxgo_go_bool", "_Bool"),
    ("_cxgo_go_byte", "unsigned char"),
    ("_cxgo_go_rune", "int"),
    ("_cxgo_go_int", "long"),
    ("_cxgo_go_uint", "unsigned long"),
    ("_cxgo_go_uintptr", "unsigned long"),
    ("_cxgo_go_unsafeptr", "__typeof__(void *)"),
];
const WIDTHS: [(u8, &str); 4] = [(8, "char"), (16, "short"), (32, "int"), (64, "long long")];
/// These stand for Go values that C has no layout for.
const GO_ONLY: &str =
    "string any iface slice_any iface_slice slice_t len cap copy panic append make make_same slice";

pub(super) fn macros() -> Vec<MacroFlag> {
    let mut macros = Vec::from_iter(TYPES.map(|(name, value)| (name.to_owned(), value.to_owned())));
    for (bits, base) in WIDTHS {
        macros.push((format!("__int{bits}"), base.into()));
        for (prefix, sign) in [("int", ""), ("sint", "signed "), ("uint", "unsigned ")] {
            macros.push((format!("_cxgo_{prefix}{bits}"), format!("{sign}{base}")));
        }
    }
    macros.extend(GO_ONLY.split(' ').map(|name| {
        let message = format!(
            "cxgo's `_cxgo_go_{name}` is not supported: write plain C, whose slices and strings are inferred"
        );
        (format!("_cxgo_go_{name}"), format!(r#"_Pragma("GCC error \"{message}\"")"#))
    }));
    macros.into_iter().map(|(name, value)| MacroFlag::Define { name, value }).collect()
}
