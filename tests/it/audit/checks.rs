//! Each kind of finding.

use super::*;
use itertools::Itertools;
use ninefold::{Requirement, Verdict};
use serde_json::json;

#[test]
fn a_clean_set_passes_and_an_empty_one_cannot() {
    let folder = Folder::with(&[("set.txt", &format!("{UNIQUE}\n{HARDER}\n")), ("empty.txt", "")]);
    let (status, out, err) = folder.audit("set.txt");
    assert_eq!((status, out.as_str()), (0, ""));
    assert!(err.ends_with("2 records checked, and nothing is wrong.\n"), "{err}");
    assert_eq!(folder.totals("set.txt")["cross_checked"], 2);
    assert_eq!(folder.audit("empty.txt").0, 2);
}

#[test]
fn every_verdict_but_unique_is_a_finding_and_is_cross_checked_under_a_sample() {
    let folder = Folder::with(&[("set.txt", &format!("{UNIQUE}\n{MULTIPLE}\n{}\n{}\n", &HARDER[1..], unsolvable()))]);
    let findings = folder.findings("set.txt");
    assert_eq!(outline(&findings), ["2 multiple", "3 invalid", "4 unsolvable"]);
    assert!(findings[2]["conflict"].as_array().unwrap().contains(&json!("r1c1")));
    assert_eq!(folder.audit("set.txt").0, 1);
    let totals = folder.totals("set.txt --sample 0");
    assert_eq!(["total", "unique", "cross_checked", "rejected"].map(|key| totals[key].clone()), [4, 1, 2, 3]);
}

#[test]
fn a_wrong_solution_is_told_from_one_of_several() {
    let miswritten = |line: &str| {
        let mut cells = solution(line).cells().to_vec();
        cells.swap(0, 1);
        Grid::from_cells(&cells).unwrap()
    };
    let other = disguised(MULTIPLE, 1).to_string();
    let rows = [
        format!("{UNIQUE},{},23", solution(UNIQUE)),
        format!("{HARDER},{},27", miswritten(HARDER)),
        format!("{MULTIPLE},{},26", solution(MULTIPLE)),
        format!("{other},{},26", miswritten(&other)),
        format!("{},{},24", eased(1), &solution(UNIQUE).to_string()[1..]),
    ];
    let folder = Folder::with(&[("set.csv", &format!("puzzle,solution,clues\n{}\n", rows.join("\n")))]);
    let findings = folder.findings("set.csv");
    let expected =
        "3 wrong_solution,3 wrong_clue_count,4 multiple,5 multiple,5 wrong_solution,5 isomorph,6 wrong_solution";
    assert_eq!(outline(&findings).join(","), expected);
    assert_eq!(findings[0]["cells"], json!(["r1c1", "r1c2"]));
    assert_eq!(findings[1]["message"], "the clue count is 28, not 27");
    assert_eq!([2, 3].map(|at| findings[at]["stated_is_one_of_several"].clone()), [true, false]);
    assert!(findings[4]["cells"].as_array().unwrap().contains(&json!("r1c1")));
    let totals = folder.totals("set.csv");
    assert_eq!(["stated_solutions", "wrong_solutions", "one_of_several"].map(|key| totals[key].clone()), [5, 3, 1]);
}

#[test]
fn repeats_are_found_across_files_and_an_exact_one_is_never_an_isomorph() {
    let copy = disguised(UNIQUE, 1);
    let second = format!("{copy}\n{}\n{copy}\n", UNIQUE.replace('.', "0"));
    let folder = Folder::with(&[("a.txt", &format!("{HARDER}\n{UNIQUE}\n")), ("b.txt", &second)]);
    let expected = "b.txt:1: isomorph: repeats a.txt:2 in disguise\n\
                    b.txt:2: duplicate: repeats a.txt:2\n\
                    b.txt:3: duplicate: repeats line 1\n";
    assert_eq!(folder.audit("a.txt b.txt").1, expected);
    let (_, csv, _) = folder.audit("a.txt b.txt --format csv");
    assert_eq!(csv.lines().nth(3), Some(format!("b.txt,3,,{copy},duplicate,repeats line 1,,b.txt,1").as_str()));
}

#[test]
fn leaks_are_found_in_any_disguise_and_the_other_set_is_not_audited() {
    let train = format!("{MULTIPLE}\n{}\n{HARDER}\n{HARDER}\n", disguised(UNIQUE, 2));
    let folder = Folder::with(&[("test.txt", &format!("{UNIQUE}\n{}\n{HARDER}\n", eased(1))), ("train.txt", &train)]);
    let expected = "test.txt:1: leaked: also stands at train.txt:2 in disguise\n\
                    test.txt:3: leaked: also stands at train.txt:3\n";
    assert_eq!(folder.audit("test.txt --against train.txt").1, expected);
    let (status, out, _) = folder.audit("test.txt --against missing.txt --summary");
    assert_eq!((status, out.as_str()), (2, ""));
}

#[test]
fn rules_are_part_of_what_a_puzzle_is() {
    let cage = r#""cages":[{"sum":5,"cells":["r1c2","r1c3"]}]"#;
    let (one, renamed) = (r#""givens":"1..4..1..3..4..3""#, r#""givens":"4..1..4..3..1..3""#);
    let objects = [
        one.to_owned(),
        format!(r#"{one},"diagonals":true"#),
        format!("{one},{cage}"),
        renamed.to_owned(),
        format!("{renamed},{cage}"),
        format!("{one},{cage}"),
    ];
    let folder = Folder::with(&[("set.jsonl", &objects.iter().map(|keys| format!("{{{keys}}}\n")).join(""))]);
    let repeats =
        folder.findings("set.jsonl").into_iter().filter(|finding| finding["same_as"].is_object()).collect_vec();
    assert_eq!(outline(&repeats), ["4 isomorph", "6 duplicate"]);
    assert_eq!(repeats[1]["rules"]["cages"][0]["sum"], 5);
    let (_, summary, _) = folder.audit("set.jsonl --summary");
    assert!(summary.contains("3 puzzles not classic 9x9") && summary.contains("3 puzzles with cages"), "{summary}");
}

#[test]
fn puzzles_that_differ_in_one_constraint_stay_apart_through_a_shard() {
    let object = |cell: &str| json!({"givens": "1..4..1..3..4..3", "constraints": [{"type": "even", "cell": cell}]});
    let set = [json!({"givens": "1..4..1..3..4..3"}), object("r1c2"), object("r2c2"), object("r1c2")].iter().join("\n");
    let folder = Folder::with(&[("set.jsonl", &set)]);
    folder.audit("set.jsonl --save set.audit");
    let findings = folder.findings("--merge set.audit");
    assert_eq!(outline(&findings), ["4 duplicate"]);
    assert_eq!(findings[0]["rules"]["constraints"], object("r1c2")["constraints"]);
    assert_eq!(folder.totals("--merge set.audit")["statistics"]["boards"], json!({"4x4": 1, "4x4 even": 3}));
}

#[test]
fn what_was_not_checked_is_said_and_fails_nothing() {
    let table = format!("puzzle,solution,guess\n{UNIQUE},{0},{0}\n", solution(UNIQUE));
    let variant = json!({"givens": MULTIPLE, "rules": "Digits rise along each thermometer from its bulb."});
    let folder = Folder::with(&[("set.csv", &table), ("variant.json", &variant.to_string())]);
    let (status, totals, warning) = folder.audit("set.csv --summary --format jsonl");
    assert!(status == 0 && totals.contains(r#""unchecked_columns":["guess"]"#), "{totals}");
    assert_eq!(warning.matches(r#"column "guess" holds"#).count(), 1, "{warning}");
    let findings = folder.findings("variant.json --ignore-unread");
    assert_eq!(outline(&findings), ["1 multiple"]);
    assert!(!findings[0]["unread"].as_array().unwrap().is_empty());
    assert_eq!(folder.totals("variant.json --ignore-unread")["with_unread"], 1);
    let titled = Folder::with(&[("set.txt", &format!("# Anti-king\n{UNIQUE}\n"))]);
    assert!(titled.audit("set.txt --ignore-unread").2.contains("but not under every rule"));
}

#[test]
fn the_needless_clues_are_exactly_those_that_can_go() {
    let can_go = |puzzle: &Puzzle| {
        let stays_unique =
            |&cell: &Cell| matches!(ninefold::verify(&puzzle.with_given(cell, 0).unwrap()), Ok(Verdict::Unique(_)));
        puzzle.givens().filled().map(|(cell, _)| cell).filter(stays_unique).collect_vec()
    };
    let padded = puzzle(&eased(1));
    let thinner = |puzzle: &Puzzle| Some(puzzle.with_given(*can_go(puzzle).first()?, 0).unwrap());
    let minimal = std::iter::successors(Some(padded.clone()), thinner).last().unwrap();
    let findings =
        Folder::with(&[("set.txt", &format!("{minimal}\n{padded}\n"))]).findings("set.txt --require minimal");
    assert_eq!(outline(&findings), ["2 not_minimal"]);
    assert_eq!(findings[0]["cells"], can_go(&padded).iter().map(Cell::to_string).collect::<Value>());
}

#[test]
fn house_rules_name_the_puzzles_that_break_them() {
    let folder = Folder::with(&[("set.txt", &format!("{UNIQUE}\n{HARDER}\n{}\n", solution(UNIQUE)))]);
    let broken =
        |rule: &str| folder.findings(&format!("set.txt --require {rule}")).iter().map(|one| &one["line"]).join(" ");
    let rules =
        ["rotate180", "mirror", "symmetric", "clues=23-28", "clues=24-", "rating=3-4.3", "rating=4.4-", "level=hard"];
    assert_eq!(rules.map(broken), ["1", "1 2", "1", "3", "1", "2 3", "1 3", "3"]);
    let (_, out, _) = folder.audit("set.txt --require rating=-4");
    assert!(out.starts_with("set.txt:2: rating out of range: rates 4.4, but must be at most 4.0\n"), "{out}");
    for bad in ["clues=30-22", "clues", "clues=x", "rating=4.44", "symmetry=spiral", "pretty", "minimal=no"] {
        assert!(bad.parse::<Requirement>().is_err(), "{bad}");
    }
}

#[test]
fn labels_that_the_ratings_contradict_are_shown_and_fail_nothing() {
    let rows = [
        (eased(70), "Easy"),
        (eased(60), "easy"),
        (HARDER.into(), "easy"),
        (UNIQUE.into(), "hard"),
        (eased(75), "evil"),
    ];
    let table = format!("puzzle,difficulty\n{}", rows.iter().map(|(line, label)| format!("{line},{label}\n")).join(""));
    let folder = Folder::with(&[("set.csv", &table)]);
    let statistics = &folder.totals("set.csv --rate")["statistics"];
    assert_eq!((&statistics["ratings"]["4.4"], &statistics["levels"]["hard"]), (&json!(1), &json!(2)));
    let labels = &statistics["labels"];
    assert_eq!(labels[0]["too_hard"], json!({"count": 1, "examples": [{"source": "set.csv", "line": 4, "er": 4.4}]}));
    assert_eq!([0, 1, 2].map(|at| labels[at]["easier_than"].as_str()), [None, None, Some("hard")]);
    let (status, out, _) = folder.audit("set.csv --rate --summary");
    assert_eq!(status, 0);
    assert!(out.contains("out of order: 1 harder than a typical \"hard\": set.csv:4 (4.4)"), "{out}");
}

#[test]
fn statistics_count_clues_symmetries_and_levels() {
    let totals = Folder::with(&[("set.txt", &format!("{UNIQUE}\n{HARDER}\n{MULTIPLE}\n"))]).totals("set.txt");
    let statistics = &totals["statistics"];
    assert_eq!(statistics["clues"], json!({"23": 1, "26": 1, "28": 1}));
    assert_eq!(statistics["symmetries"], json!({"none": 1, "rotate180": 2}));
    assert_eq!(statistics["clue_levels"], json!({"difficult": 1, "evil": 2}));
}
