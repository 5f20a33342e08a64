//! Top-level comments.
//!
//! `gofmt` rewrites the comment that touches a declaration (go.dev/doc/comment). Its guesses all
//! concern blocks that touch each other, so the text is cut into paragraphs, lists and code, and
//! each is written in its canonical form between empty lines.

use std::borrow::Cow;

use super::comment;
use crate::source::Line;

/// Whole lines: the comments in `above`, then `last`. With `documents`, a declaration follows.
pub fn top_level(above: &[Line], last: Option<Cow<str>>, documents: bool) -> String {
    let mut out = String::new();
    let mut group = Vec::new();
    for line in above {
        match line {
            Line::Comment(text) => group.extend(comment::lines(text)),
            Line::Origin(..) => {}
            Line::Blank if group.is_empty() => {}
            Line::Blank => {
                push_lines(&mut out, group.drain(..));
                out.push('\n');
            }
        }
    }
    group.extend(last);
    match documents {
        true => push_lines(&mut out, canonical(&group)),
        false => push_lines(&mut out, group),
    }
    if !documents && out.ends_with("\n\n") {
        out.pop();
    }
    out
}

fn push_lines<'a>(out: &mut String, lines: impl IntoIterator<Item = Cow<'a, str>>) {
    for line in lines {
        if line.starts_with('\t') {
            out.extend(["//", &line]);
        } else {
            comment::push(out, &line);
        }
        out.push('\n');
    }
}

enum Block<'l, 'a> {
    Paragraph(Vec<&'a str>),
    Indented(&'l [&'a str]),
}

fn canonical<'a>(text: &'a [Cow<str>]) -> Vec<Cow<'a, str>> {
    let lines = unindent(text);
    let blocks = split(&lines);
    let mut out = Vec::new();
    for (position, block) in blocks.iter().enumerate() {
        if position > 0 {
            out.push("".into());
        }
        match block {
            Block::Paragraph(lines) => {
                let before_text = matches!(blocks.get(position + 1), Some(Block::Paragraph(_)));
                push_paragraph(&mut out, lines, position > 0 && before_text);
            }
            Block::Indented(lines) if list_marker(lines[0]).is_some() => push_list(&mut out, lines),
            Block::Indented(lines) => out.extend(unindent(lines).into_iter().map(|line| match line {
                "" => "".into(),
                _ => format!("\t{line}").into(),
            })),
        }
    }
    out
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn unindent(lines: &[impl AsRef<str>]) -> Vec<&str> {
    let lines = lines.iter().map(AsRef::as_ref);
    let common = lines.clone().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    lines.map(|line| line.get(common..).unwrap_or("")).collect()
}

fn split<'l, 'a>(mut lines: &'l [&'a str]) -> Vec<Block<'l, 'a>> {
    let mut blocks = Vec::new();
    while let Some(start) = lines.iter().position(|line| !line.is_empty()) {
        lines = &lines[start..];
        let mut length;
        if lines[0].starts_with(' ') {
            length = lines.iter().take_while(|line| line.is_empty() || line.starts_with(' ')).count();
            length -= lines[..length].iter().rev().take_while(|line| line.is_empty()).count();
            blocks.push(Block::Indented(&lines[..length]));
        } else {
            length = paragraph_length(lines);
            blocks.push(Block::Paragraph(lines[..length].iter().map(|line| line.trim_start()).collect()));
        }
        lines = &lines[length..];
    }
    blocks
}

/// A paragraph takes in the lines of a hanging indent, which in C seldom mean code.
fn paragraph_length(lines: &[&str]) -> usize {
    let mut length = 1;
    while let Some(line) = lines.get(length).filter(|line| !line.is_empty()) {
        let depth = indentation(line);
        if depth == 0 {
            length += 1;
            continue;
        }
        let run = lines[length..].iter().take_while(|line| line.starts_with(' '));
        let is_prose = |line: &&str| {
            indentation(line) == depth && list_marker(line).is_none() && !line.ends_with([';', '{', '}'])
        };
        if lines[length - 1].ends_with(':') || !run.clone().all(is_prose) {
            break;
        }
        length += run.count();
    }
    length
}

fn push_paragraph<'a>(out: &mut Vec<Cow<'a, str>>, lines: &[&'a str], between_blocks: bool) {
    if let [line] = lines {
        let unmarked = (between_blocks && looks_like_heading(line)).then_some(*line);
        if let Some(title) = line.strip_prefix("# ").or(unmarked) {
            return out.push(format!("# {}", title.trim_start()).into());
        }
    }
    out.extend(lines.iter().map(|line| prose(line)));
}

/// Whether `gofmt` may take a lone line for a heading in Go's older style.
fn looks_like_heading(line: &str) -> bool {
    line.starts_with(char::is_uppercase)
        && line.ends_with(char::is_alphanumeric)
        && !line.contains(|c| ";:!?+*/=[]{}_^°&§~%#@<\">\\".contains(c))
        && !line.contains(". ")
}

/// Curls the quotes that `gofmt` would, and keeps `[text]: url` from being moved to the end.
fn prose(line: &str) -> Cow<'_, str> {
    if memchr::memchr3(b'`', b'\'', b'[', line.as_bytes()).is_none() {
        return line.into();
    }
    let line = line.replace("``", "“").replace("''", "”");
    match line.starts_with('[') && line.contains("://") {
        true => line.replace("]:", "] :").into(),
        false => line.into(),
    }
}

/// The number, which is empty for a bullet, and the text of a line that starts a list item.
fn list_marker(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &line[..line.len() - after_number.len()];
    let text = match number {
        "" => line.strip_prefix(['-', '*', '+', '•'])?,
        _ => after_number.strip_prefix(['.', ')'])?,
    };
    text.starts_with(' ').then(|| (number, text.trim_start()))
}

/// One empty line anywhere in a list puts one between all its items.
fn push_list(out: &mut Vec<Cow<str>>, lines: &[&str]) {
    let bulleted = list_marker(lines[0]).is_some_and(|(number, _)| number.is_empty());
    let spaced = lines.contains(&"");
    for (position, line) in lines.iter().enumerate() {
        let marker = list_marker(line).filter(|(number, _)| number.is_empty() == bulleted);
        if position > 0 && !line.is_empty() && (lines[position - 1].is_empty() || spaced && marker.is_some())
        {
            out.push("".into());
        }
        match marker {
            Some(("", text)) => out.push(format!("  - {}", prose(text)).into()),
            Some((number, text)) => out.push(format!(" {number}. {}", prose(text)).into()),
            None if line.is_empty() => {}
            None => out.push(format!("    {}", prose(line.trim_start())).into()),
        }
    }
}
