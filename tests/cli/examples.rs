//! The folders of `examples`, run as their README says.

use std::fs;

use crate::Sandbox;

#[test]
fn each_example_prints_what_it_expects() {
    let readme = include_str!("../../examples/README.md");
    for entry in fs::read_dir("examples").unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let start = format!("| `{}` |", entry.file_name().display());
        let row = readme.lines().find(|line| line.starts_with(&start)).expect(&start);
        let commands = row.rsplit('`').nth(1).unwrap();
        let sandbox = Sandbox::new(&[]);
        for file in walkdir::WalkDir::new(entry.path()).into_iter().map(Result::unwrap) {
            if let Ok(content) = fs::read(file.path()) {
                sandbox.write(file.path().strip_prefix(entry.path()).unwrap().to_str().unwrap(), content);
            }
        }
        assert_eq!(sandbox.shell(commands), sandbox.read("expected.txt"), "{row}");
    }
}
