//! The tables of `docs/performance.md`.

use super::cost::Cost;
use super::{Results, Step};

/// `names` are the translators, ours first.
pub fn tables(names: &[&str], results: &[Results]) -> String {
    format!("{}\n{}\n{}", running(names, results), means(results), building(names, results))
}

fn running(names: &[&str], results: &[Results]) -> String {
    let header = ["Program", "Workload", "gcc, s", "CPU", "Wall", "MB", "gcc, MB"];
    let row = |results: &Results, step: &Step| {
        let ours = step.translators[0];
        let mut cells = vec![
            results.program.title().into(),
            step.name.into(),
            format!("{:.2}", step.gcc.cpu),
            figure(step.cpu_ratio(0), 2),
            figure(ours.map(|cost| cost.wall / step.gcc.wall), 2),
            figure(ours.map(|cost| cost.memory), 0),
            format!("{:.0}", step.gcc.memory),
        ];
        cells.extend((1..names.len()).map(|peer| figure(step.cpu_ratio(peer), 2)));
        cells
    };
    let peers = names[1..].iter().map(|peer| format!("{peer}, CPU"));
    let rows = results.iter().flat_map(|results| results.workloads.iter().map(|step| row(results, step)));
    table(header.map(String::from).into_iter().chain(peers).collect(), 2, rows)
}

fn means(results: &[Results]) -> String {
    let line = |(title, untuned)| {
        let programs = results.iter().filter(|results| results.program.is_untuned() == untuned);
        let mean = geometric_mean(programs.map(|results| results.mean_ratio(0)))?;
        Some(format!("Geometric mean of the {title} programs' CPU time: {mean:.2}\n"))
    };
    [("tuned", false), ("untuned", true)].into_iter().filter_map(line).collect()
}

fn building(names: &[&str], results: &[Results]) -> String {
    let mut header = vec!["Program".into(), "gcc, s".into()];
    for name in names {
        header.extend([name.to_string(), "MB".into(), "`go build`, s".into()]);
    }
    let row = |results: &Results| {
        let step = &results.translation;
        let mut cells = vec![results.program.title().into(), format!("{:.2}", step.gcc.cpu)];
        for (index, build) in results.builds.iter().enumerate() {
            let memory = step.translators[index].map(|cost| cost.memory);
            let build = build.map(|Cost { cpu, .. }| cpu);
            cells.extend([figure(step.cpu_ratio(index), 2), figure(memory, 0), figure(build, 1)]);
        }
        cells
    };
    table(header, 1, results.iter().map(row))
}

impl Results {
    /// Of CPU time, over the workloads.
    pub(super) fn mean_ratio(&self, translator: usize) -> Option<f64> {
        geometric_mean(self.workloads.iter().map(|step| step.cpu_ratio(translator)))
    }
}

/// `None` if there is no ratio, or one is missing.
pub fn geometric_mean(ratios: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let logs: Vec<f64> = ratios.map(|ratio| Some(ratio?.ln())).collect::<Option<_>>()?;
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("fails".into(), |value| format!("{value:.decimals$}"))
}

/// The columns after the first `text_columns` hold numbers.
pub fn table(header: Vec<String>, text_columns: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = format!("|{}{}\n", "---|".repeat(text_columns), "---:|".repeat(header.len() - text_columns));
    [line(header), rule].into_iter().chain(rows.map(line)).collect()
}
