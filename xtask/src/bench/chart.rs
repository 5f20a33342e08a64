//! The README's bar chart: each program's CPU time over gcc's, for each translator.

use super::Results;
use super::report::figure;

const WIDTH: f64 = 640.0;
/// Where the bars start, and the room for the figure after the longest.
const LEFT: f64 = 90.0;
const RIGHT: f64 = 50.0;
const TOP: f64 = 64.0;
const BAR: f64 = 12.0;
const GAP: f64 = 9.0;
const COLOURS: [&str; 3] = ["#5db6cc", "#007d9c", "#b8bec4"];

pub fn svg(names: &[&str], results: &[Results]) -> String {
    let ratios = results.iter().flat_map(|results| (0..names.len()).filter_map(|at| results.mean_ratio(at)));
    let unit = (WIDTH - LEFT - RIGHT) / ratios.fold(1.0, f64::max);
    let pitch = BAR * names.len() as f64 + GAP;
    let height = TOP + pitch * results.len() as f64;
    let mut shapes = vec![
        rectangle(0.0, 0.0, WIDTH, height, "#fff"),
        text(LEFT, 8.0, "start", "CPU time as a multiple of gcc -O2's; shorter is better"),
    ];
    for (index, (name, colour)) in names.iter().zip(COLOURS).enumerate() {
        let x = LEFT + 90.0 * index as f64;
        shapes.extend([rectangle(x, 28.0, BAR, BAR, colour), text(x + BAR + 5.0, 28.0, "start", name)]);
        for (row, results) in results.iter().enumerate() {
            let (y, ratio) = (TOP + pitch * row as f64 + BAR * index as f64, results.mean_ratio(index));
            let length = ratio.unwrap_or(0.0) * unit;
            shapes.push(rectangle(LEFT, y, length, BAR - 1.0, colour));
            let label = if ratio.is_some() { figure(ratio, 2) } else { format!("{name} fails") };
            shapes.push(text(LEFT + length + 4.0, y, "start", &label));
            shapes.extend((index == 0).then(|| text(LEFT - 8.0, y, "end", results.program.title())));
        }
    }
    shapes.push(rectangle(LEFT + unit, TOP - 4.0, 0.6, height - TOP, "#222"));
    shapes.push(text(LEFT + unit, TOP - 18.0, "middle", "gcc"));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         font-family=\"sans-serif\" font-size=\"11\" fill=\"#222\">\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#)
}

/// `top` is that of a bar that the text lines up with.
fn text(x: f64, top: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{words}</text>"#, top + BAR - 2.0)
}
