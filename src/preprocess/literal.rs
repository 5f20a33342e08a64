//! The values of integer, character and string literals, for `#if` and for the parser.
//!
//! Each function takes a token's whole spelling. An error is a message that lacks only its place.

/// A literal's prefix: none, `u8`, `u`, `U` or `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

impl Encoding {
    pub fn of(spelling: &[u8]) -> Encoding {
        match spelling {
            [b'u', b'8', ..] => Encoding::Utf8,
            [b'u', ..] => Encoding::Utf16,
            [b'U', ..] => Encoding::Utf32,
            [b'L', ..] => Encoding::Wide,
            _ => Encoding::Plain,
        }
    }

    pub fn unit_bits(self) -> u32 {
        match self {
            Encoding::Plain | Encoding::Utf8 => 8,
            Encoding::Utf16 => 16,
            Encoding::Utf32 | Encoding::Wide => 32,
        }
    }
}

/// An integer suffix's size: none, `l`, `ll` or `wb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSize {
    Int,
    Long,
    LongLong,
    BitPrecise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u128,
    pub radix: u32,
    /// Has the suffix `u`.
    pub unsigned: bool,
    pub size: IntegerSize,
    /// Has GNU's suffix `i` or `j`.
    pub imaginary: bool,
}

/// Whether a `Number` token is a floating constant rather than an integer.
pub fn is_floating(spelling: &[u8]) -> bool {
    let exponent = match spelling {
        [b'0', b'x' | b'X', ..] => b'p',
        _ => b'e',
    };
    spelling.iter().any(|&byte| byte == b'.' || byte.to_ascii_lowercase() == exponent)
}

/// C23 6.4.4.1.
pub fn integer(spelling: &[u8]) -> Result<Integer, String> {
    let (radix, mut rest) = match spelling {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => (16, &spelling[2..]),
        [b'0', b'b' | b'B', b'0' | b'1', ..] => (2, &spelling[2..]),
        [b'0', ..] => (8, spelling),
        _ => (10, spelling),
    };
    let digit_value = |byte: u8| char::from(byte).to_digit(radix.max(10));
    let mut value = 0u128;
    while let [byte, after @ ..] = rest {
        if let Some(digit) = digit_value(*byte) {
            if digit >= radix {
                return Err(format!("`{digit}` is not a digit in base {radix}"));
            }
            value = value
                .checked_mul(radix.into())
                .and_then(|shifted| shifted.checked_add(digit.into()))
                .ok_or("this integer constant is too large for any type")?;
        } else if *byte != b'\'' || after.first().and_then(|&b| digit_value(b)).is_none() {
            break;
        }
        rest = after;
    }

    let suffix = rest;
    let (mut unsigned, mut size, mut imaginary) = (false, IntegerSize::Int, false);
    while !rest.is_empty() {
        let unsized_so_far = size == IntegerSize::Int;
        match rest {
            [b'u' | b'U', after @ ..] if !unsigned => (unsigned, rest) = (true, after),
            [b'i' | b'I' | b'j' | b'J', after @ ..] if !imaginary => {
                (imaginary, rest) = (true, after);
            }
            [b'l', b'l', after @ ..] | [b'L', b'L', after @ ..] if unsized_so_far => {
                (size, rest) = (IntegerSize::LongLong, after);
            }
            [b'l' | b'L', after @ ..] if unsized_so_far => {
                (size, rest) = (IntegerSize::Long, after);
            }
            [b'w', b'b', after @ ..] | [b'W', b'B', after @ ..] if unsized_so_far => {
                (size, rest) = (IntegerSize::BitPrecise, after);
            }
            _ => {
                let suffix = String::from_utf8_lossy(suffix);
                return Err(format!("invalid suffix `{suffix}` on an integer constant"));
            }
        }
    }
    Ok(Integer { value, radix, unsigned, size, imaginary })
}

/// The value of a character constant, whose type follows from `Encoding::of` (C23 6.4.4.4).
///
/// As in gcc, `char` and `wchar_t` are signed, `'ab'` packs its bytes, and `L'ab'` is its last.
pub fn character(spelling: &[u8]) -> Result<i64, String> {
    let encoding = Encoding::of(spelling);
    let mut units = Vec::new();
    string(spelling, encoding, &mut units)?;
    Ok(match (encoding, units.as_slice()) {
        (_, []) => return Err("empty character constant".into()),
        (Encoding::Plain, &[byte]) => (byte as i8).into(),
        (Encoding::Plain, bytes) => (bytes.iter().fold(0, |all, b| all << 8 | b) as i32).into(),
        (Encoding::Utf8, [_, _, ..]) => return Err("this character needs several bytes".into()),
        (Encoding::Wide, &[.., last]) => (last as i32).into(),
        (_, &[.., last]) => last.into(),
    })
}

/// Appends a literal's code units, without a final NUL.
///
/// `encoding` is a parameter because joined literals share one prefix (C11 6.4.5p5).
pub fn string(spelling: &[u8], encoding: Encoding, units: &mut Vec<u32>) -> Result<(), String> {
    let mut rest = contents(spelling);
    while !rest.is_empty() {
        let (plain, escaped) = rest.split_at(memchr::memchr(b'\\', rest).unwrap_or(rest.len()));
        push_text(plain, encoding, units);
        rest = match escaped {
            [_, after @ ..] => push_escape(after, encoding, units)?,
            [] => escaped,
        };
    }
    Ok(())
}

/// What lies between a literal's quotes.
pub(super) fn contents(spelling: &[u8]) -> &[u8] {
    let open = spelling.iter().position(|b| matches!(b, b'"' | b'\''));
    open.and_then(|open| spelling.get(open + 1..spelling.len() - 1)).unwrap_or_default()
}

/// Appends a string literal whose value is `bytes`.
pub(super) fn push_quoted(bytes: &[u8], spelling: &mut Vec<u8>) {
    spelling.push(b'"');
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => spelling.extend([b'\\', byte]),
            b'\n' => spelling.extend(b"\\n"),
            b'\r' => spelling.extend(b"\\r"),
            _ => spelling.push(byte),
        }
    }
    spelling.push(b'"');
}

/// The character that `text` names after a backslash, and the length of that name (C11 6.4.3).
pub(super) fn universal_character(text: &[u8]) -> Option<(char, usize)> {
    let length = match text.first()? {
        b'u' => 5,
        b'U' => 9,
        _ => return None,
    };
    let (code, rest) = digits(text.get(1..length)?, 16, length);
    let character = char::from_u32(code).filter(|_| rest.is_empty())?;
    Some((character, length))
}

fn push_text(text: &[u8], encoding: Encoding, units: &mut Vec<u32>) {
    let as_unit = |&byte: &u8| u32::from(byte);
    if encoding.unit_bits() == 8 {
        return units.extend(text.iter().map(as_unit));
    }
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            push_character(character, encoding, units);
        }
        // Bytes that are not UTF-8 are taken for Latin-1.
        units.extend(chunk.invalid().iter().map(as_unit));
    }
}

fn push_character(character: char, encoding: Encoding, units: &mut Vec<u32>) {
    match encoding.unit_bits() {
        8 => units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
        16 => {
            let mut pair = [0; 2];
            let encoded = character.encode_utf16(&mut pair);
            units.extend(encoded.iter().map(|&unit| u32::from(unit)));
        }
        _ => units.push(character.into()),
    }
}

/// Decodes the escape that `text` starts with, after its backslash, and returns what follows.
fn push_escape<'a>(text: &'a [u8], encoding: Encoding, units: &mut Vec<u32>) -> Result<&'a [u8], String> {
    let (value, rest) = match text {
        [b'0'..=b'7', ..] => digits(text, 8, 3),
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => digits(&text[1..], 16, usize::MAX),
        [b'x', ..] => return Err("`\\x` needs a hexadecimal digit".into()),
        [b'u' | b'U', ..] => {
            let (character, length) = universal_character(text).ok_or("invalid universal character name")?;
            push_character(character, encoding, units);
            return Ok(&text[length..]);
        }
        [b'a', rest @ ..] => (7, rest),
        [b'b', rest @ ..] => (8, rest),
        [b't', rest @ ..] => (9, rest),
        [b'n', rest @ ..] => (10, rest),
        [b'v', rest @ ..] => (11, rest),
        [b'f', rest @ ..] => (12, rest),
        [b'r', rest @ ..] => (13, rest),
        [b'e' | b'E', rest @ ..] => (27, rest),
        [b'\\', rest @ ..] => (b'\\'.into(), rest),
        // Quotes and `?` stand for themselves, and so does an unknown escape in gcc.
        _ => return Ok(text),
    };
    units.push(value & (u32::MAX >> (32 - encoding.unit_bits())));
    Ok(rest)
}

/// The low 32 bits of up to `most` leading digits, and what follows them.
fn digits(text: &[u8], radix: u32, most: usize) -> (u32, &[u8]) {
    let values = text.iter().map_while(|&b| char::from(b).to_digit(radix));
    let (value, count) = values
        .take(most)
        .fold((0u32, 0), |(value, count), digit| (value.wrapping_mul(radix) + digit, count + 1));
    (value, &text[count..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn units(spelling: &str) -> Vec<u32> {
        let (spelling, mut units) = (spelling.as_bytes(), Vec::new());
        string(spelling, Encoding::of(spelling), &mut units).unwrap();
        units
    }

    #[test]
    fn integers_have_a_value_and_a_suffix() {
        let parsed = integer(b"0xFF'ffLLu").unwrap();
        assert_eq!((parsed.value, parsed.radix), (0xffff, 16));
        assert_eq!((parsed.unsigned, parsed.size), (true, IntegerSize::LongLong));
        assert_eq!(integer(b"0b101wb").unwrap().value, 5);
        assert_eq!(integer(b"017").unwrap().value, 15);
        for wrong in ["09", "0x", "0b2", "1lL", "1uu", "1'u", "12ab"] {
            assert!(integer(wrong.as_bytes()).is_err(), "{wrong}");
        }
        assert!(is_floating(b"1e3") && is_floating(b"0x1p3") && !is_floating(b"0x1e3"));
    }

    #[test]
    fn characters_have_gccs_values() {
        assert_eq!(character(br"'\377'"), Ok(-1));
        assert_eq!(character(b"'ab'"), Ok(0x6162));
        assert_eq!(character(br"'\''"), Ok(39));
        assert_eq!(character(br"L'\xffffffff'"), Ok(-1));
        assert_eq!(character(br"U'\xffffffff'"), Ok(0xffff_ffff));
        assert!(character(b"''").is_err());
    }

    #[test]
    fn strings_follow_their_encoding() {
        assert_eq!(units(r#""\1011\\\q\u00e9""#), [65, 49, 92, 113, 0xc3, 0xa9]);
        assert_eq!(units(r#"u"é\U0001F600""#), [0xe9, 0xd83d, 0xde00]);
        assert_eq!(units(r#"L"é\x100""#), [0xe9, 0x100]);
    }
}
