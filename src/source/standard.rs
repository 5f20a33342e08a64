//! The constants of the bundled headers that the runtime's package `std` lists.
//!
//! Its lines read `NAME = 1`, or `NAME = math.Name // 1` where Go has a name for the value.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub struct Listed {
    /// In decimal.
    pub value: &'static str,
    /// Its name in Go's package `math`.
    pub in_math: Option<&'static str>,
}

pub fn find(name: &str) -> Option<&'static Listed> {
    static BY_NAME: LazyLock<FxHashMap<&str, Listed>> = LazyLock::new(|| {
        let lines = include_str!("../../runtime-go/std/std.go").lines();
        lines.filter_map(entry).collect()
    });
    BY_NAME.get(name)
}

fn entry(line: &'static str) -> Option<(&'static str, Listed)> {
    let (name, definition) = line.strip_prefix('\t')?.split_once('=')?;
    let mut words = definition.split_ascii_whitespace();
    let listed = Listed { in_math: words.clone().next()?.strip_prefix("math."), value: words.next_back()? };
    Some((name.trim_ascii_end(), listed))
}
