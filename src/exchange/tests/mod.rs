mod files;

use super::{About, Import, Site, is_link, lz, read, read_object, write_link};
use crate::boards;
use crate::puzzle::{Puzzle, Rules};
use arbitrary::Unstructured;
use proptest::prelude::*;
use serde_json::{Value, json};

fn imported(text: &str) -> Import {
    read(text, false).expect("it is recognised").unwrap()
}

fn refusal(text: &str) -> String {
    read(text, false).expect("it is recognised").unwrap_err()
}

/// The keys of our own JSON, with the givens.
fn stated(puzzle: &Puzzle) -> Value {
    serde_json::from_str(&puzzle.to_json()).unwrap()
}

fn constraints(text: &str) -> Value {
    stated(&imported(text).puzzle)["constraints"].take()
}

/// A 4x4 f-puzzles object with these further keys.
fn fpuzzles(keys: Value) -> Value {
    let mut object = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

fn fpuzzles_link(keys: Value) -> String {
    format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&fpuzzles(keys).to_string()))
}

fn sudokumaker_link(constraints: Value) -> String {
    let mut cells = vec![json!({}); 16];
    (cells[0], cells[1]) = (json!({"value": 1, "given": true}), json!({"value": 2}));
    let top = json!({"formatVersion": "1.5.0", "puzzle": {"cells": cells, "size": 4, "constraints": constraints}});
    format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(&top.to_string()))
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn unpacks_what_the_crate_packs(text in "(\\PC{0,8}|a{0,40}|(ab){0,30}){0,12}") {
        prop_assert_eq!(lz::unpack(&lz_str::compress_to_base64(&text)), Ok(text.clone()));
        prop_assert_eq!(lz::unpack(&lz_str::compress_to_encoded_uri_component(&text)), Ok(text));
    }

    #[test]
    fn a_written_link_reads_back_or_is_refused(bytes in proptest::collection::vec(any::<u8>(), 3000)) {
        let puzzle = boards::variant_board(&mut Unstructured::new(&bytes)).unwrap();
        match write_link(Site::Fpuzzles, &puzzle, &About { title: Some("A title"), ..About::default() }) {
            Ok(link) => {
                let import = imported(&link);
                prop_assert_eq!((import.title.as_deref(), &import.unread[..]), (Some("A title"), &[][..]));
                prop_assert_eq!(&import.prose, &None);
                prop_assert_eq!(import.puzzle.givens(), puzzle.givens());
                prop_assert_eq!(import.puzzle.rules().constraints(), puzzle.rules().constraints());
            }
            Err(why) => prop_assert!(why.starts_with("f-puzzles cannot state"), "{}", why),
        }
    }
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    let bomb = lz_str::compress_to_base64(&"a".repeat(1_100_000));
    assert!(bomb.len() < 4000);
    assert!(refusal(&format!("f-puzzles.com/?load={bomb}")).contains("more than 1 MiB"));
}

#[test]
fn a_link_reads_the_same_however_it_was_passed_on() {
    let link = fpuzzles_link(json!({"antiknight": true, "title": "Sums ~>?ÿ"}));
    let packed = link.split_once("load=").unwrap().1;
    assert!(packed.contains('+') && packed.contains('/'), "{packed}");
    for spelling in [
        link.replace('+', " "),
        link.replace('+', "%2B").replace("https://", "HTTP://www."),
        format!("https://sudokupad.app/fpuzzles{packed}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{packed}"),
        format!("sudokupad.app/fpuz{}", packed.replace('/', "%2F")),
        format!("fpuzzles{packed}"),
    ] {
        assert_eq!(imported(&spelling).puzzle, imported(&link).puzzle, "{spelling}");
    }
    assert!(refusal(&link[..link.len() - 9]).contains("cut short"));
}

#[test]
fn what_cannot_be_read_says_what_to_export() {
    for (text, cause) in [
        ("https://f-puzzles.com/?id=y5abcdef", "on a server"),
        ("https://sudokupad.app/abcdef1234", "on a server"),
        ("https://tinyurl.com/abcdef", "on a server"),
        ("https://sudokupad.app/sclN4IgzgrgJg9g1hEAuEBbAhgSwHYgDQgDGM", "picture"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc", "picture"),
        ("3x3#123456789", "generator"),
        (&sudokumaker_link(json!([{"type": 1000}])), "JavaScript"),
    ] {
        let why = refusal(text);
        assert!(why.contains(cause) && why.contains("export"), "{why}");
    }
}

#[test]
fn ordinary_lines_are_not_taken_for_links() {
    let line = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
    let labelled = ['0', '_', 'x'].map(|blank| format!("3x3:{}", line.replace('.', &blank.to_string())));
    for text in [line, ".A..b.C...1.....", "...", "./puzzles.txt", ".Trash", "12:00", "https://example.com/?load=N4"] {
        assert!(!is_link(text), "{text}");
    }
    assert!(!labelled.iter().any(|text| is_link(text)));
}

#[test]
fn fpuzzles_negatives_spare_the_marked_edges() {
    let keys = json!({
        "nonconsecutive": true, "negative": ["ratio", "xv"],
        "ratio": [{"cells": ["R1C2", "R1C1"], "value": "3"}], "xv": [{"cells": ["R2C1", "R2C2"], "value": "V"}, {"cells": ["R3C1", "R3C2"]}],
    });
    let (dot, mark) = (json!(["r1c1", "r1c2"]), json!(["r2c1", "r2c2"]));
    let wanted = json!([
        {"type": "ratio", "cells": dot, "ratio": 3}, {"type": "xv", "cells": mark, "sum": 5},
        {"type": "no-difference", "difference": 1, "except": [dot]}, {"type": "no-ratio", "ratio": 3, "except": [dot]},
        {"type": "no-xv", "sum": 5, "except": [mark]}, {"type": "no-xv", "sum": 10, "except": [mark]},
    ]);
    assert_eq!(constraints(&fpuzzles_link(keys)), wanted);
}

#[test]
fn fpuzzles_drawings_and_unknown_keys_are_reported() {
    let unread = |keys| imported(&fpuzzles_link(keys)).unread;
    let line = json!([["R1C1", "R1C2"]]);
    assert_eq!(unread(json!({"line": [{"lines": line}]})), ["a drawn line at r1c1"]);
    assert_eq!(unread(json!({"line": [{"lines": line, "fromConstraint": "Renban"}]})), ["a drawn line at r1c1"]);
    assert_eq!(unread(json!({"cage": [{"cells": ["R2C2"], "value": "4"}]})), ["a drawn cage at r2c2"]);
    assert_eq!(unread(json!({"antiqueen": true, "sumdot": []})), ["the key \"antiqueen\""]);
    assert_eq!(unread(json!({"renban": [{"lines": line, "value": "7"}]})), ["the key \"value\" of \"renban\""]);
    assert_eq!(
        unread(json!({"renban": [{"lines": line}], "line": [{"lines": line}], "disabledlogic": ["x"]})),
        [""; 0]
    );
}

#[test]
fn malformed_rules_name_their_place() {
    for (keys, message) in [
        (json!({"thermometer": [{"lines": [["R1C1", "R1C5"]]}]}), "thermometer 1: r1c5 is off the 4x4 board"),
        (json!({"renban": [{"lines": [["R2C2"]]}]}), "the renban line on r2c2: it has 1 cell, but needs 2 to 17"),
        (
            json!({"killercage": [{"cells": ["R1C1"], "value": "<9"}]}),
            "killercage 1: expected a whole number, found \"<9\"",
        ),
        (json!({"sandwichsum": [{"cell": "R2C2", "value": "3"}]}), "sandwichsum 1: r2c2 is not beside a row or column"),
    ] {
        assert_eq!(refusal(&fpuzzles_link(keys)), message);
    }
    assert_eq!(
        refusal(".Shape~4x4.Cage~x~R1C1"),
        "constraint 2, \".Cage~x~R1C1\": expected a whole number, found \"x\""
    );
    assert!(
        refusal(".Shape~4x4.HalfRank~C1~3")
            .ends_with("\"HalfRank\" is not a kind of constraint that ninefold can check")
    );
}

#[test]
fn a_players_digits_count_only_on_resuming() {
    let mut object = fpuzzles(json!({}));
    object["grid"][0] = json!([{"value": 1, "given": true}, {"value": 2}, {}, {}]);
    let givens = |resume| read_object(object.as_object().unwrap(), resume).unwrap().unwrap().puzzle.to_string();
    assert_eq!([givens(false), givens(true)], ["1...............", "12.............."]);
    assert_eq!(imported(&sudokumaker_link(json!([{"type": 0}]))).puzzle.to_string(), "1...............");
}

#[test]
fn sudokumaker_numbers_its_edges_corners_and_frame() {
    let link = sudokumaker_link(json!([
        {"type": 200, "clues": [{"edge": 1, "value": 1}], "negative": [1], "overrideNegativeRatios": false},
        {"type": 201, "clues": [{"edge": 6, "value": 2}], "negative": [2], "overrideNegativeDifferences": true},
        {"type": 303, "clues": [{"corner": 7, "digits": [4]}]},
        {"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]},
        {"type": 502, "clues": [{"outerCell": 17, "value": 6}]},
        {"type": 406, "lines": [[8, 12]], "groups": [10, 20]},
        {"type": 13, "disabled": true},
    ]));
    let (white, black) = (json!(["r1c1", "r1c2"]), json!(["r1c3", "r2c3"]));
    let wanted = json!([
        {"type": "difference", "cells": white, "difference": 1}, {"type": "ratio", "cells": black, "ratio": 2},
        {"type": "no-difference", "difference": 1, "except": [white, black]},
        {"type": "no-ratio", "ratio": 2, "except": [black]},
        {"type": "modular", "cells": ["r3c1", "r4c1"], "modulus": 2},
        {"type": "little-killer", "cells": ["r1c2", "r2c1"], "sum": 5},
        {"type": "x-sum", "cells": ["r2c4", "r2c3", "r2c2", "r2c1"], "sum": 6},
        {"type": "quadruple", "cells": ["r1c2", "r1c3", "r2c2", "r2c3"], "digits": [4]},
    ]);
    assert_eq!(constraints(&link), wanted);
    assert_eq!(stated(&imported(&link).puzzle)["box"], "none");
}

#[test]
fn iss_strings_and_links() {
    let text = ".Shape~4x4\n.~R1C1_2~r1c2_1_3 .Pair~CA~_one%20way~R2C1~R2C2.GreaterThan~R3C2~R3C1~R4C2.XSum~C4~~7";
    let wanted = json!({"givens": "2...............", "constraints": [
        {"type": "odd", "cell": "r1c2"},
        {"type": "greater-than", "cells": ["r3c2", "r3c1"]}, {"type": "greater-than", "cells": ["r3c2", "r4c2"]},
        {"type": "pairs", "cells": ["r2c1", "r2c2"], "allowed": [[1, 2]]},
        {"type": "x-sum", "cells": ["r4c4", "r3c4", "r2c4", "r1c4"], "sum": 7},
    ]});
    assert_eq!(stated(&imported(text).puzzle), wanted);
    let link =
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('%', "%25").replace('~', "%7E"));
    assert_eq!(stated(&imported(&link).puzzle), wanted);
}

#[test]
fn solo_ids() {
    assert_eq!(imported("2x2:1b4b1b3b4b3").puzzle.to_string(), "1..4..1..3..4..3");
    let killer = imported("2x2xk:p,abbba____________,3a7a7a3a5a5a5a5a").puzzle;
    assert!(refusal("2x2:1b4b1b3b4b").contains("cover 15 cells"));
    assert_eq!(killer.rules().summary(), ["2x2 boxes", "the main diagonal", "the anti-diagonal", "8 killer cages"]);
    assert_eq!(stated(&killer)["cages"][1], json!({"sum": 7, "cells": ["r1c3", "r1c4"]}));
}

#[test]
fn both_killer_strings_give_the_same_cages() {
    let pointed = "F<<G<<E<<".repeat(9);
    let number = |cell: u32| ([15, 16, 14][cell as usize % 9 / 3] * 256 + cell / 3).to_string();
    let numbered = format!("3x3::k:{}:", Vec::from_iter((0..81).map(number)).join(":"));
    assert_eq!(imported(&pointed).puzzle, imported(&numbered).puzzle);
    assert_eq!(imported(&pointed).puzzle.rules().cages().count(), 27);
    assert_eq!(imported(&format!("3x3::k:{}", "0:".repeat(81))).puzzle.rules(), &Rules::NINE);
    assert!(refusal(&pointed.replacen("F<", "><", 1)).contains("circle"));
    assert!(refusal(&pointed[1..]).contains("80 characters"));
}

#[test]
fn sudokumaker_has_custom_boards_and_other_digits() {
    let link = |mut puzzle: Value, cells: usize, constraints: Value| {
        let mut cells = vec![json!({}); cells];
        cells[4] = json!({"value": 0, "given": true});
        (puzzle["cells"], puzzle["constraints"]) = (cells.into(), constraints);
        let top = json!({"formatVersion": "1.5.0", "puzzle": puzzle});
        format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(&top.to_string()))
    };
    let custom = json!({"type": "custom", "width": 3, "height": 2, "minDigit": 0});
    let elements = json!([{"type": 1, "regions": [0, 0, -1, -1, -1, 0]}, {"type": 200, "clues": [{"edge": 5}]}]);
    let expected = json!({
        "givens": "....0.", "dimensions": [2, 3], "digit_range": [0, 9], "houses": "none",
        "constraints": [
            {"type": "distinct", "cells": ["r1c1", "r1c2", "r2c3"]},
            {"type": "difference", "cells": ["r1c3", "r2c3"], "difference": 1},
        ],
    });
    assert_eq!(stated(&imported(&link(custom.clone(), 6, elements)).puzzle), expected);
    assert!(refusal(&link(custom.clone(), 6, json!([{"type": 501, "clues": []}]))).contains("only on a Sudoku"));
    assert!(refusal(&link(custom, 7, json!([]))).contains("7 cells do not make a board of 2 rows"));
    let from_zero = imported(&link(json!({"minDigit": 0, "maxDigit": 3}), 16, json!([]))).puzzle;
    assert_eq!(from_zero.rules().summary(), ["4x4 with the digits 0 to 3", "no boxes"]);
    assert!(refusal(&link(json!({"minDigit": 0}), 16, json!([]))).contains("no maxDigit"));
}
