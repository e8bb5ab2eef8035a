//! Hints: playing by them alone finishes a game, and a mistake is always named.

use crate::logic::{BEYOND, PAPER};
use crate::support::{ninefold, puzzle, run};
use ninefold::{Cell, Digits, Engine, Game, Generated, Generator, Level, Rules, Variant, Verifier};
use serde_json::{Value, json};

/// Its solution is 1234 3412 2341 4123.
const SMALL: &str = "1..4..1..3..4..3";

fn native() -> Verifier {
    Verifier::new().engines([Engine::Native])
}

/// Enters each hint's digit, with no notes. Before each, a wrong entry and a wrong note are tried in that cell.
fn play(made: &Generated) {
    let (solution, mut game) = (made.solution(), Game::new(made.puzzle().clone()));
    let highest = *solution.geometry().digits().end();
    while let Some((cell, digit)) = native().hint(&game).unwrap().placement() {
        assert_eq!(made.puzzle().givens().get(cell).or(game.entries().get(cell)), None);
        assert_eq!(solution.get(cell), Some(digit));
        let wrong = digit % highest + 1;
        for spoilt in [game.clone().with_entry(cell, wrong), game.clone().with_notes(cell, Digits::only(wrong))] {
            let hint = native().hint(&spoilt.unwrap()).unwrap();
            assert_eq!((hint.mistakes(), hint.placement()), (&[cell][..], None));
        }
        game = game.with_entry(cell, digit).unwrap();
    }
    assert!(native().hint(&game).unwrap().is_solved());
    assert_eq!(game.entries().clue_count() + made.puzzle().givens().clue_count(), solution.clue_count());
}

fn games(variant: Option<Variant>, size: usize, level: Level, count: usize) -> Vec<Generated> {
    let generator = Generator::new(26).level(level).verifier(native());
    let generator = match variant {
        Some(variant) => generator.variant(variant).rules(variant.board(size).unwrap()),
        None => generator.rules(Rules::classic(size).unwrap()),
    };
    generator.generate(count).unwrap()
}

#[test]
fn hints_alone_finish_small_games() {
    for variant in [None, Some(Variant::Killer), Some(Variant::Thermo)] {
        games(variant, 6, Level::Medium, 1).iter().for_each(play);
    }
}

#[test]
#[ignore = "long"]
fn hints_alone_finish_a_hundred_games() {
    use {Level::*, Variant::*};
    let classic = Level::ALL.iter().map(|&level| (None, level, 5));
    let killers = [Easy, Medium, Hard].map(|level| (Some(Killer), level, 13));
    let others =
        itertools::iproduct!([Jigsaw, Thermo, Arrow, Kropki, Sandwich, Samurai].map(Some), [Easy, Medium, Hard], [2]);
    let all = classic.chain(killers).chain(others).flat_map(|(variant, level, count)| games(variant, 9, level, count));
    assert_eq!(all.inspect(play).count(), 100);
}

#[test]
fn where_the_techniques_run_out_the_digit_comes_from_the_solution() {
    let hint = native().hint(&Game::new(puzzle(BEYOND))).unwrap();
    let (cell, digit) = hint.placement().unwrap();
    assert_eq!(Vec::from_iter(hint.steps().iter().map(|step| step.name())), ["reveal"]);
    assert_eq!(native().verify(&puzzle(BEYOND)).unwrap().verdict().solutions().next().unwrap().get(cell), Some(digit));
}

#[test]
fn only_the_steps_that_the_digit_rests_on_are_given() {
    let mut shortened = 0;
    for made in games(Some(Variant::Killer), 6, Level::Hard, 10) {
        let all = ninefold::Reasoner::new().explain(made.puzzle());
        let taken = all.steps().iter().position(|step| !step.placements().is_empty()).unwrap() + 1;
        let given = native().hint(&Game::new(made.puzzle().clone())).unwrap().steps().len();
        assert!((1..=taken).contains(&given));
        shortened += usize::from((2..taken).contains(&given));
    }
    assert!(shortened > 0);
}

fn rows(command: &str, input: &str) -> Vec<Value> {
    let (_, out, err) =
        run(ninefold(command.split(' ').chain(["--format", "jsonl", "--engines", "native"])).stdin(input));
    assert!(!out.is_empty(), "{err}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn row(command: &str, game: &Value) -> Value {
    rows(command, &game.to_string()).remove(0)
}

#[test]
fn entries_may_be_written_in_any_usual_way() {
    let nested = json!([[1, 3, 0, 4], [0, 0, 1, 0], [2, 3, 0, 0], [4, 0, 0, 3]]);
    let flat = json!([null, 3, null, null, null, null, null, null, 2, null, null, null, null, null, null, null]);
    let listed = json!([{"cell": "r1c2", "digit": 3}, {"cell": "r3c1", "digit": 2}]);
    let (alone, full) = (json!(".3......2......."), json!("1334341223414123"));
    for entries in [alone, json!("13.4..1.23..4..3"), full, nested, flat, listed, json!({"r1c2": 3.0, "r3c1": "2"})] {
        let game = json!({"givens": SMALL, "entries": entries});
        assert_eq!(row("hint", &game)["mistakes"], json!(["r1c2"]), "{game}");
        let verified = row("verify", &game);
        assert_eq!(
            json!([verified["verdict"], verified["puzzle"], verified["warning"]]),
            json!(["unique", SMALL, null])
        );
    }
    assert_eq!(row("hint", &json!({"initial": SMALL, "current": "13.4..1.23..4..3"}))["mistakes"], json!(["r1c2"]));
    assert_eq!(row("hint", &json!({"givens": SMALL, "entries": "2..4..1..3..4..3"}))["mistakes"], json!(["r1c1"]));
    assert_eq!(row("hint", &json!({"givens": SMALL, "entries": "1234341223414123"}))["solved"], true);
    let table = format!("givens,entries\n{SMALL},.3..............\n{SMALL},\n");
    assert_eq!(Vec::from_iter(rows("hint", &table).iter().map(|row| row["mistakes"].is_array())), [true, false]);
}

#[test]
fn notes_may_be_partial_and_written_in_any_usual_way() {
    let every = |empty: Value, noted: Value| {
        Vec::from_iter((0..16).map(|at| if at == 1 { noted.clone() } else { empty.clone() }))
    };
    let (lists, texts) = (every(json!([]), json!([3, 4])), every(json!(""), json!("34")));
    let (nested, words) = (json!(Vec::from_iter(lists.chunks(4))), json!(". 34 . . . . . . . . . . . . . ."));
    for notes in
        [json!({"r1c2": [3, 4]}), json!({"r1c2": "34", "r2c1": "23"}), json!(lists), json!(texts), nested, words]
    {
        let game = json!({"givens": SMALL, "notes": notes});
        assert_eq!(row("hint", &game)["mistakes"], json!(["r1c2"]), "{game}");
        assert_eq!(row("verify", &game)["verdict"], "unique", "{game}");
    }
    for notes in [json!({"r1c2": [2, 3]}), json!({}), json!([]), json!(null), json!("from the Sunday paper")] {
        let hint = row("hint", &json!({"givens": SMALL, "entries": null, "notes": notes}));
        assert!(hint["mistakes"].is_null() && hint["placement"]["digit"].is_u64(), "{hint}");
    }
}

#[test]
fn a_game_that_cannot_be_read_or_has_no_one_solution_gets_no_hint() {
    for (game, error) in [
        (json!({"givens": SMALL, "entries": ".3......"}), "8 cells"),
        (json!({"givens": SMALL, "entries": {"r5c1": 1}}), "r5c1 is off the 4x4 board"),
        (json!({"givens": SMALL, "notes": {"r1c2": [5]}}), "from 1 to 4"),
        (json!({"givens": SMALL, "notes": [[1], [2]]}), "the notes are for 2 cells, expected 16"),
        (json!({"givens": "1...............", "entries": {"r1c2": 1}}), "more than one solution"),
    ] {
        let hint = row("hint", &game);
        assert!(hint["error"].as_str().is_some_and(|why| why.contains(error)) && hint["placement"].is_null(), "{hint}");
    }
}

/// The first puzzle of Crook's paper, with a player's digit in r1c1, where 6 belongs.
fn saved(digit: char) -> String {
    format!("+{digit}{}", &PAPER[0][1..])
}

#[test]
fn a_saved_game_tells_the_players_digits_from_the_givens() {
    let hints = rows("hint", &[saved('2'), PAPER[0].into(), saved('6')].join("\n"));
    assert_eq!(
        Vec::from_iter(hints.iter().map(|hint| &hint["mistakes"])),
        [&json!(["r1c1"]), &json!(null), &json!(null)]
    );
    let cell = |(at, digit): (usize, char)| json!({"value": if at == 1 { 3 } else { digit.to_digit(10).unwrap_or(0) }, "given": digit != '.'});
    let flagged = json!({"cells": Vec::from_iter(SMALL.chars().enumerate().map(cell))});
    assert_eq!(row("hint", &flagged)["mistakes"], json!(["r1c2"]));
    assert_eq!(run(ninefold(["hint", &saved('2')])).0, 1);
}

#[test]
fn the_next_step_is_never_in_a_cell_that_the_player_has_filled() {
    let first = row("hint", &json!({"givens": SMALL}))["placement"].clone();
    let game = json!({"givens": SMALL, "entries": [first]});
    assert_ne!(row("hint", &game)["placement"], first);
    assert_ne!(row("explain --hint", &game)["placements"][0], first);
}

#[test]
fn explain_does_not_blame_the_givens_for_a_players_digit() {
    let game = json!({"givens": SMALL, "entries": {"r1c2": 3}}).to_string();
    let out = run(ninefold(["explain", "--hint"]).stdin(game)).1;
    assert!(out.contains("names the player's mistakes") && !out.contains("givens"), "{out}");
}

#[test]
fn no_repair_blames_a_given_for_a_players_digit() {
    let game = json!({"givens": SMALL, "entries": {"r1c2": 4}});
    let repairs = row("verify --resume --suggest", &game)["suggestions"].as_array().unwrap().clone();
    assert!(!repairs.is_empty());
    for mended in repairs.iter().map(|repair| puzzle(repair["puzzle"].as_str().unwrap())) {
        let kept = |(cell, digit): (Cell, u8)| mended.givens().get(cell) == Some(digit);
        assert!(puzzle(SMALL).givens().filled().all(kept), "{mended}");
    }
}

#[test]
fn a_players_digits_are_read_or_refused_but_never_passed_over() {
    let game = |key: &str, value: Value| row("hint", &json!({"givens": SMALL, key: value}));
    for (key, value) in [
        ("entries", json!("r3c1=2; r1c2=3")),
        ("entries", json!(["r1c2=3"])),
        ("user", json!(".3..............")),
        ("userEntries", json!({"r1c2": 3})),
        ("moves", json!([{"cell": "r1c2", "value": 3}])),
        ("notes", json!("r1c2=34 r2c1=23")),
        ("candidates", json!({"r1c2": [3]})),
    ] {
        assert_eq!(game(key, value.clone())["mistakes"], json!(["r1c2"]), "{key}: {value}");
    }
    for (key, value, error) in [
        ("entries", json!([{"row": 0, "col": 1, "digit": 3}]), "must name each cell"),
        ("entries", json!({"0,1": 3}), "must name each cell"),
        ("notes", json!({"0,1": [3]}), "must name each cell"),
        ("notes", json!([{"row": 1, "col": 2, "digits": [3]}]), "must name each cell"),
        ("entries", json!(300_000_000_000_000_u64), "15 cells"),
    ] {
        let hint = game(key, value);
        assert!(hint["error"].as_str().is_some_and(|why| why.contains(error)), "{hint}");
    }
}
