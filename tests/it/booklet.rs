//! Books: sections, grades and the measures of a page.

use crate::support::{ninefold, puzzle, run};
use itertools::Itertools;
use ninefold::internal::{Gutter, Trim};
use ninefold::{Arrangement, Booklet, Cage, Cell, Constraint, Grid, Puzzle, Rules};

/// Rated 3.0, which is hard, and 1.0.
const HARD: &str = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
const EASY: &str = ".39574182541829376782613954198467523365982417427135869956748231813296745274351698";

const CLASSIC_RULES: &str = "Fill the grid so that every row, column and 3x3 box holds the digits 1 to 9.";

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
            .replace(CLASSIC_RULES, "RULES")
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
        "T|Gentle|No. 1|2|Tough|No. 2–4|3|&lt;i&gt;|No. 5|5|Ungraded|No. 6|6|Solutions|No. 1–6|7",
        "Gentle|T|How to play|RULES|1. b|Gentle|solution p. 7|2",
        "Tough|T|2. a|Tough|solution p. 7|3. d|Tough|solution p. 7|3",
        "T|Tough|4. f|Tough|solution p. 7|4",
        "&lt;i&gt;|T|5. e|&lt;i&gt;|solution p. 7|5",
        "Ungraded|T|6. c|solution p. 7|6",
        "Solutions|T|1. b|p. 2|2. a|p. 3|3. d|p. 3|4. f|p. 4|5. e|p. 5|6. c|p. 6|7",
    ];
    assert_eq!((status, pages(&html)), (0, expected.map(String::from).to_vec()));
    assert!(html.contains("@page{size:152.40mm 228.60mm;margin:0}"));
    // Half an inch of margin is 36 points, and on odd pages the gutter adds 18.
    let margins = html.split("<hr style=\"left:").skip(6).map(|rule| rule.split_once("pt").unwrap().0);
    assert_eq!(margins.collect_vec(), ["36.0", "54.0", "36.0", "54.0", "36.0", "54.0"]);
}

#[test]
fn grades_come_from_a_named_column_or_from_the_rating() {
    let table = format!("puzzle,shelf\n{HARD},north\n{EASY},east\n");
    let contents = |options: &str| pages(&book(options, &table).1).remove(0);
    assert_eq!(contents("--sections"), "Sudoku|Easy|No. 1|2|Hard|No. 2|3|Solutions|No. 1–2|4");
    assert_eq!(contents("--sections --grade-column Shelf"), "Sudoku|North|No. 1|2|East|No. 2|3|Solutions|No. 1–2|4");
    assert_eq!(contents("--rate"), "Sudoku|Puzzles|How to play|RULES|1|Hard|solution p. 2|2|Easy|solution p. 2|1");
    let (status, html, error) = book("--grade-column level", &table);
    assert!(status == 2 && html.is_empty() && error.contains("column named \"level\""), "{error}");
    assert_eq!(run(ninefold(["convert", "--to", "line", "--trim", "a5", HARD])).0, 2);
}

#[test]
fn each_kind_starts_a_page_with_its_rules_or_has_them_under_it() {
    const KNIGHTS: &str = "Cells that are a chess knight's move apart cannot hold the same digit.";
    let rules = Rules::classic(9).unwrap().with_constraints([Constraint::AntiKnight {}]).unwrap();
    let fill = |mut booklet: Booklet| {
        booklet.add("", &Puzzle::with_rules(HARD.parse().unwrap(), rules.clone()).unwrap(), Err("?"));
        booklet.add("", &puzzle(HARD), Err("?"));
        pages(&booklet.html())
    };
    let apart = fill(Booklet::new(""));
    assert_eq!(apart[0], format!("Puzzles|How to play|RULES|{KNIGHTS}|1|solution p. 3|1"));
    assert_eq!(apart[1], "Puzzles|How to play|RULES|2|solution p. 3|2");
    let together = fill(Booklet::new("").per_page(2));
    assert_eq!(together[0], format!("Puzzles|1|solution p. 2|RULES|{KNIGHTS}|2|solution p. 2|RULES|1"));
}

/// Small puzzles of three kinds, as lines of JSON.
fn mixed() -> String {
    let cage = r#", "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]"#;
    let regions = r#", "regions": "1112312233423444""#;
    let kinds = [(cage, "hard"), ("", "hard"), (cage, "easy"), (regions, "easy"), ("", "easy")];
    kinds.map(|(rules, level)| format!(r#"{{"givens": ".234341221434321", "level": "{level}"{rules}}}"#)).join("\n")
}

#[test]
fn sections_go_by_kind_and_grade_in_the_order_given() {
    let contents = |options: &str| {
        let page = pages(&book(options, &mixed()).1).remove(0);
        page.split('|').skip(1).step_by(3).join(", ").replace("4x4 ", "").replace(" –", "")
    };
    assert_eq!(contents("--sections-by kind"), "Killer Sudoku, Sudoku, Jigsaw Sudoku, Solutions");
    assert_eq!(
        contents("--sections-by kind,grade --order 4x4-jigsaw,4X4,hard"),
        "Jigsaw Sudoku Easy, Sudoku Hard, Sudoku Easy, Killer Sudoku Hard, Killer Sudoku Easy, Solutions"
    );
    assert_eq!(contents("--sections --order hard"), "Hard, Easy, Solutions");
    let (status, html, error) = book("--sections-by kind --order thermo", &mixed());
    assert!(status == 2 && html.is_empty() && error.contains("go by: 4x4 Killer Sudoku, 4x4 Sudoku,"), "{error}");
}

#[test]
fn a_puzzle_whose_rules_cannot_be_printed_is_named() {
    let choices = |count: u8| {
        let choice = |at: u8| {
            let cell = Cell::new(at / 4, at % 4);
            Constraint::Or { of: vec![Constraint::Odd { cell }, Constraint::Even { cell }] }
        };
        let rules = Rules::classic(4).unwrap().with_constraints((0..count).map(choice)).unwrap();
        book("", &Puzzle::with_rules(".234341221434321".parse().unwrap(), rules).unwrap().to_json())
    };
    let (status, _, error) = choices(13);
    assert!(choices(12).0 == 0 && status == 1 && error.contains("more than a page can state"), "{error}");
}

/// The values of an attribute, wherever it stands.
fn values<'a>(markup: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    markup.split(name).skip(1).map(|rest| rest.split('"').nth(1).unwrap())
}

#[test]
fn type_is_7_points_and_lines_three_quarters_of_one_in_black() {
    let cage = Constraint::Cage(Cage::new(12, [Cell::new(0, 1), Cell::new(0, 2)]));
    let killer =
        Puzzle::with_rules(HARD.parse().unwrap(), Rules::classic(9).unwrap().with_constraints([cage]).unwrap());
    let samurai = Puzzle::with_rules(Grid::blank(&Arrangement::Samurai.geometry()), Arrangement::Samurai.rules());
    for trim in ["6x9in", "a5", "a4", "5x8in"] {
        let mut booklet = Booklet::new("").trim(trim.parse().unwrap()).gutter("0.375in".parse().unwrap());
        for puzzle in [&killer, &killer, &Ok(puzzle(HARD)), &samurai, &killer].map(|it| it.as_ref().unwrap()) {
            let full = Grid::from_line(&puzzle.geometry(), &"8".repeat(puzzle.geometry().cell_count())).unwrap();
            booklet.add("", puzzle, Ok(&full));
        }
        let html = booklet.html();
        assert_eq!(html.matches("<figure").count(), 10);
        for figure in html.split("<figure").skip(1).map(|rest| rest.split("</figure>").next().unwrap()) {
            let least = |name| values(figure, name).map(|it| it.parse::<f64>().unwrap()).fold(f64::MAX, f64::min);
            let unit = least("data-cell=") / 100.0;
            assert!(least("font-size=") * unit >= 7.0 && least("stroke-width=") * unit >= 0.75, "{trim}: {figure}");
            assert!(values(figure, "stroke=").all(|colour| colour == "#000"));
            assert!(values(figure, "fill=").all(|colour| ["#000", "#fff", "none"].contains(&colour)));
        }
    }
}

#[cfg(feature = "pdf")]
mod pdf {
    use super::*;

    fn titled(title: &str) -> Result<Vec<u8>, String> {
        let mut booklet = Booklet::new(title);
        booklet.add("", &puzzle(HARD), Err("?"));
        booklet.pdf().map_err(|error| error.to_string())
    }

    #[test]
    fn the_command_writes_the_pages_of_the_html_with_both_fonts() {
        let options = "--sections-by kind --trim 6x9in";
        let command = ninefold(["convert", "--to", "pdf"]).args(options.split(' ')).stdin(mixed());
        let pdf = String::from_utf8_lossy(&command.output().unwrap().stdout).into_owned();
        assert!(pdf.starts_with("%PDF-"));
        assert_eq!(pdf.matches("/MediaBox[0 0 432 648]").count(), pages(&book(options, &mixed()).1).len());
        assert_eq!(pdf.matches("/FontFile2").count(), 2);
    }

    #[test]
    fn a_puzzle_that_is_not_unique_leaves_no_pdf() {
        let (status, out, err) =
            run(ninefold(["convert", "--to", "pdf"]).stdin(format!("{HARD}\n{}\n", &".".repeat(81))));
        assert!(status == 1 && out.is_empty(), "{err}");
        assert!(
            err.contains("<stdin>:2: the puzzle is not fit to print") && err.contains("no PDF is written"),
            "{err}"
        );
    }

    #[test]
    fn text_that_the_font_cannot_set_is_refused_with_the_cause() {
        assert!(titled("Rätsel № 5 – Судоку, Σουντόκου (a\\b) ★\u{fe0f}\n2").is_ok());
        let causes = [
            ("数独", "U+6570 is not in its font"),
            ("סודוקו", "right to left"),
            ("ຊູໂດກຸ", "shaped"),
            ("q\u{301}", "mark"),
        ];
        for (title, cause) in causes {
            assert!(titled(title).unwrap_err().contains(cause), "{title}");
        }
        assert_eq!(titled("Same"), titled("Same"));
    }

    #[test]
    fn type_that_would_be_too_small_is_refused_unless_the_count_was_chosen() {
        let rules = Arrangement::Shogun.rules();
        let givens = Grid::from_line(&rules.geometry(), &"1".repeat(rules.geometry().cell_count())).unwrap();
        let print = |mut booklet: Booklet| {
            booklet.add("", &Puzzle::with_rules(givens.clone(), rules.clone()).unwrap(), Err("?"));
            booklet.pdf()
        };
        let small = || Booklet::new("").trim("6x9in".parse().unwrap());
        assert!(print(small()).unwrap_err().to_string().starts_with("puzzle 1 would have type of 5.1 pt"));
        assert!(print(small().per_page(1)).is_ok() && print(Booklet::new("").trim("letter".parse().unwrap())).is_ok());
    }
}

#[test]
fn ids_can_be_left_out_and_sections_by_grade_need_grades() {
    let table = format!("id,puzzle,level\nsudoku-3fa9c2d1-1,{HARD},hard\n");
    assert!(book("--sections-by level", &table).1.contains("1. sudoku-3fa9c2d1-1"));
    let (status, html, _) = book("--no-ids", &table);
    assert!(status == 0 && !html.contains("3fa9c2d1"));
    assert_eq!(book("--no-grades --sections-by kind,grade", &table).0, 2);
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
