//! The command, on programs of sh.

use crate::support::{ninefold, run};
use serde_json::Value;
use snapbox::cmd::Command;
use std::path::Path;
use std::time::{Duration, Instant};

const EASY: &str = "1..4..1..3..4..3";
/// Is wrong on no board, and understood.
const SHRUG: &str = "echo gave-up";

fn fuzz(options: &str, script: &str) -> Command {
    let options = options.split_whitespace();
    ninefold(["fuzz", "--size", "4", "--format", "jsonl"].into_iter().chain(options).chain(["--", "sh", "-c", script]))
}

fn rows(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn failures(options: &str, script: &str) -> Vec<String> {
    let (status, out, err) = run(fuzz(options, script));
    assert_eq!(status, i32::from(!out.is_empty()), "{err}");
    rows(&out).iter().map(|row| format!("{} {}", row["failure"], row["puzzle"]).replace('"', "")).collect()
}

fn is_alive(pid: &str) -> bool {
    run(Command::new("sh").args(["-c", "kill -0 $0", pid])).0 == 0
}

#[test]
fn ninefold_itself_passes() {
    for (claim, job) in [("solve", "solve"), ("unique", "verify"), ("count", "count")] {
        let program = env!("CARGO_BIN_EXE_ninefold");
        let (status, out, err) =
            run(ninefold(["fuzz", "--size", "4", "-n", "40", "--claims", claim, "--", program, job]));
        assert!(status == 0 && err.contains("40 right"), "{claim}: {out}{err}");
    }
}

#[test]
fn a_signal_is_a_crash_in_each_way_of_running() {
    let on_board = format!("case $b in 11??????????????) kill -SEGV $$;; esac; {SHRUG}");
    for (options, script) in
        [("", format!("read b; {on_board}")), ("--stream", format!("while read b; do {on_board}; done"))]
    {
        assert_eq!(failures(&format!("-n 10 {options}"), &script), ["crash 11.............."]);
    }
    let (_, out, _) = run(fuzz("-n 10", &format!("b=$0; {on_board}")).arg("{}"));
    assert!(rows(&out)[0]["reason"].as_str().unwrap().ends_with("crashes with SIGSEGV"), "{out}");
}

#[test]
fn a_stream_may_chatter_skip_a_line_or_quit() {
    let program = env!("CARGO_BIN_EXE_ninefold");
    let answer = format!(
        "echo \"$b\" | '{program}' verify --format jsonl 2>/dev/null | {{ read -r a; echo \"${{a:-invalid}}\"; }}"
    );
    for script in [
        format!("echo Welcome; while read b; do echo thinking; {answer}; echo 'took 3 ms'; done"),
        format!("while read b; do case $b in 11*) ;; *) {answer};; esac; done"),
        format!("read b; {answer}"),
    ] {
        let expected = Vec::from_iter(script.contains("11*").then_some("unreadable-answer 11.............."));
        assert_eq!(failures("--stream --claims unique --patience 3 -n 8", &script), expected, "{script}");
    }
}

#[test]
fn own_words_are_taken_from_says() {
    let script = "read b; case $b in 11*) echo 'ways: none';; *) echo 'ways: 7';; esac";
    let says = r"--says unsolvable=none --says count=ways:.(\d+)";
    let (_, out, err) = run(fuzz(&format!("-n 0 --claims count {says} 11.............. {EASY}"), script));
    assert!(err.contains("1 right") && out.contains("says that it has 7 solutions"), "{out}{err}");
}

#[test]
fn a_program_that_cannot_be_run_or_read_is_an_error() {
    for (command, message) in [
        (ninefold(["fuzz", "--", "./no-such-program"]), "cannot start ./no-such-program"),
        (fuzz("", "echo blah"), "no answer of the program's can be read"),
        (fuzz("", "exit 3"), "exit status 3"),
        (fuzz("--stream --patience 1", &format!("while read b; do :; done; {SHRUG}")), "flush"),
        (fuzz("--stream", SHRUG).arg("{}"), "cannot have {}"),
    ] {
        let (status, out, err) = run(command);
        assert!(status == 2 && out.is_empty() && err.contains(message), "{message}: {err}");
    }
}

#[test]
fn a_flood_is_cut_off() {
    let script = format!("read b; case $b in 11*) while :; do printf %099999d 0; done;; esac; {SHRUG}");
    let (status, out, _) = run(fuzz("-n 3 --patience 60", &script));
    assert!(status == 1 && out.len() < 5000 && out.contains("prints without end"), "{out}");
}

#[test]
fn a_hang_is_ended_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("read b; case $b in 11*) sleep 600 & echo $! >> pids; wait;; esac; {SHRUG}");
    let (_, out, _) = run(fuzz("-n 3 --patience 0.5", &script).current_dir(&folder));
    assert_eq!(rows(&out)[0]["failure"], "hang");
    let pids = std::fs::read_to_string(folder.path().join("pids")).unwrap();
    assert!(pids.lines().count() >= 2 && !pids.lines().any(is_alive), "{pids}");
}

#[test]
fn an_interruption_leaves_no_process_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (script, start) = ("sleep 600 & echo $! > pid; kill -INT $PPID; wait", Instant::now());
    let (status, _, err) = run(fuzz("--patience 600 --save saved", script).current_dir(&folder));
    assert!(status == 130 && err.contains("interrupted") && start.elapsed() < Duration::from_secs(300), "{err}");
    assert!(!is_alive(std::fs::read_to_string(folder.path().join("pid")).unwrap().trim()));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn saved_boards_and_printed_commands_replay_exactly() {
    let folder = tempfile::tempdir().unwrap();
    // Each sort of board crashes in a place of its own.
    let script = format!(
        "read b # it's \x1b\\\ncase $b in '') n=1;; *[!.1-9]*) n=2;; 11??????????????) n=3;; *) {SHRUG}; exit;; esac\n\
         printf 'Error: <&\"\\033[2J]]>\\n    at f (s.js:%s)\\n' $n >&2"
    );
    let command = |options: &str| run(fuzz(options, &script).current_dir(&folder));
    let boards = |out: &str| Vec::from_iter(rows(out).iter().map(|row| row["input"].clone()));
    let (_, first, _) = command("-n 45 --save saved.jsonl --junit report.xml");
    assert_eq!(boards(&first).len(), 3, "{first}");
    assert_eq!(boards(&command("-n 0 saved.jsonl").1), boards(&first));
    assert_eq!(command("saved.jsonl --save saved.jsonl").0, 2);

    let binaries = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    for row in rows(&first) {
        let replay = row["replay"].as_str().unwrap();
        let (status, shown, _) = run(Command::new("sh").args(["-c", replay]).env("PATH", &path));
        assert!(
            status == 1 && shown.contains(row["reason"].as_str().unwrap().split(", it").next().unwrap()),
            "{shown}"
        );
        assert!(shown.contains(replay) && !shown.contains('\x1b'), "{shown}");
    }
    let xml = std::fs::read_to_string(folder.path().join("report.xml")).unwrap();
    assert!(xml.contains(r#"tests="3" failures="3""#) && xml.contains(r"&lt;&amp;&quot;\u{1b}[2J]]&gt;"), "{xml}");
}

#[test]
fn inputs_come_first_and_one_that_cannot_be_given_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let input = format!(
        "{{\"puzzle\":\"{EASY}\",\"diagonals\":true}}\n{{\"puzzle\":\"{EASY}\"}}\n{{\"puzzle\":\"1..4..1..3..4..\"}}"
    );
    let (status, _, err) =
        run(fuzz("-n 1 -", &format!("read b; echo $b >> seen; {SHRUG}")).stdin(input).current_dir(&folder));
    assert!(status == 2 && err.contains("<stdin>:1: not tried: the form line cannot state its diagonals"), "{err}");
    let seen = std::fs::read_to_string(folder.path().join("seen")).unwrap();
    assert!(seen.starts_with(&format!("{EASY}\n1..4..1..3..4..\n")) && seen.lines().count() == 3, "{seen}");
}
