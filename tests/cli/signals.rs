//! How a program ends when it meets a signal.

use crate::Sandbox;

#[test]
fn signals_have_the_effect_that_they_have_on_gccs_build() {
    let sandbox = Sandbox::new(&[("signals.c", include_str!("signals.c"))]);
    // Whatever runs the tests may have left signals ignored.
    let run =
        |compiler: &str| sandbox.shell(&format!("{compiler} -w signals.c; env --default-signal ./a.out"));
    assert_eq!(run("cxgo-rs cc"), run("gcc"));
}
