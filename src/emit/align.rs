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
    if memchr::memchr2(CELL as u8, SECTION as u8, text.as_bytes()).is_none() {
        return text;
    }
    let mut rows: Vec<Row> = text.split_inclusive('\n').map(Row::new).collect();
    for section in rows.chunk_by_mut(|a, b| a.indent == b.indent && !b.starts_section) {
        pad(section, 0);
    }
    let mut aligned = String::with_capacity(text.len());
    for row in rows {
        aligned.push_str(row.indent);
        for cell in row.cells {
            aligned.push_str(cell.text);
            aligned.extend(std::iter::repeat_n(' ', cell.padding));
        }
        aligned.push_str(row.rest);
    }
    aligned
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
