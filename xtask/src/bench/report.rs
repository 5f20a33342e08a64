//! The tables of `docs/performance.md`.

use super::cost::Cost;
use super::{OUR_MODES, Results, Step};

/// `names` are the translators, ours first.
pub fn tables(names: &[&str], results: &[Results]) -> String {
    format!("{}\n{}\n{}", running(names, results), means(names, results), building(names, results))
}

fn running(names: &[&str], results: &[Results]) -> String {
    let mut header = Vec::from(["Program", "Workload", "gcc, s"].map(String::from));
    header.extend(names.iter().map(|name| name.to_string()));
    header.extend(["gcc"].iter().chain(&names[..OUR_MODES]).map(|name| format!("{name}, MB")));
    let row = |results: &Results, step: &Step| {
        let mut cells =
            vec![results.program.title().into(), step.name.into(), format!("{:.2}", step.gcc.cpu)];
        cells.extend((0..names.len()).map(|translator| figure(step.cpu_ratio(translator), 2)));
        let costs = [Some(step.gcc)].into_iter().chain(step.translators[..OUR_MODES].iter().copied());
        cells.extend(costs.map(|cost| figure(cost.map(|cost| cost.memory), 0)));
        cells
    };
    let rows = results.iter().flat_map(|results| results.workloads.iter().map(|step| row(results, step)));
    table(header, 2, rows)
}

/// A title, and whether a program belongs under it.
type Set<'a> = (&'a str, &'a dyn Fn(&Results) -> bool);

fn means(names: &[&str], results: &[Results]) -> String {
    let is_built_by_peer =
        |results: &Results| names.len() > OUR_MODES && results.mean_ratio(OUR_MODES).is_some();
    let sets: [Set; 3] = [
        ("The tuned programs", &|results| !results.program.is_untuned()),
        ("The untuned programs", &|results| results.program.is_untuned()),
        ("Those that ccgo builds", &is_built_by_peer),
    ];
    let row = |(title, belongs): Set| {
        let programs = || results.iter().filter(|results| belongs(results));
        let mean =
            |translator| figure(geometric_mean(programs().map(|results| results.mean_ratio(translator))), 2);
        programs().next().map(|_| [title.to_owned()].into_iter().chain((0..names.len()).map(mean)).collect())
    };
    let header = ["Geometric mean"].iter().chain(names).map(|name| name.to_string()).collect();
    table(header, 1, sets.into_iter().filter_map(row))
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
