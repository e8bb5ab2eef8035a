//! Our own JSON for boards that are no plain square, in every container.

use super::{P, Reading, read};
use crate::support::{data, ninefold, run};
use itertools::Itertools;
use ninefold::{Form, Grid, Puzzle, PuzzleWriter, Record, RecordWriter};
use serde_json::{Value, json};

/// Puzzles as we write them, each with a grid for its solution.
fn samples() -> Vec<(Value, &'static str)> {
    let machine = json!({"start": [0], "accept": [0], "moves": [[0, [1, 2], 0]]});
    let automaton = json!({"type": "automaton", "segments": [["r1c1", "r1c2"]], "machine": "m1"});
    let low = json!({"type": "candidates", "cell": "r2c2", "digits": [1]});
    vec![
        (json!({"givens": "0..3..0..2..3..2", "dimensions": [4, 4], "digit_range": [0, 3]}), "0123230112303012"),
        (json!({"givens": "1.....45......1.........", "dimensions": [4, 6]}), "123456456123231564564231"),
        (json!({"givens": "11..11..22..22..", "houses": "none"}), "1122112222112211"),
        (
            json!({"givens": "1..4..1..3..4..3", "extra_givens": "2.", "dimensions": [4, 4], "extra_cells": [{"name": "shade", "count": 2}]}),
            "123434122341412321",
        ),
        (
            json!({"givens": "1...........................", "dimensions": [4, 4], "corners": ["r1c1", "r3c3"]}),
            "1234341221431243213412343421",
        ),
        (
            json!({
                "givens": "1..4..1..3..4..3",
                "constraints": [{"type": "or", "of": [low, {"type": "and", "of": [automaton, low]}]}],
                "machines": {"m1": machine},
            }),
            "1234341223414123",
        ),
    ]
}

fn only(text: &str) -> Record {
    let reading = read(text);
    assert_eq!(reading.complaints(), "", "{text}");
    reading.records.into_iter().filter(|it| !it.text().starts_with(P)).exactly_one().unwrap()
}

/// The records in each form that states every rule, and as they were written.
fn copies(records: &[Record]) -> Vec<Reading> {
    let converted = |form| {
        let mut writer = PuzzleWriter::new(Vec::new(), form);
        records.iter().for_each(|record| writer.write_from(record.puzzle().unwrap(), record).unwrap());
        read(writer.finish().unwrap())
    };
    let mut writer = RecordWriter::new(Vec::new());
    records.iter().for_each(|record| writer.write(record).unwrap());
    let forms = [Form::Json, Form::JsonFlat, Form::JsonNested, Form::Csv];
    forms.map(converted).into_iter().chain([read(writer.finish().unwrap())]).collect()
}

#[test]
fn every_key_is_read_in_every_container_and_written_back() {
    for (object, solution) in samples() {
        let puzzle: Puzzle = object.to_string().parse().unwrap();
        let keys = |object: &Value| object.as_object().unwrap().keys().cloned().sorted().collect_vec();
        assert_eq!(keys(&puzzle.to_json().parse().unwrap()), keys(&object));
        assert_eq!(puzzle.to_string(), object["givens"]);
        let (mut solved, mut rules) = (object.clone(), object.clone());
        solved["solution"] = solution.into();
        let givens = rules.as_object_mut().unwrap().remove("givens").unwrap();
        let quoted = |value: &Value| format!("\"{}\"", value.to_string().replace('"', "\"\""));
        let expected = (Ok(&puzzle), Some(Ok(Grid::from_line(&puzzle.geometry(), solution).unwrap())));
        for text in [
            format!("{solved:#}"),
            format!("{{\"puzzles\": [{solved}]}}"),
            format!("{P}\n{solved}\n{P}\n"),
            format!("id,puzzle,solution\nfirst,{},{solution}\n", quoted(&object)),
            format!("puzzle,rules,solution\n{givens},{},{solution}\n", quoted(&rules)),
            json!({"puzzle": givens, "rules": rules, "solution": solution}).to_string(),
        ] {
            let record = only(&text);
            let copies = copies(std::slice::from_ref(&record)).into_iter().map(|it| it.records[0].clone());
            for record in [record.clone()].into_iter().chain(copies) {
                assert_eq!((record.puzzle(), record.stated_solution()), expected, "{}", record.text());
            }
        }
    }
}

#[test]
fn rows_of_our_own_results_read_back() {
    let text = samples().iter().map(|(object, _)| object).join("\n");
    let puzzles =
        |text: &str| read(text).records.iter().map(|it| it.puzzle().cloned().map_err(Clone::clone)).collect_vec();
    for format in ["jsonl", "csv"] {
        let (_, rows, _) = run(ninefold(["verify", "--format", format]).stdin(text.clone()));
        assert_eq!(puzzles(&rows), puzzles(&text), "{rows}");
    }
}

#[test]
fn faults_and_other_programs_keys_are_told_apart() {
    let small = |keys: &str| format!("{{\"givens\": \"1..4..1..3..4..3\", {keys}}}");
    super::check([
        (small(r#""dimensions": [4, 6]"#), vec!["!"], "16 cells, but the board (4x6) has 24"),
        (small(r#""arrangement": "samuray""#), vec!["!"], "\"samuray\" is not one of"),
        (small(r#""digit_range": [1, 5], "constraints": [{"type": "fog"}]"#), vec!["!"], "the unknown rule \"fog\""),
        (small(r#""extra_cells": [{"name": "a", "count": 2}], "extra_givens": "1""#), vec!["!"], "extra_givens"),
        (format!(r#"{{"puzzle": "{P}", "dimensions": [9, 9], "arrangement": "spiral"}}"#), vec![P], ""),
        (format!(r#"{{"puzzle": "{P}", "corners": [[3, 4], [90, 4], [3, 88], [91, 90]]}}"#), vec![P], ""),
    ]);
    let refusal = PuzzleWriter::new(Vec::new(), Form::Line).write(&samples()[3].0.to_string().parse().unwrap());
    assert!(refusal.unwrap_err().to_string().contains("extra cells"));
}

fn corpus(folder: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data(&format!("{folder}/corpus.jsonl"))).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn invented_rules_read_the_same_in_every_form() {
    let (mut failures, mut strings) = (Vec::new(), Vec::new());
    for entry in corpus("rules") {
        let record = only(entry["text"].as_str().unwrap());
        for (form, copy) in copies(std::slice::from_ref(&record)).iter().enumerate() {
            if copy.error.is_some() || !copy.records.iter().map(Record::puzzle).eq([record.puzzle()]) {
                failures.push(format!("{} in form {form}: {:.200}", entry["name"], copy.complaints()));
            }
        }
        strings.push(record);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    for copy in copies(&strings).iter().take(4) {
        assert!(
            copy.records.iter().map(Record::puzzle).eq(strings.iter().map(Record::puzzle)),
            "{}",
            copy.complaints()
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn strings_on_a_line_each_are_a_record_each() {
    let entries = corpus("variants");
    let strings = entries.iter().filter(|entry| entry["format"] == "iss").map(|entry| entry["text"].as_str().unwrap());
    let lines = strings.map(|text| text.lines().join("")).collect_vec();
    assert_eq!((lines.len(), read(lines.join("\n")).records.len()), (161, 161));
}
