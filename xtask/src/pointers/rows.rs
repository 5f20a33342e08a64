//! Objects that are made of several arrays, which a pointer into one of them runs through.

use super::scenario::{Address, Lifetime, Object, Pointer, Scenario};
use super::themes::Rules;

pub const RULES: Rules = Rules {
    sources: &[
        |s| rows(s, "$T #[3][%] = {{?}, {?}, {?}};", "#[~]"),
        |s| rows(s, "static $T #[][%] = {{?}, {?}, {?}};", "#[~]"),
        |s| rows(s, "struct { int size; $T cells[3][%]; } # = {1, {{?}, {?}, {?}}};", "#.cells[~]"),
        |s| rows(s, "$T #_all[3][%] = {{?}, {?}, {?}}; $T (*#)[%] = #_all;", "#[~]"),
    ],
    expressions: &[row, row],
    ..Rules::NONE
};

pub const RAW_RULES: Rules = Rules {
    sources: &[
        |s| rows(s, "struct { $T items[%]; } #[3] = {{{?}}, {{?}}, {{?}}};", "#[~].items"),
        |s| rows(s, "struct { $T part0[%]; $T part1[%]; $T part2[%]; } # = {{?}, {?}, {?}};", "#.part~"),
        |s| rows(s, "$T #[3][1][%] = {{{?}}, {{?}}, {{?}}};", "#[~][0]"),
    ],
    ..RULES
};

const ROWS: usize = 3;

/// In `declaration`, each `?` is one row's values. In `row`, `~` is its number.
fn rows(s: &mut Scenario, declaration: &str, row: &str) -> Option<Pointer> {
    let (name, width) = (s.fresh("a"), s.random.usize(1..5));
    let mut values: Vec<_> = (1..ROWS * width).map(|_| s.value()).collect();
    values.push(0);
    let is_in_struct = declaration.contains("struct");
    let mut declaration = declaration.replace('#', &name).replace('%', &width.to_string());
    for row in values.chunks(width) {
        let list: Vec<_> = row.iter().map(|&value| s.initialiser(value)).collect();
        declaration = declaration.replacen('?', &list.join(", "), 1);
    }
    s.emit(declaration);
    s.objects.push(Object {
        rows: Some((row.replace('#', &name), width)),
        is_in_struct,
        ..Object::new(values, Lifetime::Scope)
    });
    into_row(s, s.objects.len() - 1)
}

fn row(s: &mut Scenario) -> Option<Pointer> {
    let object = s.random.usize(..s.objects.len());
    into_row(s, object)
}

/// The pointer passes through a variable, since gcc takes `m[1][i]` itself to stay in its row.
fn into_row(s: &mut Scenario, object: usize) -> Option<Pointer> {
    let ((row, width), number) = (s.objects[object].rows.clone()?, s.random.usize(..ROWS));
    let index = if row.contains("[~]") { s.integer(number as isize) } else { number.to_string() };
    let (row, name) = (row.replace('~', &index), s.fresh("row"));
    let column = s.random.bool().then(|| s.random.usize(..width));
    s.emit(format!("$T *{name} = {};", column.map_or(row.clone(), |column| format!("&{row}[{column}]"))));
    Some(Pointer {
        text: name,
        address: Some(Address { object, index: number * width + column.unwrap_or(0) }),
    })
}

/// Reads each row by its own name, which has to see what the pointers wrote.
pub fn show_all(s: &mut Scenario) {
    for (row, width) in Vec::from_iter(s.objects.iter().filter_map(|object| object.rows.clone())) {
        let element = |number: usize| s.weight(&format!("{}[i]", row.replace('~', &number.to_string())));
        let shows = Vec::from_iter((0..ROWS).map(|number| format!("show({});", element(number))));
        s.emit(format!("for (int i = 0; i < {width}; i++) {{ {} }}", shows.join(" ")));
    }
}
