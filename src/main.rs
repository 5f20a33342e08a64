//! The `cxgo-rs` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cxgo_rs::cli::main(std::env::args_os().collect())
}
