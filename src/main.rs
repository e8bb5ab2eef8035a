//! The `ninefold` command.

mod cli;

// varisat allocates for every variable and clause of every puzzle.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
