use super::{MULTIPLE, UNIQUE, UNSOLVABLE};
use crate::support::{ninefold, run};
use std::fs;
use std::path::Path;

fn run_in(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let (status, out, error) = run(ninefold(args.iter().copied()).current_dir(folder));
    (status, out.replace('\\', "/"), error)
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn one_puzzle_is_proven_in_the_folder_itself() {
    let home = tempfile::tempdir().unwrap();
    let (status, out, _) = run_in(home.path(), &["prove", UNIQUE, "-o", "out"]);
    assert_eq!((status, out.as_str()), (0, "<argument>:1: unique, proven in out\n"));
    assert_eq!(names(&home.path().join("out")), ["certificate.json", "formula.cnf", "proof.lrat"]);
    let (status, out, error) = run_in(home.path(), &["check-proof", "out"]);
    assert_eq!((status, out), (0, format!("out: valid: unique {UNIQUE}\n")));
    assert_eq!(error, "1 certificate: 1 valid, 0 rejected\n");
}

#[test]
fn a_set_has_a_subfolder_for_each_puzzle_and_each_is_judged_alone() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    fs::write(home.path().join("set.txt"), [UNIQUE, MULTIPLE, &UNIQUE[1..], UNSOLVABLE, UNIQUE].join("\n")).unwrap();
    let (status, lines, _) = run_in(home.path(), &["prove", "set.txt", "-o", "out"]);
    assert_eq!(status, 1);
    assert!(lines.contains("set.txt:3: invalid: ") && lines.contains("set.txt:4: unsolvable, proven in out/000004\n"));
    assert_eq!(names(&out), ["000001", "000002", "000004", "000005"]);
    assert_eq!(run_in(home.path(), &["check-proof", "out"]).0, 0);

    fs::write(out.join("000001/proof.lrat"), "").unwrap();
    fs::remove_file(out.join("000004/certificate.json")).unwrap();
    let (status, lines, _) = run_in(home.path(), &["check-proof", "out"]);
    let expected = format!(
        "out/000001: rejected: the proof ends before the empty clause\nout/000002: valid: multiple {MULTIPLE}\n\
         out/000004: rejected: certificate.json is missing\nout/000005: valid: unique {UNIQUE}\n"
    );
    assert_eq!((status, lines), (1, expected));
    let (_, summary, _) = run_in(home.path(), &["check-proof", "out", "--summary", "--format", "jsonl"]);
    assert_eq!(summary, "{\"total\":4,\"valid\":2,\"rejected\":2,\"unreadable\":0}\n");
}

#[test]
fn no_certificate_of_an_earlier_run_is_left() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    run_in(home.path(), &["prove", MULTIPLE, MULTIPLE, MULTIPLE, "-o", "out"]);
    fs::write(out.join("000003/notes.txt"), "mine").unwrap();
    run_in(home.path(), &["prove", MULTIPLE, "-o", "out"]);
    assert_eq!(names(&out), ["000003", "certificate.json"]);
    assert_eq!(names(&out.join("000003")), ["notes.txt"]);
    run_in(home.path(), &["prove", MULTIPLE, MULTIPLE, "-o", "out"]);
    assert_eq!(names(&out), ["000001", "000002", "000003"]);
}

#[test]
fn a_job_that_cannot_be_done_has_status_2() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("formula.cnf"), UNIQUE).unwrap();
    fs::create_dir(home.path().join("empty")).unwrap();
    for (args, reason) in [
        (&["check-proof", "empty"][..], "no certificate found"),
        (&["check-proof", "missing"], "missing"),
        (&["prove", UNIQUE, "-o", "formula.cnf"], "cannot write"),
        (&["prove", "formula.cnf", "-o", "."], "could overwrite"),
        (&["prove", MULTIPLE, "-o", "."], "not part of a certificate"),
        (&["decode", UNIQUE, "--model", "formula.cnf"], "line 1: expected"),
        (&["decode", "--model", "-"], "both come from standard input"),
    ] {
        let (status, _, error) = run_in(home.path(), args);
        assert!(status == 2 && error.contains(reason), "{args:?}: {status} {error}");
    }
}

#[test]
fn decode_prints_only_a_checked_grid() {
    let decode = |line, model: &str| run(ninefold(["decode", line, "--model", "-"]).stdin(model.to_owned()));
    let model = "SAT\n1 6 11 16 19 24 25 30 34 39 44 45 52 53 58 63 0\n";
    assert_eq!(decode("1..4..1..3..4..3", model), (0, "1234341223414123\n".into(), String::new()));
    let (status, out, error) = decode("2...............", model);
    assert!(status == 1 && out.is_empty() && error.contains("r1c1 holds 1, not the given 2"), "{error}");
    assert_eq!(decode("11..............", "s UNSATISFIABLE\n").0, 1);
}

#[test]
fn every_rule_of_a_valid_certificate_is_proven_and_shown() {
    let home = tempfile::tempdir().unwrap();
    run_in(home.path(), &["prove", "................", "--diagonals", "-o", "out"]);
    for (format, rules) in [("text", r#""diagonals":true"#), ("jsonl", r#""diagonals":true"#), ("csv", "diagonals")] {
        let (status, out, _) = run_in(home.path(), &["check-proof", "out", "--format", format]);
        assert!(status == 0 && out.contains(rules), "{out}");
    }
    let manifest = home.path().join("out/certificate.json");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace("diagonals", "twist")).unwrap();
    let (status, out, _) = run_in(home.path(), &["check-proof", "out"]);
    assert!(status == 1 && out.contains("unknown field `twist`"), "{out}");
}

#[test]
fn what_was_not_read_stays_with_the_certificate() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("fog.json"), r#"{"givens": "1..4..1..3..4..3", "fog": ["r1c1"]}"#).unwrap();
    let (status, out, error) = run_in(home.path(), &["prove", "fog.json", "--ignore-unread", "-o", "out"]);
    assert!(status == 0 && out.contains("unread"), "{out}{error}");
    for (format, note) in [("text", "holds for the rules as read"), ("jsonl", r#""unread":["#), ("csv", ",unread")] {
        let (status, out, _) = run_in(home.path(), &["check-proof", "out", "--format", format]);
        assert!(status == 0 && out.contains(note) && out.contains("fog"), "{out}");
    }
}
