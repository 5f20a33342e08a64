//! What `cargo install` gets. Cargo leaves out any folder that it takes for another project.

use std::process::Command;

#[test]
fn the_package_has_all_that_the_binary_embeds() {
    let arguments = ["package", "--list", "--allow-dirty", "--offline", "--quiet"];
    let listing = crate::quiet_success(Command::new(env!("CARGO")).args(arguments));
    let embedded = ["runtime-go", "overrides"].into_iter().flat_map(walkdir::WalkDir::new);
    for file in embedded.map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        assert!(listing.lines().any(|line| file.path() == line), "{}", file.path().display());
    }
}
