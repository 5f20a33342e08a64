//! Breaks a long string after each of its lines: `"usage: …\n" + "  -h …\n"`. Go joins the parts again.

use crate::go::*;

/// A shorter literal stays whole, and a longer line is broken too.
const LONGEST_LITERAL: usize = 100;
const LONGEST_LINE: usize = 200;

pub fn split(func: &mut Func) {
    walk_stmts_mut(&mut func.body, &mut |stmt| stmt.for_each_expr_mut(&mut split_in));
}

pub fn split_in(expr: &mut Expr) {
    match expr {
        Expr::Literal(text) if text.len() > LONGEST_LITERAL && text.starts_with('"') => {
            let parts =
                parts(&text[1..text.len() - 1]).into_iter().map(|part| Expr::literal(format!("\"{part}\"")));
            *expr =
                parts.reduce(|sum, part| sum.binary(BinaryOp::Add, part)).expect("the literal is not empty");
        }
        Expr::Call(function, _) if **function == crate::libc!("Assert") => {}
        _ => expr.for_each_operand_mut(|operand| crate::stack::deeper(|| split_in(operand))),
    }
}

/// `text` is spelled as Go, without its quotes.
fn parts(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let (mut end, mut after_space) = (0, None);
        while let Some(first) = text[end..].chars().next() {
            let unit = &text[end..];
            end += match unit.as_bytes() {
                [b'\\', b'x', ..] => 4,
                [b'\\', b'u', ..] => 6,
                [b'\\', b'U', ..] => 10,
                [b'\\', ..] => 2,
                _ => first.len_utf8(),
            };
            after_space = (first == ' ' && end < LONGEST_LITERAL).then_some(end).or(after_space);
            if unit.starts_with("\\n") && !matches!(&text[end..], "\\x00") && !text[end..].starts_with("\\n")
            {
                break;
            }
            if end >= LONGEST_LINE {
                end = after_space.unwrap_or(end);
                break;
            }
        }
        parts.push(&text[..end]);
        text = &text[end..];
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_end_with_lines_and_never_inside_an_escape() {
        assert_eq!(parts(r"a\n\nb\\n c\n\x00"), [r"a\n\n", r"b\\n c\n\x00"]);
        let escapes = r"\x01".repeat(LONGEST_LINE / 2 + 1);
        assert!(parts(&escapes).iter().map(|part| part.len()).eq([LONGEST_LINE, LONGEST_LINE, 4]));
    }
}
