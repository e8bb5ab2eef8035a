//! `verify`, `solve` and `count` as a user runs them, and what all commands share.
//! After a deliberate change of output, run with `SNAPSHOTS=overwrite` and read the difference.

use crate::support::{ninefold, run};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const SAMPLE: &str = "examples/puzzles/sample.txt";
const GOOD: &str = "examples/puzzles/good.txt";
const UNIQUE: &str = "1..4..1..3..4..3";
/// Unique, and built to take plain backtracking very long.
const SLOW: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn lowest_level() -> &'static str {
    ninefold::internal::SimdLevel::available().pop().unwrap().name()
}

fn spawn(args: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_sample_in_every_form() {
    let mut transcript = String::new();
    for command in ["verify", "solve", "count"] {
        for options in
            ["", "--format jsonl", "--format csv", "--summary", "--summary --format jsonl", "--summary --format csv"]
        {
            let args = Vec::from_iter([command, SAMPLE].into_iter().chain(options.split_whitespace()));
            let (status, out, err) = run(ninefold(args.iter().copied()));
            let err: String = err.lines().map(|line| format!("2> {line}\n")).collect();
            transcript += &format!("$ ninefold {}\n{out}{err}exit {status}\n\n", args.join(" "));
        }
    }
    snapbox::assert_data_eq!(transcript, snapbox::file!["snapshots/sample.txt"].raw());
}

#[test]
fn one_puzzle_gets_its_verdict_and_solution() {
    let expected = "unique: exactly one solution (native and sat agree)\n1234341223414123\n";
    assert_eq!(run(ninefold(["verify", UNIQUE])), (0, expected.into(), String::new()));
    assert_eq!(run(ninefold(["verify"]).stdin(UNIQUE)).1, expected);
    assert!(run(ninefold(["verify", "--engines", "sat", UNIQUE])).1.contains("sat alone, not cross-checked"));
    assert_eq!(run(ninefold(["solve", UNIQUE])).1, "1234341223414123\n");
}

#[test]
fn exit_statuses() {
    let status = |args: &[&str]| run(ninefold(args.iter().copied()).stdin("")).0;
    assert_eq!(status(&["verify", GOOD]), 0);
    assert_eq!(status(&["verify", GOOD, SAMPLE]), 1);
    assert_eq!(status(&["verify", &SLOW[1..]]), 1, "a mistyped puzzle is invalid, not a missing file");
    assert_eq!(status(&["count", "................"]), 0);
    let failures: [&[&str]; 7] = [
        &["verify"],
        &["verify", "missing.txt"],
        &["verify", "--engines", "oracle", GOOD],
        &["verify", "--timeout", "0", GOOD],
        &["verify", "--sample", "2", GOOD],
        &["count", "--limit", "0", GOOD],
        &[],
    ];
    failures.iter().for_each(|args| assert_eq!(status(args), 2, "{args:?}"));
}

#[test]
fn an_unreadable_file_does_not_hide_the_others() {
    let (status, out, err) = run(ninefold(["verify", "--summary", "--format", "jsonl", "missing.txt", GOOD]));
    assert_eq!((status, &objects(&out)[0]["unique"]), (2, &json!(12)));
    assert!(err.contains("error: missing.txt"), "{err}");
}

#[test]
fn a_folder_is_read_in_the_order_of_its_names_without_hidden_files() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("b")).unwrap();
    for (name, puzzle) in
        [("c.txt", UNIQUE), ("b/z.txt", "11.............."), ("a.txt", "................"), (".x", "?")]
    {
        std::fs::write(folder.path().join(name), puzzle).unwrap();
    }
    let (status, out, _) = run(ninefold(["count", folder.path().to_str().unwrap()]));
    assert_eq!((status, out.as_str()), (0, "288\n0\n1\n"));
}

#[test]
fn giving_up_is_undecided_and_a_lone_engine_is_named() {
    let verify = |engines| {
        let input = format!("{SLOW}\n{UNIQUE}\n");
        let (status, out, _) =
            run(ninefold(["verify", "--format", "jsonl", "--timeout", "0.02", "--engines", engines]).stdin(input));
        (
            status,
            Vec::from_iter(
                objects(&out).iter().map(|row| json!([row["verdict"], row["engines"], row["cross_checked"]])),
            ),
        )
    };
    assert_eq!(
        verify("backtrack"),
        (1, vec![json!(["undecided", [], false]), json!(["unique", ["backtrack"], false])])
    );
    let both = vec![json!(["unique", ["native"], false]), json!(["unique", ["native", "backtrack"], true])];
    assert_eq!(verify("native,backtrack"), (0, both));
}

#[test]
fn output_does_not_depend_on_the_threads_or_the_simd_level() {
    let input = std::fs::read_to_string(SAMPLE)
        .unwrap()
        .lines()
        .filter(|line| !line.contains(".2.8."))
        .collect::<Vec<_>>()
        .join("\n");
    let input = format!("{input}\n").repeat(400);
    let solve = |options: [&'static str; 2]| run(ninefold(["solve"].into_iter().chain(options)).stdin(&input));
    let expected = solve(["-j", "1"]);
    assert_eq!(expected.1.lines().count(), 6 * 400);
    assert_eq!(solve(["-j", "7"]), expected);
    assert_eq!(solve(["--simd", lowest_level()]), expected);
}

#[test]
fn a_sample_says_how_much_was_cross_checked() {
    let (_, out, _) = run(ninefold(["verify", "--summary", "--format", "jsonl", "--sample", "0", SAMPLE]));
    assert_eq!(objects(&out)[0]["cross_checked"], 3);
}

#[test]
fn stats_name_each_engine_and_the_simd_level() {
    let (_, _, err) = run(ninefold(["verify", "--stats", "--simd", lowest_level(), GOOD]));
    let expected = [
        &format!("SIMD level: {}", lowest_level()),
        "native: 12 puzzles",
        "guesses",
        "sat: 12 puzzles",
        "conflicts",
        "propagation",
    ];
    assert!(expected.iter().all(|part| err.contains(part)), "{err}");
}

#[test]
fn suggestions_reach_text_and_json() {
    let puzzle = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
    assert!(run(ninefold(["verify", "--suggest", puzzle])).1.contains("add 5 at r6c3"));
    let row = objects(&run(ninefold(["verify", "--suggest", "--format", "jsonl", puzzle])).1).remove(0);
    assert!(
        row["suggestions"]
            .as_array()
            .unwrap()
            .iter()
            .any(|one| one["changes"] == json!([{"cell": "r6c3", "digit": 5}]))
    );
}

#[test]
fn an_id_stays_text() {
    let input = format!("id,puzzle\n\"=1+1,\u{1b}[2J\",{}\nb,{SLOW}\n", ".".repeat(81));
    let output = |format| run(ninefold(["verify", "--format", format]).stdin(&input)).1;
    assert!(output("text").contains("(=1+1,\\u{1b}[2J)"), "{}", output("text"));
    assert!(output("csv").contains(",\"'=1+1,"));
    assert_eq!(objects(&output("jsonl"))[0]["id"], "=1+1,\u{1b}[2J");
}

#[test]
fn a_closed_pipe_ends_the_check_quietly_and_not_with_success() {
    let mut child = spawn(&["solve"]);
    drop(child.stdout.take());
    let _ = child.stdin.take().unwrap().write_all(format!("{SLOW}\n").repeat(100).as_bytes());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(!String::from_utf8(output.stderr).unwrap().contains("error"));
}

#[test]
fn results_come_while_the_input_is_still_open() {
    let mut child = spawn(&["count"]);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("{SLOW}\n").repeat(3000).as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "1");
    drop(stdin);
    assert_eq!((lines.count(), child.wait().unwrap().code()), (2999, Some(0)));
}

#[test]
fn every_command_has_an_example_a_completion_and_a_man_page() {
    let (help, script) = (run(ninefold(["--help"])).1, run(ninefold(["completions", "bash"])).1);
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    let commands = listed.filter(|line| !line.starts_with("   ")).map(|line| line.split_whitespace().next().unwrap());
    let commands = Vec::from_iter(commands.filter(|&command| command != "help"));
    let pages = tempfile::tempdir().unwrap();
    assert_eq!((commands.len(), run(ninefold(["man", "-o", pages.path().to_str().unwrap()])).0), (21, 0));
    for command in commands {
        let help = run(ninefold([command, "--help"])).1;
        assert!(
            help.split("\nExample").nth(1).is_some_and(|end| end.contains(&format!("ninefold {command}"))),
            "{command}"
        );
        assert!(script.contains(command) && pages.path().join(format!("ninefold-{command}.1")).is_file(), "{command}");
    }
    assert!(run(ninefold(["man"])).1.contains(".TH ninefold 1"));
}
