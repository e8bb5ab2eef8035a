//! Books: sections, grades and the measures of a page.

use crate::support::{ninefold, puzzle, run};
use itertools::Itertools;
use ninefold::internal::{Gutter, Trim};
use ninefold::{Booklet, Constraint, Puzzle, Rules};

/// Rated 3.0, which is hard, and 1.0.
const HARD: &str = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
const EASY: &str = ".39574182541829376782613954198467523365982417427135869956748231813296745274351698";

fn book(options: &str, table: &str) -> (i32, String, String) {
    run(ninefold(["convert", "--to", "html"]).args(options.split_whitespace()).stdin(table.to_owned()))
}

/// The words on each page, without its boards.
fn pages(html: &str) -> Vec<String> {
    let words = |page: &str| {
        let outside_boards = page.split("<svg").map(|part| part.rsplit("</svg>").next().unwrap()).join("");
        outside_boards
            .split('<')
            .filter_map(|tag| Some(tag.split_once('>')?.1.trim()))
            .filter(|text| !text.is_empty())
            .join("|")
    };
    html.split("<section").skip(1).map(words).collect()
}

#[test]
fn a_graded_table_becomes_a_book_with_a_section_for_each_grade() {
    let rows = [("a", "Tough"), ("b", "gentle"), ("c", ""), ("d", "tough"), ("e", "<i>"), ("f", "tough")];
    let table =
        format!("id,puzzle,grade\n{}", rows.iter().map(|(id, grade)| format!("{id},{HARD},{grade}\n")).join(""));
    let (status, html, _) = book("--sections --trim 6x9in --gutter 0.25in --title T", &table);
    let expected = [
        "T|gentle|No. 1|2|Tough|No. 2–4|3|&lt;i&gt;|No. 5|5|Ungraded|No. 6|6|Solutions|No. 1–6|7",
        "gentle|T|1. b|gentle|solution p. 7|2",
        "Tough|T|2. a|Tough|solution p. 7|3. d|tough|solution p. 7|3",
        "T|Tough|4. f|tough|solution p. 7|4",
        "&lt;i&gt;|T|5. e|&lt;i&gt;|solution p. 7|5",
        "Ungraded|T|6. c|solution p. 7|6",
        "Solutions|T|1. b|p. 2|2. a|p. 3|3. d|p. 3|4. f|p. 4|5. e|p. 5|6. c|p. 6|7",
    ];
    assert_eq!((status, pages(&html)), (0, expected.map(String::from).to_vec()));
    assert!(html.contains("@page{size:152.40mm 228.60mm;margin:0}") && html.contains("--gutter:6.35mm"));
}

#[test]
fn grades_come_from_a_named_column_or_from_the_rating() {
    let table = format!("puzzle,shelf\n{HARD},north\n{EASY},east\n");
    let contents = |options: &str| pages(&book(options, &table).1).remove(0);
    assert_eq!(contents("--sections"), "Sudoku|easy|No. 1|2|hard|No. 2|3|Solutions|No. 1–2|4");
    assert_eq!(contents("--sections --grade-column Shelf"), "Sudoku|north|No. 1|2|east|No. 2|3|Solutions|No. 1–2|4");
    assert_eq!(contents("--rate"), "Sudoku|Puzzles|1|hard|solution p. 2|2|easy|solution p. 2|1");
    let (status, html, error) = book("--grade-column level", &table);
    assert!(status == 2 && html.is_empty() && error.contains("column named \"level\""), "{error}");
    assert_eq!(run(ninefold(["convert", "--to", "line", "--trim", "a5", HARD])).0, 2);
}

#[test]
fn a_variant_has_its_rules_under_it() {
    let rules = Rules::classic(9).unwrap().with_constraints([Constraint::AntiKnight {}]).unwrap();
    let mut booklet = Booklet::new("");
    booklet.add("", &Puzzle::with_rules(HARD.parse().unwrap(), rules).unwrap(), Err("?"));
    booklet.add("", &puzzle(HARD), Err("?"));
    assert_eq!(pages(&booklet.html())[0], "Puzzles|1|solution p. 2|Rules: 3x3 boxes; anti-knight.|2|solution p. 2|1");
}

#[test]
fn measures_parse_with_their_units() {
    let trim = |text: &str| text.parse::<Trim>();
    assert!(
        [trim("6x9"), trim("6\" × 9\""), trim("6in X 9")].iter().all(|same| *same == trim("6x9in") && same.is_ok())
    );
    assert_eq!(trim("A5").unwrap(), trim("148x210mm").unwrap());
    assert!(["6x9mm", "148x210", "6", "nanxnan", "-6x9", "a9"].iter().all(|bad| trim(bad).is_err()));
    assert_eq!("1cm".parse::<Gutter>().unwrap(), "10 mm".parse().unwrap());
    assert!(["10", "2in", "-1mm", "mm"].iter().all(|bad| bad.parse::<Gutter>().is_err()));
}
