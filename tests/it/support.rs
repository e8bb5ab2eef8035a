//! What the tests share.

use ninefold::Puzzle;
use proptest::test_runner::{Config, RngSeed};
use snapbox::cmd::Command;

/// The binary, run from the top of the repository.
pub fn ninefold<'a>(args: impl IntoIterator<Item = &'a str>) -> Command {
    Command::new(env!("CARGO_BIN_EXE_ninefold")).current_dir(env!("CARGO_MANIFEST_DIR")).args(args)
}

/// Exit status, standard output and standard error.
pub fn run(command: Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn puzzle(line: &str) -> Puzzle {
    Puzzle::new(line.parse().unwrap()).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

/// A path in the reference data, which is other people's and so is kept outside the repository.
pub fn data(path: &str) -> String {
    let folder = std::env::var("NINEFOLD_DATA").expect("set NINEFOLD_DATA to the folder of reference data");
    format!("{folder}/{path}")
}
