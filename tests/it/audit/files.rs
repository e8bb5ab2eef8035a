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
    let runs =
        ["--keep ./set.txt", "--report set.txt", "--against other.txt --reject other.txt", "--keep x --reject x"];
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
    let (status, _, err) = folder.audit("--merge a.txt");
    assert_eq!((status, err.as_str()), (2, "error: a.txt: this is not a partial audit\n"));
}
