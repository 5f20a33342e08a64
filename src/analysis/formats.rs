//! What a `printf` format does with its arguments.

use crate::ctypes::Types;
use crate::ir::{Body, ExprId, ExprKind, Program, SymbolId, uncast};

/// Whether a library function formats its variadic arguments as `printf` does.
pub fn prints(program: &Program, function: SymbolId) -> bool {
    program.mapping(function).is_some_and(|mapping| mapping.prints)
}

/// For a format that is a literal, the letter of the conversion that takes each argument. A width
/// or precision is `*`, and a string with a precision `.`, since it may not be read at all.
pub fn conversions(types: &Types, body: &Body, format: ExprId) -> Option<Vec<u8>> {
    let ExprKind::Decay(array) = *body.kind(uncast(types, body, format)) else { return None };
    let ExprKind::String(units) = body.kind(array) else { return None };
    let unit = types.size_of(types.element(body.exprs[array].ty)?)?;
    (unit == 1).then(|| letters(units))?
}

/// How many arguments the format takes before the first pointer that it may not follow.
pub fn followed_count(types: &Types, body: &Body, format: ExprId) -> usize {
    let letters = conversions(types, body, format).unwrap_or_default();
    letters.iter().take_while(|letter| !matches!(letter, b'.' | b'p')).count()
}

/// `None` for a format that numbers its arguments.
fn letters(format: &[u8]) -> Option<Vec<u8>> {
    let (mut letters, mut rest) = (Vec::new(), format);
    while let Some(percent) = memchr::memchr(b'%', rest) {
        let length = rest[percent + 1..].iter().take_while(|&&byte| is_modifier(byte)).count();
        let (modifiers, after) = rest[percent + 1..].split_at(length);
        if modifiers.contains(&b'$') {
            return None;
        }
        letters.extend(modifiers.iter().filter(|&&byte| byte == b'*'));
        match after.first() {
            None | Some(b'%' | b'm') => {}
            Some(b's') if modifiers.contains(&b'.') => letters.push(b'.'),
            Some(&letter) => letters.push(letter),
        }
        rest = after.get(1..).unwrap_or_default();
    }
    Some(letters)
}

fn is_modifier(byte: u8) -> bool {
    byte.is_ascii_digit() || b"#-+ '.*$IhlLqjzZt".contains(&byte)
}

/// Whether a literal, narrow or wide, could be a format with `%p`.
pub fn may_print_address(units: &[u8]) -> bool {
    memchr::memchr_iter(b'%', units).any(|percent| {
        units[percent + 1..].iter().find(|&&byte| byte != 0 && !is_modifier(byte)) == Some(&b'p')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_argument_has_a_letter() {
        assert_eq!(letters(b"%d%% %-*.*s %m %10s %lln %p%").unwrap(), b"d**.snp");
        assert_eq!(letters(b"%2$s %1$p"), None);
        assert!(may_print_address(b"at %-18p") && may_print_address(b"%\0\0\0p\0\0\0"));
        assert!(!may_print_address(b"%spx"));
    }
}
