//! Files as other programs write them, links as people pass them on, and the links that we write.

use super::{constraints, fpuzzles, fpuzzles_link, imported, refusal, stated, sudokumaker_link};
use crate::exchange::draft::Read;
use crate::exchange::{About, Import, find_link, holds_puzzle, lz, read, read_object};
use crate::exchange::{Site, read_saved, saving_program, write_link};
use crate::puzzle::{Grid, Puzzle};
use crate::verify::{Verdict, verify};
use serde_json::{Value, json};

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/wrong-answers/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn opened(text: &str, resume: bool) -> Read<Import> {
    if saving_program(text).is_some() {
        let [saved] = read_saved(text, resume).try_into().unwrap();
        saved.import
    } else if let Ok(Value::Object(object)) = serde_json::from_str(text) {
        read_object(&object, resume).unwrap()
    } else {
        read(find_link(text).unwrap(), resume).unwrap()
    }
}

#[test]
fn the_samples_get_their_verdicts_with_nothing_unread() {
    for name in [
        "fpuzzles-classic-with-chatter.json",
        "fpuzzles-fog-triggers.json",
        "fpuzzles-link-on-other-host.txt",
        "fpuzzles-message-cage.json",
        "ksudoku-save.ksudoku",
        "libresudoku-backup.json",
        "solo-save.sav",
        "sudokumaker-branching-region-sum.txt",
        "sudokumaker-branching-renban.txt",
        "sudokumaker-centre-marks.txt",
        "sudokumaker-idle-elements.txt",
        "sudokumaker-nonconsecutive-with-dots.txt",
        "sudokumaker-old-top-key.txt",
        "sudokumaker-version-1-blank-clue.txt",
        "sumocue.jigsaw",
    ] {
        let import = opened(&sample(name), name.contains("centre-marks")).unwrap();
        assert_eq!(import.unread, [""; 0], "{name}");
        match verify(&import.puzzle).unwrap() {
            Verdict::Unique(grid) if !name.contains("renban") => {
                assert!(import.solution.is_none_or(|stated| stated == grid.to_string()), "{name}");
            }
            Verdict::Multiple(..) if name.contains("renban") => {}
            other => panic!("{name}: {other:?}"),
        }
    }
}

#[test]
fn metadata_is_read_from_keys_and_cages() {
    let cage = |text: &str| json!({"cells": ["R1C1"], "value": text});
    let import = imported(&fpuzzles_link(json!({
        "ruleset": "First.", "metadata": {"rules": ["Third."], "author": "A", "norowcol": true, "msgcorrect": "Yes"},
        "cage": [cage("title: T"), cage("rules: Second."), cage("antiking: true"), cage("solution: 1234341221434321")],
        "killercage": [cage("msgcorrect: Well done")], "instructions": "Fourth.",
        "triggereffect": [{"effect": {"type": "other"}}],
    })));
    assert_eq!(import.prose.unwrap(), "First.\nSecond.\nThird.\nFourth.");
    assert_eq!([import.title, import.author, import.solution].map(Option::unwrap), ["T", "A", "1234341221434321"]);
    assert_eq!(import.unread, ["a trigger that does more than lift the fog", "the key \"norowcol\""]);
    assert_eq!(import.puzzle.rules().summary(), ["2x2 boxes", "anti-king"]);
    let prose = opened(&sample("fpuzzles-rules-as-metadata.json"), false).unwrap().prose;
    assert_eq!(prose.unwrap(), "Cells a knight's move apart never match.");
}

#[test]
fn a_solution_is_kept_in_any_form() {
    let solution = |stated: Value| imported(&fpuzzles_link(json!({"solution": stated}))).solution;
    let rows = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]];
    for stated in [json!(rows), json!(rows.concat()), json!("1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1")] {
        assert_eq!(solution(stated).unwrap(), "1234341221434321");
    }
    assert_eq!([json!("12343"), json!([1, 9])].map(|stated| solution(stated).unwrap()), ["12343", "[1,9]"]);
    assert_eq!(solution(json!("1234....2143????")), None);
}

#[test]
fn colours_are_unread_unless_something_explains_them() {
    let unread = |keys: Value| {
        let mut object = fpuzzles(keys);
        object["grid"][0] = json!([{"c": "#FFFFB0"}, {"c": "#FFFFB0"}, {"c": "#ffffff"}, {"highlight": "#FF0000"}]);
        opened(&object.to_string(), false).unwrap().unread
    };
    for keys in [json!({}), json!({"ruleset": "The yellow cells are even."})] {
        assert_eq!(unread(keys), ["2 coloured cells, the first at r1c1"]);
    }
    for keys in [json!({"ruleset": "Normal rules."}), json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R1C2"]}]})] {
        assert_eq!(unread(keys), [""; 0]);
    }
    assert_eq!(opened(&sample("fpuzzles-coloured-clones.json"), false).unwrap().unread.len(), 1);
}

#[test]
fn a_link_is_found_on_any_host_and_in_any_wrapping() {
    let link = fpuzzles_link(json!({"antiknight": true, "title": "Sums ~>?ÿ"}));
    let packed = link.split_once("load=").unwrap().1;
    let maker = sudokumaker_link(json!([{"type": 13}]));
    for link in [
        link.clone(),
        link.replace('+', " "),
        packed.to_owned(),
        format!("fpuz{packed}"),
        format!("http://localhost:8000/play/index.html?theme=dark&load={packed}&x=1"),
        format!("example.org/play/fpuzzles{packed}?x=1"),
        format!("https://example.org/#fpuzzles{packed}"),
        maker.replace("sudokumaker.app", "example.org"),
        maker.split_once('=').unwrap().1.to_owned(),
        ".Shape~4x4 .AntiKnight.Thermo~R1C1~R1C2 .Thermo~R2C1~R2C2".to_owned(),
        "https://example.org/?q=.Shape~4x4.AntiKnight.Pair~CA~_(a)~R2C1~R2C2".to_owned(),
    ] {
        assert!(imported(&link).puzzle.rules().summary().contains(&"anti-knight".to_owned()), "{link}");
        for line in [
            "@",
            "Try @.",
            "see @ and enjoy",
            "(@)",
            "<@>,",
            "\"@\"",
            "'@'!",
            "**@**",
            "`@`",
            "[Play it](@).",
            "[https://tinyurl.com/abcdefgh](@)",
            "[url=@]Play[/url]",
            "[url]@[/url]",
            "<a href=\"@\">Play</a>",
        ] {
            assert_eq!(find_link(&line.replace('@', &link)), Some(&link[..]), "{line}");
        }
        assert!(holds_puzzle(&link));
    }
    assert_eq!(find_link(&format!("7,{link},easy")), Some(&link[..]));
    assert!(!holds_puzzle(find_link("from (https://sudokupad.app/abcdef1234).").unwrap()));
    for line in ["1..4..1..3..4..3", "at 12:00, see https://example.com/a?puzzle=1234", "N4Ig", ""] {
        assert_eq!(find_link(line), None);
    }
}

#[test]
fn sudokumaker_joins_lines_and_lifts_negatives() {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let read = |element: Value| constraints(&sudokumaker_link(json!([boxes, {"type": 15}, element])));
    let cells =
        |element: Value| Vec::from_iter(read(element).as_array().unwrap()[1..].iter().map(|it| it["cells"].clone()));
    assert_eq!(cells(json!({"type": 400, "lines": [[0, 1], [5, 1], [15]]})), [json!(["r1c1", "r1c2", "r2c2"])]);
    // The branches end in two pieces of one box.
    assert_eq!(
        cells(json!({"type": 404, "lines": [[1, 2], [1, 6]]})),
        [json!(["r1c2", "r1c3"]), json!(["r1c2", "r2c3"])]
    );
    for (dots, is_lifted) in [
        (json!({"type": 200, "clues": [{"edge": 1, "value": 1}]}), true),
        (json!({"type": 200, "clues": [{"edge": 1, "value": 2}]}), false),
        (json!({"type": 201, "clues": [{"edge": 1, "value": 2}]}), true),
        (json!({"type": 201, "clues": [{"edge": 1, "value": 3}]}), false),
        (json!({"type": 201, "clues": [{"edge": 1, "value": 2}], "overrideNegativeDifferences": false}), false),
    ] {
        assert_eq!(read(dots.clone())[1]["except"][0].is_array(), is_lifted, "{dots}");
    }
}

#[test]
fn solo_resumes_with_the_moves_that_were_not_undone() {
    let save = sample("solo-save.sav");
    let start = |text: &str, resume| opened(text, resume).unwrap().puzzle.givens().cells()[..3].to_vec();
    assert_eq!([start(&save, false), start(&save, true)], [[0, 0, 4], [9, 1, 4]]);
    assert_eq!(start(&save.replace("STATEPOS:1:3", "STATEPOS:1:2").replace('\n', "\r\n"), true), [9, 0, 4]);
    assert!(opened(&save.replace("4:Solo", "4:Keen"), false).unwrap_err().contains("Keen"));
    assert!(opened(&save[..150], false).unwrap_err().contains("length"));
}

#[test]
fn ksudoku_states_or_names_each_type() {
    let save = |name: &str, side: usize, groups: &str| {
        let graph =
            format!(r#"type="custom" order="4" specific-type="{name}" sizeX="{side}" sizeY="{side}" sizeZ="1""#);
        let puzzle = format!("<graph {graph}>{groups}</graph><values>_b______________</values>");
        let history = r#"<history><simple-event index="4" value="3"/></history>"#;
        format!("<?xml version=\"1.0\"?><ksudoku><game><puzzle>{puzzle}</puzzle>{history}</game></ksudoku>")
    };
    let clique = |cells: &str| format!("<clique size=\"4\">{cells} </clique>");
    let killer = r#"<sudokugroups at="0" withblocks="1"/><cage operator="4" value="3" size="2"> 0 1 </cage>"#;
    let puzzle = opened(&save("KillerSudoku", 4, &(clique("0 5 10 15") + killer)), true).unwrap().puzzle;
    assert_eq!(puzzle.givens().to_string(), ".3..1...........");
    assert_eq!(puzzle.rules().summary(), ["2x2 boxes", "the main diagonal", "1 killer cage"]);
    assert_eq!(stated(&puzzle)["cages"][0]["cells"], json!(["r1c1", "r2c1"]));
    let regions = ["0 1 2 4", "3 5 6 7", "8 9 10 12", "11 13 14 15"].map(clique).concat();
    let jigsaw = opened(&save("Jigsaw", 4, &format!("<sudokugroups withblocks=\"0\"/>{regions}")), false).unwrap();
    assert_eq!(jigsaw.puzzle.rules().regions().unwrap()[..4], [0, 0, 1, 1]);
    for (name, side) in [("TinySamurai", 10), ("Mathdoku", 4)] {
        assert!(opened(&save(name, side, killer), false).unwrap_err().contains(name));
    }
    assert!(opened(&sample("ksudoku-save.ksudoku")[..200], false).unwrap_err().contains("cut short"));
}

#[test]
fn a_bad_board_in_a_backup_hides_no_other() {
    let cages = json!([{"id": 0, "sum": 3, "cells": [{"row": 0, "col": 0, "value": 1}, {"row": 0, "col": 1}]}]);
    let backup = json!({"backupSchemeVersion": 1, "boards": [
        {"uid": 1, "initialBoard": "0".repeat(36), "type": "Killer6x6", "killerCages": cages.to_string()},
        {"uid": 2, "initialBoard": "0".repeat(36), "type": "Killer6x6", "killerCages": null},
        {"uid": 3, "initialBoard": format!("c{}", "0".repeat(143)), "type": "Default12x12", "solvedBoard": ""},
    ], "savedGames": [{"uid": 3, "currentBoard": format!("ca{}", "0".repeat(142))}]});
    let text = backup.to_string();
    let [killer, bad, large] = read_saved(&text, true).try_into().unwrap();
    assert!(text[bad.offset..].starts_with("{\"uid\":2"));
    assert_eq!(bad.import.unwrap_err(), "this killer has no cages");
    assert_eq!(killer.import.unwrap().puzzle.rules().summary(), ["2x3 boxes", "1 killer cage"]);
    assert_eq!(large.import.unwrap().puzzle.givens().cells()[..3], [12, 10, 0]);
}

#[test]
fn sumocue_and_cage_lists_state_killers() {
    let cage = json!([{"sum": 3, "cells": ["r1c1", "r1c2"]}]);
    let sumocue = stated(&imported(&format!("SumoCueV1=3+0=4{}", "=0".repeat(13))).puzzle);
    assert_eq!((&sumocue["cages"], &sumocue["givens"]), (&cage, &json!("..4.............")));
    assert!(refusal(&format!("SumoCueV1=3+0+1{}", "=0".repeat(13))).contains("no total"));
    assert_eq!(stated(&opened("4 1\n3;0,0;0,1\n", false).unwrap().puzzle)["cages"], cage);
    assert!(opened(&sample("cage-list.killer"), false).unwrap_err().contains("how the boxes"));
}

#[test]
fn a_written_link_keeps_what_is_said_and_shows_its_rules() {
    let puzzle = |name: &str| Puzzle::from_json(&sample(name)).unwrap();
    let why = write_link(Site::Fpuzzles, &puzzle("fpuzzles-write-odd-whisper.json"), &About::default()).unwrap_err();
    assert!(why.contains("whisper line of 3"), "{why}");

    let puzzle = puzzle("fpuzzles-write-undrawn-clue.json");
    let solution: Grid = "123456789".repeat(9).parse().unwrap();
    let unread = ["a drawn line at r1c1".to_owned(), "the sentence \"One:\ntwo\"".to_owned()];
    let about =
        About { title: Some("T"), author: Some("A"), prose: Some("P"), solution: Some(&solution), unread: &unread };
    let link = write_link(Site::Fpuzzles, &puzzle, &about).unwrap();
    let import = imported(&link);
    assert_eq!((&import.puzzle, &import.unread[..]), (&puzzle, &unread[..]));
    let said = [import.title, import.author, import.prose, import.solution].map(Option::unwrap);
    assert_eq!(said, ["T", "A", "P", &solution.to_string()]);
    let written: Value = serde_json::from_str(&lz::unpack(link.split_once('=').unwrap().1).unwrap()).unwrap();
    assert_eq!((&written["text"][0]["cells"], &written["text"][0]["value"]), (&json!(["R1C0"]), &json!("11")));
}
