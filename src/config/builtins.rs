//! The names that cxgo gives to every file.

use crate::project::{MacroFlag, UnitSpec};

const TYPES: [(&str, &str); 9] = [
    ("_cxgo_float32", "float"),
    ("_cxgo_float64", "double"),
    ("_cxgo_go_bool", "_Bool"),
    ("_cxgo_go_byte", "unsigned char"),
    ("_cxgo_go_rune", "int"),
    ("_cxgo_go_int", "_BitInt(64)"),
    ("_cxgo_go_uint", "unsigned _BitInt(64)"),
    ("_cxgo_go_uintptr", "unsigned long"),
    ("_cxgo_go_unsafeptr", "__typeof__(void *)"),
];
const WIDTHS: [(u8, &str); 4] = [(8, "char"), (16, "short"), (32, "int"), (64, "long long")];
/// Go's strings, slices and `any`, and the functions on them.
const GO_VALUES: &str = include_str!("builtins.h");

/// They come first, so that the unit's own macros and `predef` can use and replace them.
pub fn add_to(unit: &mut UnitSpec) {
    let mut macros = Vec::from_iter(TYPES.map(|(name, value)| (name.to_owned(), value.to_owned())));
    for (bits, base) in WIDTHS {
        macros.push((format!("__int{bits}"), base.into()));
        for (prefix, sign) in [("int", ""), ("sint", "signed "), ("uint", "unsigned ")] {
            macros.push((format!("_cxgo_{prefix}{bits}"), format!("{sign}{base}")));
        }
    }
    unit.macros.splice(0..0, macros.into_iter().map(|(name, value)| MacroFlag::Define { name, value }));
    unit.predef.insert_str(0, GO_VALUES);
}

/// A unit's `predef` without the declarations above, which mean nothing to a C compiler.
pub fn without_declarations(predef: &str) -> String {
    let Some(own) = predef.strip_prefix(GO_VALUES) else { return predef.into() };
    GO_VALUES.split_inclusive('\n').filter(|line| line.starts_with('#')).chain([own]).collect()
}
