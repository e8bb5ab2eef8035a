//! Reading the rules of variants.

use crate::format::{P, R, SMALL, SOLVED, check, grid, read, read_with, rows};
use itertools::Itertools;
use ninefold::{Cage, Cell, Constraint, Digits, Puzzle, ReadOptions, Rules};

const CAGES: &str = "aabbcddbcefgheff";

fn small(givens: &str, rules: Rules) -> Puzzle {
    Puzzle::with_rules(givens.parse().unwrap(), rules).unwrap()
}

#[track_caller]
fn all_read_as(puzzle: &Puzzle, texts: impl IntoIterator<Item = String>) {
    for text in texts {
        let reading = read(&text);
        let puzzles = reading.records.iter().map(|record| record.puzzle().ok()).collect_vec();
        assert!(
            puzzles == [Some(puzzle)] && reading.complaints().is_empty(),
            "{text}\n{puzzles:?}\n{}",
            reading.complaints()
        );
    }
}

#[test]
fn jigsaws() {
    let regions = "1112132233423444";
    let rules = Rules::jigsaw(&regions.chars().collect_vec());
    let letters = regions.bytes().map(|label| char::from(label - b'1' + b'A')).collect::<String>();
    let lists = ['1', '2', '3', '4']
        .map(|label| regions.chars().positions(|c| c == label).map(|at| [at / 4, at % 4]).collect_vec());
    all_read_as(
        &small(SMALL, rules.unwrap()),
        [
            format!(r#"{{"givens":"{SMALL}","regions":"{regions}"}}"#),
            format!(r#"{{"puzzle":"{SMALL}","regions":{:?}}}"#, rows(&letters, "", "")),
            format!(r#"{{"givens":"{SMALL}","regions":{lists:?}}}"#),
            format!(r#"{{"board":"{SMALL}","layout":[[{}]]}}"#, rows(regions, "", ",").join("],[")),
            format!("puzzle,regions\n{SMALL},{regions}\n"),
            format!("{SMALL} {regions}"),
            format!("{}\n{}", grid(SMALL, ".", " "), grid(&letters, "", " ")),
            format!("{}{}", grid(regions, "", ""), grid(SMALL, "0", "")),
        ],
    );
}

#[test]
fn killers() {
    let sums = [('a', 3), ('b', 9), ('c', 5), ('d', 5), ('e', 4), ('f', 7), ('g', 3), ('h', 4)];
    let cells =
        |label: char| CAGES.chars().positions(move |c| c == label).map(|at| Cell::new(at as u8 / 4, at as u8 % 4));
    let rules = Rules::classic(4)
        .unwrap()
        .with_constraints(sums.map(|(label, sum)| Cage::new(sum, cells(label))).map(Constraint::Cage))
        .unwrap();
    let listed = |key: &str| {
        sums.map(|(label, sum)| {
            format!(r#"{{"{key}":{sum},"cells":{:?}}}"#, cells(label).map(|cell| cell.to_string()).collect_vec())
        })
        .join(",")
    };
    let (map, empty) = (grid(CAGES, "", " "), ".".repeat(16));
    all_read_as(
        &small(&empty, rules.clone()),
        [
            format!(r#"{{"givens":"{empty}","cages":[{}]}}"#, listed("sum")),
            format!(r#"{{"cages":[{}]}}"#, listed("sum")),
            format!(r#"{{"size":4,"grid":[{}],"killercage":[{}]}}"#, ["[{},{},{},{}]"; 4].join(","), listed("value")),
            format!("{map}\n{}", sums.map(|(label, sum)| format!("{label}={sum}")).join(", ")),
            format!("{}\n{}", grid(CAGES, "", ""), sums.map(|(label, sum)| format!("{label} {sum}\n")).join("")),
            format!("3 . 9 .\n5 5 . .\n. 4 7 3\n4 . . .\n\n{map}"),
            "3 < 9 <\n5 5 < ^\n^ 4 7 3\n4 ^ ^ <\n".into(),
        ],
    );
    let given =
        format!("{}\n{map}\n{}", grid(SMALL, ".", " "), sums.map(|(label, sum)| format!("{label}: {sum}\n")).join(""));
    all_read_as(&small(SMALL, rules), [given]);
}

#[test]
fn diagonals() {
    let with =
        |diagonals: Vec<Constraint>| small(SMALL, Rules::classic(4).unwrap().with_constraints(diagonals).unwrap());
    let json = |rule: &str| format!(r#"{{"givens":"{SMALL}",{rule}}}"#);
    all_read_as(
        &with(vec![Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]),
        [json(r#""diagonals":true"#), json(r#""variant":"Sudoku X""#), format!("puzzle,type\n{SMALL},diagonal")],
    );
    all_read_as(
        &with(vec![Constraint::MainDiagonal {}]),
        [json(r#""diagonals":"main""#), json(r#""diagonal-":true,"diagonal+":false"#)],
    );
    all_read_as(&with(vec![Constraint::AntiDiagonal {}]), [json(r#""diagonals":"anti""#), json(r#""diagonal+":true"#)]);
    all_read_as(
        &with(Vec::new()),
        [json(r#""diagonals":false,"cages":[],"thermos":[],"id":7,"tags":["a"],"level":"hard""#)],
    );
    let lines = read_with(&ReadOptions::new().rule(ninefold::NamedRule::Diagonals), format!("{P}\n{R}\n{P}\n")).records;
    assert!(
        lines.len() == 3
            && lines.iter().all(|record| record.puzzle().unwrap().rules().constraints() == crate::boards::DIAGONALS[0])
    );
}

#[test]
fn pencil_marks() {
    let digit = |c: char| c.to_digit(10).unwrap() as u8;
    let marks = P.chars().zip(SOLVED.chars()).map(|(given, solved)| match given {
        '.' => Digits::only(digit(solved)) | Digits::only(digit(solved) % 9 + 1),
        _ => Digits::only(digit(given)),
    });
    let marks = marks.collect_vec();
    let words = marks.iter().map(|digits| digits.iter().join("")).collect_vec();
    let places = marks
        .iter()
        .map(|digits| (1..=9).map(|d| if digits.contains(d) { d.to_string() } else { ".".into() }).join(""));
    let in_rows = |words: &[String]| words.chunks(9).map(|row| row.join(" ")).join("\n");
    let lists = marks.iter().map(|digits| digits.iter().collect_vec()).collect_vec();
    let texts =
        [in_rows(&words), words.join(","), places.collect(), format!(r#"{{"givens":"{P}","marks":{lists:?}}}"#)];
    all_read_as(
        &small(
            P,
            Rules::classic(9).unwrap().with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap(),
        ),
        texts,
    );
    let mut played = words.clone();
    played[0] = "u9".into();
    let state = grid(&P.replacen('.', "9", 1), ".", "");
    let games = [
        in_rows(&played),
        format!("{P}\n{}", in_rows(&words)),
        format!("{}\n{state}\n{}", grid(P, ".", ""), in_rows(&played).replace('u', "")),
    ];
    all_read_as(&small(P, Rules::classic(9).unwrap()), games);
}

#[test]
fn bad_and_unknown_rules_are_refused() {
    let rules = [
        (r#""regions":"1111122233334444""#, "region 1 has 5 cells"),
        (r#""regions":"111""#, "region map has 3 cells"),
        (r#""box":[2,3]"#, "boxes of 2x3 do not fit"),
        (r#""diagonals":"sideways""#, "expected true, false"),
        (r#""cages":[{"sum":3,"cells":["r1c1","r1c2"]},{"sum":3,"cells":["r1c2"]}]"#, "overlap in r1c2"),
        (r#""cages":[{"sum":3,"cells":["r1c5"]}]"#, "off the 4x4 board"),
        (r#""cages":[{"cells":["r1c1"]}]"#, "has no sum"),
        (r#""cages":[{"sum":-3,"cells":["r1c1"]}]"#, "the sum of a cage"),
        (r#""cages":[{"sum":3,"op":"*","cells":["r1c1"]}]"#, "unknown rule \"op\""),
        (r#""cages":[{"sum":3,"cells":[[1,1],[1,2]]}]"#, "count from 0 or from 1"),
        (r#""marks":[[1],[2]]"#, "marks for 2 cells"),
        (r#""thermos":[["r1c1","r1c2"]]"#, "unknown rule \"thermos\""),
        (r#""anti_knigth":1"#, "unknown rule \"anti_knigth\""),
        (r#""zigzag":true"#, "unknown rule \"zigzag\""),
        (r#""even":"r1c1 r2c2""#, "unknown rule \"even\""),
        (r#""rules":["zigzag"]"#, "unknown rule \"zigzag\""),
        (r#""type":"killer""#, "this is killer Sudoku"),
    ];
    let json =
        rules.map(|(rule, words)| (format!(r#"[{{"givens":"{SMALL}",{rule}}},"{SMALL}"]"#), vec!["!", SMALL], words));
    check(json.into_iter().chain([
        (format!("{}\n{}", grid(SMALL, ".", ""), grid("1111122233334444", "", "")), vec!["!"], "region 1 has 5 cells"),
        (grid(CAGES, "", " "), vec!["!"], "has no sum"),
        ("< 3 4 <\n1 < 2 <\n1 < 2 <\n1 < 2 <".into(), vec!["!"], "points off the board"),
        (format!("puzzle,variant\n{P},classic\n{P},classic\n{P},killer"), vec![P, P, "!"], "this is killer Sudoku"),
        (format!(r#"{{"classic":["{P}"],"jigsaw":["{R}"]}}"#), vec![P, "!"], "this is jigsaw Sudoku"),
        (format!("<s><p data='{P}'><cage sum='3'/></p></s>"), vec!["!"], "a list of cages"),
        (format!("# Sudoku X\n{P}"), vec!["!"], "speaks of X Sudoku"),
        (format!("# 9x9 Sudoku with an X-Wing and diagonal symmetry\n{P}"), vec![P], ""),
        (".".repeat(49), vec!["!"], "needs regions"),
    ]));
}
