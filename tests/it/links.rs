//! Other programs' links and strings, through the command.

use crate::support::{data, ninefold, run};
use serde_json::Value;

const THERMO: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R2C3~R2C4~R2C1~R2C2.~R3C2_1~R4C3_2";

fn verified(input: &str, options: &[&str]) -> Vec<Value> {
    let command = ninefold(["verify", "--format", "jsonl"].into_iter().chain(options.iter().copied()));
    let (_, out, _) = run(command.stdin(input.to_owned()));
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_link_is_read_wherever_it_stands() {
    let (_, link, _) = run(ninefold(["convert", "--to", "fpuzzles", THERMO]));
    let link = link.trim();
    assert!(link.starts_with("https://www.f-puzzles.com/?load="), "{link}");
    for (input, arguments, records) in [
        (String::new(), &[link][..], 1),
        (String::new(), &[THERMO], 1),
        (THERMO.replace('.', "\n."), &[], 1),
        (format!("{link}\n{link}\n"), &[], 2),
        (format!("id,link,grade\n1,{link},easy\n2,{THERMO},hard\n"), &[], 2),
        (format!("[{{\"id\": 1, \"url\": \"{link}\"}}]"), &[], 1),
    ] {
        let results = verified(&input, arguments);
        assert_eq!(results.len(), records, "{input}");
        for result in results {
            assert_eq!((&result["verdict"], &result["solutions"][0]), (&"unique".into(), &"1234341221434321".into()));
            assert_eq!(result["enforced"], serde_json::json!(["2x2 boxes", "2 thermometers"]));
        }
    }
}

#[test]
fn malformed_rules_are_invalid_and_contradictory_ones_unsolvable() {
    let verdict = |text: &str| verified("", &[text])[0]["verdict"].clone();
    assert_eq!(verdict(".Shape~4x4.Thermo~R1C1~R1C5"), "invalid");
    assert_eq!(verdict(r#"{"givens": "................", "constraints": [{"type": "odd"}]}"#), "invalid");
    assert_eq!(verdict(".Shape~4x4.Thermo~R1C1~R1C2.Thermo~R1C2~R1C1"), "unsolvable");
    assert_eq!(verdict("https://sudokupad.app/abcdef"), "invalid");
}

#[test]
fn a_string_that_starts_with_an_unknown_constraint_names_it() {
    let [result] = &verified(".Nor~R1C1~R1C2", &[])[..] else { panic!() };
    assert!(result["verdict"] == "invalid" && result["error"].to_string().contains("Nor"), "{result}");
}

#[test]
#[ignore = "needs the reference data"]
fn the_corpus_gets_its_verdicts_and_never_a_wrong_one() {
    let corpus = std::fs::read_to_string(data("variants/corpus.jsonl")).unwrap();
    let mut withheld = Vec::new();
    for entry in corpus.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (name, text) = (entry["name"].as_str().unwrap(), entry["text"].as_str().unwrap());
        let [result] = &verified(text, &["--engines", "native", "--ignore-unread"])[..] else { panic!("{name}") };
        assert_eq!(result["verdict"], entry["verdict"], "{name}");
        if let (Some(solution), true) = (entry["solution"].as_str(), entry["verdict"] == "unique") {
            assert_eq!(result["solutions"][0], solution.to_uppercase(), "{name}");
        }
        assert!(entry["drawn_rules"] != true || result["unread"].is_array(), "{name}");
        withheld.extend(result["unread"].is_array().then(|| name.to_owned()));
    }
    assert_eq!(withheld, Vec::from_iter(include_str!("../data/excused/variants.txt").lines().skip(1)));
}
