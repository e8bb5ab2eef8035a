//! The `convert` command.

use crate::format::{P, Q, SMALL, SOLVED};
use crate::support::{ninefold, run};

fn convert(arguments: &str, input: &str) -> (i32, String, String) {
    run(ninefold(["convert"].into_iter().chain(arguments.split(' '))).stdin(input))
}

#[test]
fn each_form() {
    let forms = [
        ("line", "1..4..1..3..4..3\n"),
        ("numbers", "1 0 0 4 0 0 1 0 0 3 0 0 4 0 0 3\n"),
        ("grid", "1 . | . 4\n. . | 1 .\n----+----\n. 3 | . .\n4 . | . 3\n"),
        ("marks", "1. 2  | 23 4.\n23 24 | 1. 2\n------+------\n2  3. | 24 12\n4. 12 | 2  3.\n"),
        ("csv", "id,puzzle\n1,1..4..1..3..4..3\n"),
        ("json", "[\n{\"givens\":[[1,0,0,4],[0,0,1,0],[0,3,0,0],[4,0,0,3]]}\n]\n"),
        ("json --cells flat", "[\n{\"givens\":[1,0,0,4,0,0,1,0,0,3,0,0,4,0,0,3]}\n]\n"),
    ];
    for (form, expected) in forms {
        let (status, output, _) = convert(&format!("--to {form}"), SMALL);
        assert_eq!((status, output.as_str()), (0, expected));
    }
    for (form, mark) in [("svg", "<svg"), ("cnf", "p cnf "), ("html", "<html")] {
        let (status, output, _) = convert(&format!("--to {form}"), P);
        assert!(status == 0 && output.contains(mark), "{form}");
    }
}

#[test]
fn other_columns_survive_and_formulas_stay_text() {
    let json = convert("--to json", &format!("name;quiz;answer;by\nfirst;{P};{SOLVED};=1+1\n")).1;
    assert_eq!(convert("--to csv", &json).1, format!("id,puzzle,solution,by\nfirst,{P},{SOLVED},'=1+1\n"));
}

#[test]
fn rules_are_never_dropped_in_silence() {
    let (status, output, errors) = convert("--to line --diagonals", P);
    assert!(status == 2 && output.is_empty() && errors.contains("diagonals; use --to json"), "{errors}");
    let (status, output, errors) = convert("--to line --diagonals --givens-only", P);
    assert!(status == 0 && output.trim() == P, "{errors}");
    let (_, numbers, _) = convert("--to numbers --box 3x2", &".".repeat(36));
    assert!(convert("--to json", &numbers).1.contains(r#""box":[3,2]"#), "{numbers}");
}

#[test]
fn what_was_not_read_goes_into_every_form() {
    let titled = format!("# Anti-king <b>Sudoku</b>\n{P}\n");
    for form in ["line", "numbers", "grid", "marks", "json", "csv", "fpuzzles"] {
        let (status, written, _) = convert(&format!("--to {form} --ignore-unread"), &titled);
        let (_, _, errors) = convert("--to json", &written);
        assert!(status == 0 && errors.contains("not read") && errors.contains("anti-king"), "{form}: {errors}");
    }
    for form in ["svg", "html", "cnf"] {
        let (status, written, _) = convert(&format!("--to {form} --ignore-unread"), &titled);
        assert!(status == 0 && written.to_lowercase().contains("not read: a comment speaks of"), "{form}");
    }
}

#[test]
fn exit_statuses() {
    let (status, output, errors) = convert("--to line", &format!("{P}\n{}\n{Q}\n", &P[1..]));
    assert!(status == 1 && output == format!("{P}\n{Q}\n") && errors.contains("80 cells"), "{errors}");
    assert_eq!(convert("--to line", &P[1..]).0, 2);
    assert_eq!(convert("--to line", "%PDF-1.7").0, 2);
    assert_eq!(convert("--to cnf", &format!("{P}\n{Q}\n")).0, 2);
    assert_eq!(convert("--to html", Q).0, 1);
}

#[test]
fn files_are_whole_or_absent() {
    let folder = tempfile::tempdir().unwrap();
    let within = |arguments: &str, input: &str| run(ninefold(arguments.split(' ')).current_dir(&folder).stdin(input)).0;
    assert_eq!(within("convert --to line -o cut.txt", &format!("[\"{P}\", \"12")), 2);
    assert_eq!(within("convert --to svg -o pictures/", &format!("{P}\n{Q}\n")), 0);
    let names = ["cut.txt", "pictures/0001.svg", "pictures/0002.svg"];
    assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, true, true]);
}
