//! The reference docs, `--help` and the completions cover all that there is.

use crate::{Sandbox, assert_contains};

const CLI: &str = include_str!("../../docs/cli.md");
const CONFIG: &str = include_str!("../../docs/config.md");

/// Whether some `code` of the page starts with the word.
fn mentions(page: &str, word: &str) -> bool {
    let ends_word = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
    page.split('`').skip(1).step_by(2).any(|code| code.strip_prefix(word).is_some_and(ends_word))
}

#[test]
fn every_key_is_in_the_reference() {
    for key in cxgo_rs::config::KEYS.iter().flat_map(|(_, keys)| keys.split(' ')) {
        assert!(mentions(CONFIG, key), "{key}");
    }
}

#[test]
fn every_command_and_flag_is_in_the_reference_the_help_and_the_completions() {
    let sandbox = Sandbox::new(&[]);
    let completions = sandbox.succeeds("completions bash");
    let top = cxgo_rs::cli::command();
    let commands = top.get_subcommands().filter(|command| !command.is_hide_set());
    for (name, command) in commands.map(|command| (command.get_name(), command)).chain([("", &top)]) {
        assert!(mentions(CLI, format!("cxgo-rs {name}").trim_end()), "{name}");
        let help = sandbox.succeeds(&format!("{name} --help"));
        for flag in command.get_arguments().filter(|flag| !flag.is_hide_set()) {
            let long = flag.get_long().map(|long| format!("--{long}"));
            for spelling in long.into_iter().chain(flag.get_short().map(|short| format!("-{short}"))) {
                assert!(mentions(CLI, &spelling), "{name} {spelling}");
                assert_contains(&help, &spelling);
                assert_contains(&completions, &spelling);
            }
        }
    }
}
