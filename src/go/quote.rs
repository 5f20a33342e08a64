//! Go's string and character literals.

/// A string literal of exactly these bytes. Printable UTF-8 stays readable.
pub fn quote(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len() + 2);
    out.push('"');
    for chunk in bytes.utf8_chunks() {
        chunk.valid().chars().for_each(|c| push_char(&mut out, c, '"'));
        out.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    out.push('"');
    out
}

/// A rune literal of this value, or a number where Go has no such literal.
pub fn quote_char(value: u32) -> String {
    match char::from_u32(value) {
        // In C these are bytes far more often than Latin-1 letters.
        Some('\u{80}'..='\u{ff}') => format!("'\\x{value:02x}'"),
        Some(c) => {
            let mut out = String::from('\'');
            push_char(&mut out, c, '\'');
            out + "'"
        }
        None => format!("{value:#x}"),
    }
}

fn push_char(out: &mut String, c: char, delimiter: char) {
    match c {
        _ if c == delimiter || c == '\\' => out.extend(['\\', c]),
        ' '..='~' => out.push(c),
        '\x07'..='\r' => out.extend(['\\', char::from(b"abtnvfr"[c as usize - 7])]),
        '\0'..='\x7f' => out.push_str(&format!("\\x{:02x}", c as u32)),
        // Rust leaves a character unescaped when it is printable and stands on its own.
        _ if c.escape_debug().len() == 1 => out.push(c),
        '\0'..='\u{ffff}' => out.push_str(&format!("\\u{:04x}", c as u32)),
        _ => out.push_str(&format!("\\U{:08x}", c as u32)),
    }
}

/// A path that cannot end a `//line` directive or be read as a line and a column.
pub fn line_directive_path(path: &str) -> crate::name::Name {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let ends_in_number = path.rsplit_once(':').is_some_and(|(_, last)| is_number(last));
    crate::name::Name::new(
        &path.replace(|c: char| c.is_control() || c == '\u{feff}' || c == ':' && ends_in_number, "_"),
    )
}

/// The directive, for line `line` of a Go file, after which positions are that file's own again.
pub fn own_line_directive(go_file: &str, line: usize) -> String {
    format!("//line {}:{}\n", line_directive_path(go_file), line + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_keep_their_bytes() {
        assert_eq!(quote("é\"'\\\n\x0b\0\x7f1".as_bytes()), r#""é\"'\\\n\v\x00\x7f1""#);
        assert_eq!(quote(b"\xe9t\xc3"), r#""\xe9t\xc3""#);
        assert_eq!(quote("\u{feff}\u{85}\u{e0001}".as_bytes()), r#""\ufeff\u0085\U000e0001""#);
    }

    #[test]
    fn characters_keep_their_value() {
        let quoted = [0x27, 0x22, 9, 0xe9, 0x4e16, 0xd800].map(quote_char);
        assert_eq!(quoted, [r"'\''", "'\"'", r"'\t'", r"'\xe9'", "'世'", "0xd800"]);
    }
}
