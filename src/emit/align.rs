//! Lines up columns as `gofmt` does.
//!
//! The printer ends a cell with `CELL`. Consecutive lines of one indentation that all have a given
//! cell form a column, one space wider than its widest cell, counted in code points. A column of
//! empty cells takes no room.

/// Neither mark can occur in text: literals escape control characters, and comments lose them.
pub const CELL: char = '\x0b';
/// At the start of a line, parts its columns from those above.
pub const SECTION: char = '\x0c';

struct Row<'a> {
    indent: &'a str,
    starts_section: bool,
    cells: Vec<Cell<'a>>,
    rest: &'a str,
}

struct Cell<'a> {
    text: &'a str,
    padding: usize,
}

pub fn columns(text: String) -> String {
    let next_mark = |text: &str| memchr::memchr2(CELL as u8, SECTION as u8, text.as_bytes());
    if next_mark(&text).is_none() {
        return text;
    }
    let (mut aligned, mut rest) = (String::with_capacity(text.len() * 9 / 8), &*text);
    // A line without a mark ends every column, so each run of marked lines stands alone.
    while let Some(mark) = next_mark(rest) {
        let (plain, marked) = rest.split_at(rest[..mark].rfind('\n').map_or(0, |end| end + 1));
        aligned.push_str(plain);
        rest = marked;
        let lines = marked.split_inclusive('\n').take_while(|line| next_mark(line).is_some());
        push_rows(lines.inspect(|line| rest = &rest[line.len()..]).map(Row::new).collect(), &mut aligned);
    }
    aligned + rest
}

fn push_rows(mut rows: Vec<Row>, aligned: &mut String) {
    for section in rows.chunk_by_mut(|a, b| a.indent == b.indent && !b.starts_section) {
        pad(section, 0);
    }
    for row in rows {
        aligned.push_str(row.indent);
        for cell in row.cells {
            aligned.push_str(cell.text);
            aligned.extend(std::iter::repeat_n(' ', cell.padding));
        }
        aligned.push_str(row.rest);
    }
}

impl<'a> Row<'a> {
    fn new(marked: &'a str) -> Row<'a> {
        let line = marked.trim_start_matches(SECTION);
        let (indent, content) = line.split_at(line.len() - line.trim_start_matches('\t').len());
        let mut pieces = content.split(CELL);
        let rest = pieces.next_back().unwrap_or_default();
        let cells = pieces.map(|text| Cell { text, padding: 0 }).collect();
        Row { indent, starts_section: line.len() < marked.len(), cells, rest }
    }
}

fn pad(rows: &mut [Row], column: usize) {
    let has_cell = |row: &Row| row.cells.len() > column;
    let width = |row: &Row| row.cells[column].text.chars().count();
    for block in rows.chunk_by_mut(|a, b| has_cell(a) == has_cell(b)) {
        if !has_cell(&block[0]) {
            continue;
        }
        let widest = block.iter().map(width).max().unwrap_or(0);
        if widest > 0 {
            for row in &mut *block {
                row.cells[column].padding = widest + 1 - width(row);
            }
        }
        pad(block, column + 1);
    }
}
