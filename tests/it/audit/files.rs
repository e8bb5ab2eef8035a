//! `--keep`, `--reject`, `--save` and `--merge`.

use super::*;

#[test]
fn keep_and_reject_hold_every_record_as_it_was_written() {
    let zeros = UNIQUE.replace('.', "0");
    let [header, first, short, second, again] = [
        "id,puzzle,note\r\n".to_owned(),
        format!("a,{zeros},\"one, two\"\r\n"),
        format!("b,{},short\r\n", &HARDER[1..]),
        format!("c,{HARDER},\r\n"),
        format!("d,{UNIQUE},again\r\n"),
    ];
    let folder = Folder::with(&[("set.csv", &format!("{header}{first}{short}{second}{again}"))]);
    assert_eq!(folder.audit("set.csv --keep good.csv --reject bad.csv").0, 1);
    assert_eq!(folder.read("good.csv"), format!("{header}{first}{second}"));
    assert_eq!(folder.read("bad.csv"), format!("{header}{short}{again}"));
    assert_eq!(folder.audit("good.csv --reject none.csv").0, 0);
    assert_eq!(folder.read("none.csv"), header);
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let set = format!("{UNIQUE}\n{UNIQUE}\n");
    let folder = Folder::with(&[("other.txt", HARDER), ("set.txt", &set)]);
    let runs = [
        "--keep ./set.txt",
        "--report set.txt",
        "--against other.txt --reject other.txt",
        "--keep x --reject ./x",
        "--keep -",
        "--keep folder/",
    ];
    for options in runs {
        assert_eq!(folder.audit(&format!("set.txt {options}")).0, 2, "{options}");
        assert_eq!(folder.names(), ["other.txt", "set.txt"]);
        assert_eq!((folder.read("set.txt"), folder.read("other.txt")), (set.clone(), HARDER.into()));
    }
}

#[test]
fn a_failed_run_writes_nothing_but_still_lists_its_findings() {
    let folder = Folder::with(&[("good.txt", "old"), ("set.txt", &format!("{UNIQUE}\n{MULTIPLE}\n"))]);
    let (status, out, err) = folder.audit("missing.txt set.txt --keep good.txt --reject bad.txt --report report.html");
    assert_eq!((status, folder.names().len(), folder.read("good.txt").as_str()), (2, 2, "old"));
    assert!(out.starts_with("set.txt:2: multiple") && err.contains("no file was written"), "{out}{err}");
}

#[test]
fn merged_shards_give_the_audit_of_the_whole() {
    let (first, second) =
        (format!("{UNIQUE}\n{MULTIPLE}\n"), format!("{HARDER}\n{}\n{UNIQUE}\n", disguised(MULTIPLE, 3)));
    let folder = Folder::with(&[("a.txt", &first), ("b.txt", &second), ("other.txt", HARDER)]);
    folder.audit("a.txt --rate --save a.audit");
    folder.audit("b.txt --rate --save b.audit");
    let (merged, whole) = ("--against other.txt --merge a.audit b.audit", "a.txt b.txt --rate --against other.txt");
    assert_eq!(
        outline(&folder.findings(merged)),
        ["2 multiple", "1 leaked", "2 multiple", "2 isomorph", "3 duplicate"]
    );
    assert_eq!((folder.findings(merged), folder.totals(merged)), (folder.findings(whole), folder.totals(whole)));
    let (status, _, err) = folder.audit("--merge a.audit b.audit ./a.audit");
    assert_eq!((status, err.as_str()), (2, "error: ./a.audit: this shard was already merged, as a.audit\n"));
    let (status, _, err) = folder.audit("--merge a.txt");
    assert_eq!((status, err.as_str()), (2, "error: a.txt: this is not a partial audit\n"));
}

#[test]
fn a_rule_that_only_some_shards_were_held_to_is_pointed_out() {
    let folder = Folder::with(&[("a.txt", UNIQUE), ("b.txt", HARDER)]);
    folder.audit("a.txt --require clues=-25 --save a.audit");
    folder.audit("b.txt --save b.audit");
    let caveat = "1 record from shards without the rule \"clue count at most 25\": not checked for it.";
    assert!(folder.audit("--summary --merge a.audit b.audit").1.contains(caveat));
    assert!(!folder.audit("--summary --merge a.audit").1.contains("not checked"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::with(&[("master.txt", "old"), ("set.txt", UNIQUE)]);
    let master = folder.path().join("master.txt");
    let mut permissions = master.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(master, permissions).unwrap();
    assert_eq!((folder.audit("set.txt --keep master.txt").0, folder.read("master.txt").as_str()), (2, "old"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_behind_standard_output_is_neither_read_nor_replaced() {
    let folder = Folder::with(&[("log.txt", HARDER), ("set.txt", UNIQUE)]);
    for arguments in ["canon .", "solve log.txt", "audit set.txt --keep /dev/stdout", "audit set.txt --keep log.txt"] {
        let log = std::fs::File::options().append(true).open(folder.path().join("log.txt")).unwrap();
        let ended = folder.command(arguments).stdout(log).output().unwrap();
        assert_eq!((ended.status.code(), folder.read("log.txt").as_str()), (Some(2), HARDER), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_half_file() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    let folder = Folder::with(&[("good.txt", "old")]);
    let mut command = folder.command("audit --keep good.txt");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(format!("{UNIQUE}\n").repeat(100).as_bytes()).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    let was_handled = child.wait().unwrap().code() == Some(130);
    assert_eq!(folder.read("good.txt"), "old");
    // Where the tests run with a signal ignored there is no handler, and the hidden draft stays.
    assert!(!was_handled || folder.names() == ["good.txt"]);
}
