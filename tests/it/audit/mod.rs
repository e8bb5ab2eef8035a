//! Audits, through the library and the command line.

mod causes;
mod checks;
mod files;
mod partial;
mod reference;
mod report;
mod rules;
mod version1;

use crate::support::{ninefold, puzzle, run};
use ninefold::internal::disguise;
use ninefold::{Cell, Grid, Puzzle, ReadOptions, Record};
use serde_json::Value;
use std::path::Path;

/// Rated 3.0 and 4.4.
const UNIQUE: &str = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
const HARDER: &str = ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.";
const MULTIPLE: &str = ".5..2..3.2....17.84.76..........5...52.....47...7..........35.43.65....1.9..7..6.";

fn solution(line: &str) -> Grid {
    match ninefold::verify(&puzzle(line)).unwrap() {
        ninefold::Verdict::Unique(grid) | ninefold::Verdict::Multiple(grid, _) => grid,
        other => panic!("{line} is {}", other.name()),
    }
}

/// [`UNIQUE`] with its first cells filled in.
fn eased(cells: usize) -> String {
    format!("{}{}", &solution(UNIQUE).to_string()[..cells], &UNIQUE[cells..])
}

fn disguised(line: &str, seed: u64) -> Puzzle {
    disguise(&puzzle(line), seed)
}

/// [`UNIQUE`] with a wrong given that clashes with no other.
fn unsolvable() -> Puzzle {
    puzzle(UNIQUE).with_given(Cell::new(0, 0), 2).unwrap()
}

fn records(name: &str, text: &str) -> Vec<Record> {
    ReadOptions::new().read(name, std::io::Cursor::new(text.to_owned())).unwrap().map(Result::unwrap).collect()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.path()).unwrap();
        itertools::sorted(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())).collect()
    }

    fn audit(&self, arguments: &str) -> (i32, String, String) {
        run(ninefold(["audit"]).args(arguments.split(' ')).current_dir(self.path()))
    }

    #[cfg(unix)]
    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.args(arguments.split(' ')).current_dir(self.path());
        command
    }

    fn findings(&self, arguments: &str) -> Vec<Value> {
        let (_, out, _) = self.audit(&format!("{arguments} --format jsonl"));
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn totals(&self, arguments: &str) -> Value {
        self.findings(&format!("{arguments} --summary")).remove(0)
    }
}

/// Each finding as `line kind`.
fn outline(findings: &[Value]) -> Vec<String> {
    findings.iter().map(|finding| format!("{} {}", finding["line"], finding["finding"].as_str().unwrap())).collect()
}
