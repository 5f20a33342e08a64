//! Go's rules for identifiers.

use unicode_general_category::{GeneralCategory, get_general_category};

use crate::name::Name;

pub fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "break"
            | "case"
            | "chan"
            | "const"
            | "continue"
            | "default"
            | "defer"
            | "else"
            | "fallthrough"
            | "for"
            | "func"
            | "go"
            | "goto"
            | "if"
            | "import"
            | "interface"
            | "map"
            | "package"
            | "range"
            | "return"
            | "select"
            | "struct"
            | "switch"
            | "type"
            | "var"
    )
}

pub fn is_package_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_')
        && name != "_"
        && !is_keyword(name)
}

pub fn is_predeclared(name: &str) -> bool {
    matches!(
        name,
        "any"
            | "bool"
            | "byte"
            | "comparable"
            | "complex64"
            | "complex128"
            | "error"
            | "float32"
            | "float64"
            | "int"
            | "int8"
            | "int16"
            | "int32"
            | "int64"
            | "rune"
            | "string"
            | "uint"
            | "uint8"
            | "uint16"
            | "uint32"
            | "uint64"
            | "uintptr"
            | "true"
            | "false"
            | "iota"
            | "nil"
            | "append"
            | "cap"
            | "clear"
            | "close"
            | "complex"
            | "copy"
            | "delete"
            | "imag"
            | "len"
            | "make"
            | "max"
            | "min"
            | "new"
            | "panic"
            | "print"
            | "println"
            | "real"
            | "recover"
    )
}

/// Whether Go gives this name a meaning that a package-level declaration must not take.
pub fn is_reserved(name: &str) -> bool {
    is_keyword(name) || is_predeclared(name) || matches!(name, "init" | "main" | "_")
}

fn is_letter(c: char) -> bool {
    use GeneralCategory::*;
    match c {
        '\0'..='\x7f' => c == '_' || c.is_ascii_alphabetic(),
        _ => matches!(
            get_general_category(c),
            UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
        ),
    }
}

fn is_letter_or_digit(c: char) -> bool {
    is_letter(c) || get_general_category(c) == GeneralCategory::DecimalNumber
}

/// The name with `_` for each character that Go does not allow. It may still be reserved.
pub fn sanitize(name: &str) -> String {
    let mut valid: String = name.chars().map(|c| if is_letter_or_digit(c) { c } else { '_' }).collect();
    if !valid.starts_with(is_letter) {
        valid.insert(0, '_');
    }
    valid
}

/// Whether a local or a label can have this name.
pub fn is_usable(name: Name) -> bool {
    let name = name.as_str();
    name.starts_with(is_letter) && name.chars().all(is_letter_or_digit) && name != "_" && !is_keyword(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sanitizing_keeps_only_letters_and_digits() {
        let valid = ["a$b", "été", "9lives", "", "e\u{301}", "Ⅷ"].map(sanitize);
        assert_eq!(valid, ["a_b", "été", "_9lives", "_", "e_", "_"]);
    }
}
