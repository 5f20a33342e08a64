//! `include_dir!` does not tell Cargo which folders it embeds, so a new file would go unnoticed.

fn main() {
    println!("cargo::rerun-if-changed=overrides");
    println!("cargo::rerun-if-changed=runtime-go");
}
