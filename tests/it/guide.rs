//! Runs the commands of the manual, and holds them to the output that is shown.
//!
//! In a `console` block, `...` stands for any lines and `[..]` for any text within a line. A command must exit with 0,
//! unless it ends in a comment such as `# exits with 1`.

use snapbox::{Assert, cmd::Command};
use std::{fs, path::Path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SAMPLES: &str = "examples/puzzles";

/// Each command of the page, with the lines that follow it.
fn commands(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let entries = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    entries.map(|entry| entry.split_once('\n').unwrap_or((entry, ""))).collect()
}

fn run_page(page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join(SAMPLES)).unwrap();
    for sample in fs::read_dir(Path::new(ROOT).join(SAMPLES)).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), folder.path().join(SAMPLES).join(sample.file_name())).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());

    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    for (command, shown) in commands(&text) {
        let script = format!("exec 2>&1\n{command}");
        let output = Command::new("sh").args(["-c", &script]).current_dir(&folder).env("PATH", &path).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let status = command.split_once("# exits with ").map_or(0, |(_, status)| status.parse().unwrap());
        assert_eq!(output.status.code(), Some(status), "{command}\n{printed}");
        Assert::new().normalize_paths(false).eq(printed.trim_end(), shown);
    }
    commands(&text).len()
}

#[test]
fn the_guide_is_true() {
    assert!(run_page("docs/guide.md") > 0);
}

#[test]
fn the_page_on_hints_is_true() {
    assert!(run_page("docs/hint.md") > 0);
}

#[test]
fn the_readme_is_true() {
    assert!(run_page("README.md") > 0);
}

#[test]
fn the_page_on_formats_is_true() {
    assert!(run_page("docs/formats.md") > 0);
}
