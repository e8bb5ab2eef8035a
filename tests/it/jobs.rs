//! The library's reports, and what the commands make of them.

use crate::support::{ninefold, run};
use ninefold::{CountJob, ExplainJob, Form, Job, PuzzleWriter, RateJob, ReadOptions, Record, Verifier, VerifyJob};
use serde_json::{Value, json};

const SAMPLE: &str = "examples/puzzles/sample.txt";
const UNIQUE: &str = "1..4..1..3..4..3";
const SOLVED: &str = "1234341223414123";
const NINE: &str = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
const THERMO: &str =
    r#"{"givens":"1..4..1..3..4..3","constraints":[{"type":"thermo","cells":["r1c1","r1c2","r1c3"]}]}"#;
const WITH_PROSE: &str = r#"{"givens":"1..4..1..3..4..3","rules":"Digits along each snake add up to a prime."}"#;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn piped(args: &str, input: &str) -> (i32, String, String) {
    run(ninefold(args.split(' ')).stdin(input))
}

fn table(text: &str) -> Vec<Vec<String>> {
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
    rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn lines(job: &impl Job, verifier: &Verifier, records: &[Record]) -> String {
    job.reports(verifier, records).map(|report| report.to_json() + "\n").collect()
}

#[test]
fn a_report_is_the_object_that_the_command_prints() {
    let records: Vec<Record> = ReadOptions::new().open(SAMPLE).unwrap().map(Result::unwrap).collect();
    let verifier = Verifier::new();
    let printed =
        |args: &str| run(ninefold(args.split(' ').chain([SAMPLE, "--format", "jsonl", "--engines", "native,sat"]))).1;
    assert_eq!(lines(&VerifyJob::new().suggest(true), &verifier, &records), printed("verify --suggest"));
    assert_eq!(lines(&CountJob::new(5), &verifier, &records), printed("count --limit 5"));
    assert_eq!(lines(&RateJob::new(), &verifier, &records), printed("rate"));

    let report = ExplainJob::new().report(&verifier, &records[0]);
    let (whole, rows) = (serde_json::to_value(&report).unwrap(), objects(&printed("explain")));
    let steps = whole["steps"].as_array().unwrap();
    assert!(!steps.is_empty() && steps.iter().zip(&rows).all(|(step, row)| step["text"] == row["text"]));
    assert_eq!((&whole["ending"], &whole["text"]), (&json!("solved"), &rows[steps.len()]["text"]));
}

#[test]
fn verify_points_to_what_would_help() {
    assert!(piped("verify", "1...............").2.contains("--suggest"));
    for (args, input) in [("verify", UNIQUE), ("verify --suggest", "1..............."), ("verify", "1..4")] {
        assert!(!piped(args, input).2.contains("--suggest"), "{args} {input}");
    }
    let (status, _, err) = run(ninefold(["check", SAMPLE]));
    assert!(status == 2 && err.contains("'verify'") && !err.contains("check-proof"), "{err}");
}

#[test]
fn a_wrong_stated_solution_is_named_and_fails_the_run() {
    let input = format!("id,puzzle,solution\nright,{UNIQUE},{SOLVED}\nwrong,{UNIQUE},1234341223414132\n");
    for args in ["verify", "verify --summary", "verify --format csv"] {
        let (status, _, err) = piped(args, &input);
        assert!(status == 1 && err.contains("(wrong): the stated solution is wrong in r4c3 r4c4"), "{err}");
        assert!(err.contains("ninefold audit") && !err.contains("(right)"), "{err}");
    }
    let rows = objects(&piped("verify --format jsonl", &input).1);
    assert_eq!((rows[0].get("warning"), rows[1]["warning"].is_string()), (None, true));
    assert!(!piped("solve", &input).2.contains("warning"));
}

#[test]
fn the_repair_that_restores_the_stated_solution_comes_first() {
    let solution = run(ninefold(["solve", NINE])).1;
    let moved = NINE.replacen(".395.", ".39.5", 1);
    let rows = objects(&piped("verify --suggest --format jsonl", &format!("puzzle,solution\n{moved},{solution}")).1);
    assert_eq!(rows[0]["suggestions"][0]["puzzle"], NINE);
}

#[test]
fn suggestions_keep_a_symmetry() {
    let rows = objects(&piped("verify --suggest --symmetry rotate180 --format jsonl", "1..4........4..3").1);
    let mended = rows[0]["suggestions"].as_array().unwrap().iter().map(|repair| repair["puzzle"].as_str().unwrap());
    let patterns: Vec<Vec<bool>> = mended.map(|puzzle| puzzle.chars().map(|cell| cell == '.').collect()).collect();
    assert!(!patterns.is_empty() && patterns.iter().all(|blanks| blanks.iter().eq(blanks.iter().rev())));
    assert_eq!(piped("verify --symmetry rotate180", UNIQUE).0, 2);
}

#[test]
fn verify_lists_a_variants_rules_and_its_row_reads_back() {
    assert!(piped("verify", THERMO).1.contains("enforced: rows and columns; 2x2 boxes; 1 thermometer"));
    assert!(piped("verify", &format!("{THERMO}\n{THERMO}\n")).2.contains("thermo in 2"));
    let row = piped("verify --diagonals --format jsonl", THERMO).1;
    let enforced = objects(&row)[0]["enforced"].to_string();
    assert!(enforced.contains("1 thermometer") && enforced.contains("diagonal"), "{enforced}");
    assert_eq!(objects(&piped("verify --format jsonl", &row).1)[0]["enforced"].to_string(), enforced);
    assert_eq!(objects(&piped("verify --format jsonl", UNIQUE).1)[0].get("enforced"), None);
}

#[test]
fn a_link_or_a_string_may_be_the_argument() {
    let mut writer = PuzzleWriter::new(Vec::new(), Form::Fpuzzles);
    writer.write(&THERMO.parse().unwrap()).unwrap();
    let link = String::from_utf8(writer.finish().unwrap()).unwrap();
    for typed in [link.trim(), ".Thermo~R1C1~R1C2~R1C3"] {
        let row = objects(&run(ninefold(["verify", "--format", "jsonl", typed])).1).remove(0);
        assert_eq!((&row["source"], &row["enforced"][1]), (&json!("<argument>"), &json!("1 thermometer")));
    }
    let (_, out, err) = run(ninefold(["verify", "https://sudokupad.app/abcdefghij"]));
    assert!(!err.contains("No such file") && (out + &err).contains("export"), "{err}");
}

#[test]
fn every_verdict_says_what_was_unread() {
    for command in ["verify", "solve", "count", "rate", "explain", "minimize", "candidates", "needless"] {
        for format in ["text", "jsonl", "csv"] {
            let (status, out, err) = piped(&format!("{command} --format {format}"), WITH_PROSE);
            assert!(status == 1 && (out + &err).contains("with --ignore-unread"), "{command} {format}: {err}");
            let (status, out, err) = piped(&format!("{command} --ignore-unread --format {format}"), WITH_PROSE);
            let says_so = match format {
                "text" => (out + &err).contains("unread: "),
                "jsonl" => objects(&out).iter().all(|row| row["unread"][0].is_string()),
                _ => {
                    let rows = table(&out);
                    let unread = rows[0].iter().position(|name| name == "unread").unwrap();
                    rows.iter().all(|row| !row[unread].is_empty())
                }
            };
            assert!(status == 0 && says_so, "{command} {format}");
        }
    }
    for command in ["verify", "count", "candidates"] {
        let row = objects(&piped(&format!("{command} --format jsonl"), WITH_PROSE).1).remove(0);
        assert!(row["verdict_as_read"] == "unique" && row["error"].to_string().contains("give unique"), "{row}");
    }
    assert_eq!(objects(&piped("verify --ignore-unread --summary --format jsonl", WITH_PROSE).1)[0]["with_unread"], 1);
    assert_eq!(objects(&piped("verify --ignore-unread --format jsonl", UNIQUE).1)[0].get("unread"), None);
}

#[test]
fn the_users_table_keeps_its_columns() {
    let input = format!("by;Puzzle;level;by\n\"A, \"\"B\"\"\";{NINE};easy;x\n=C;{};hard;y\n", &NINE[1..]);
    let rows = table(&piped("rate --keep-columns", &input).1);
    let column = |name: &str| {
        Vec::from_iter(rows[1..].iter().map(|row| &*row[rows[0].iter().position(|it| it == name).unwrap()]))
    };
    assert_eq!(rows[0][..5], ["by", "Puzzle", "level", "by_4", "verdict"]);
    assert_eq!((column("by"), column("Puzzle")), (vec!["A, \"B\"", "'=C"], vec![NINE, &NINE[1..]]));
    assert_eq!((column("level"), column("ninefold_level")), (vec!["easy", "hard"], vec!["hard", ""]));
    assert_eq!(column("verdict"), ["unique", "invalid"]);

    let row = objects(&piped("rate --keep-columns --format jsonl", &input).1).remove(0);
    assert_eq!((&row["level"], &row["ninefold_level"], &row["er"]), (&json!("easy"), &json!("hard"), &json!(3.0)));
    assert!(piped("verify --keep-columns", UNIQUE).1.contains(&format!("\n{UNIQUE},unique,")));
}

#[test]
fn a_column_that_comes_late_is_in_the_header() {
    let (plain, noted) =
        (format!("{{\"puzzle\":\"{UNIQUE}\"}}\n"), format!("{{\"puzzle\":\"{UNIQUE}\",\"note\":\"late\"}}\n"));
    let (status, out, _) = piped("verify --engines native --keep-columns", &(plain.repeat(3000) + &noted));
    assert!(status == 0 && out.starts_with("puzzle,note,") && out.contains(",late,"));
    assert_eq!(table(&out).len(), 3002);
}

#[test]
fn what_a_command_writes_reads_back_with_its_rules() {
    let variant = r#"{"givens":"1..4..1..3..4...","constraints":[{"type":"odd","cell":"r4c4"}]}"#;
    let enforced = |text: &str| objects(&piped("verify --format jsonl", text).1).remove(0)["enforced"].clone();
    for command in ["verify", "count", "canon", "minimize", "rate"] {
        for format in ["jsonl", "csv"] {
            let written = piped(&format!("{command} --format {format}"), variant).1;
            assert_eq!(enforced(&written), enforced(variant), "{command} {format}: {written}");
        }
    }
    for format in ["text", "jsonl", "csv"] {
        let written = piped(&format!("generate --size 6 --rule diagonals --seed 1 --format {format}"), "").1;
        assert!(enforced(&written).to_string().contains("diagonal"), "{written}");
    }
    let open = variant.replace("1..4..1..3..4...", "1..4..1.........");
    let row = objects(&piped("verify --suggest --format jsonl", &open).1).remove(0);
    assert_eq!(enforced(row["suggestions"][0]["puzzle"].as_str().unwrap()), enforced(variant));
    let unread =
        objects(&piped("verify --suggest --ignore-unread --format jsonl", "# Anti-king\n1..4..1.........").1).remove(0);
    assert!(piped("verify", unread["suggestions"][0]["puzzle"].as_str().unwrap()).1.contains("not read"), "{unread}");
}

#[test]
fn a_minimised_variant_keeps_its_rules_in_csv() {
    let minimised = piped("minimize --format csv", THERMO).1;
    let row = objects(&piped("verify --format jsonl", &minimised).1).remove(0);
    assert_eq!((&row["verdict"], &row["enforced"][1]), (&json!("unique"), &json!("1 thermometer")));
}

#[test]
fn the_totals_count_varisats_share_for_any_number_of_threads() {
    let input = format!("{NINE}\n").repeat(300);
    for threads in ["1", "3"] {
        let totals = objects(&piped(&format!("verify --summary --format jsonl -j {threads}"), &input).1).remove(0);
        assert_eq!((&totals["unique"], &totals["varisat"]), (&json!(300), &json!(101)));
    }
    assert!(piped("verify", &input).2.contains("varisat decided 101"));
    assert!(!piped("verify --engines native", &input).2.contains("varisat"));
}

#[test]
fn a_folder_is_read_without_what_spark_leaves() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("_SUCCESS", ""), (".part-0.csv.crc", "crc"), ("part-0.csv", UNIQUE), ("_draft.txt", UNIQUE)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let (status, out, _) = run(ninefold(["count", folder.path().to_str().unwrap()]));
    assert_eq!((status, out.as_str()), (0, "1\n1\n"));
}

#[test]
fn no_message_of_the_library_names_a_flag() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
    let flags = [
        "answers",
        "box",
        "column ",
        "diagonals",
        "format",
        "from",
        "ignore",
        "range",
        "suggest",
        "symbols",
        "timeout",
    ];
    for entry in walkdir::WalkDir::new(source).into_iter().filter_entry(|entry| entry.file_name() != "cli") {
        let path = entry.unwrap().into_path();
        let text = if path.extension().is_some_and(|end| end == "rs") {
            std::fs::read_to_string(&path).unwrap()
        } else {
            continue;
        };
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!flags.iter().any(|flag| line.contains(&format!(" --{flag}"))), "{}: {line}", path.display());
        }
    }
}

#[test]
fn candidates_come_with_counts_and_the_clues_that_make_a_puzzle_unique() {
    let open = ".23434122341412.".replace(['1', '2'], ".");
    let row = objects(&piped("candidates --counts --engines native,sat --format jsonl", &open).1).remove(0);
    let solutions = objects(&piped("count --format jsonl", &open).1)[0]["count"].as_u64().unwrap();
    assert_eq!(
        (&row["candidates"][0], &row["candidates"][2], &row["cross_checked"]),
        (&json!([1, 2]), &json!([3]), &json!(true))
    );
    for counts in row["counts"].as_array().unwrap() {
        assert_eq!(counts.as_array().unwrap().iter().flat_map(Value::as_u64).sum::<u64>(), solutions);
    }
    assert_eq!(row["making_unique"][0], json!({"cell": "r1c1", "digit": 1}));
    let (status, out, _) = piped("candidates --counts", &open);
    assert!(
        status == 0 && out.contains("\n12 12 3  4\n") && out.contains("add any one of these: 1 or 2 at r1c1"),
        "{out}"
    );
    let capped = objects(&piped("candidates --counts --limit 5 --format jsonl", "................").1).remove(0);
    assert_eq!((&capped["counts"][0], &capped["exact"]), (&json!([5, 5, 5, 5]), &json!(false)));
    assert_eq!(piped("candidates", "11..............").0, 1);
}

#[test]
fn candidates_say_what_time_left_unsettled() {
    let (status, out, _) = piped("candidates --timeout 0.000001 --format jsonl", &".".repeat(625));
    let row = objects(&out).remove(0);
    assert_eq!((status, &row["finished"], row["unsettled"][0]["cell"].is_string()), (1, &json!(false), true));
    assert!(piped("candidates --timeout 0.000001", &".".repeat(625)).1.contains("unsettled: the timeout"));
}

#[test]
fn needless_names_givens_and_constraints() {
    let (status, out, _) = piped("needless --format jsonl", THERMO);
    let (row, puzzle) = (objects(&out).remove(0), objects(THERMO).remove(0));
    assert_eq!((status, &row["constraints"]), (0, &puzzle["constraints"]));
    assert!(row["givens"].as_array().unwrap().contains(&json!("r1c4")));
    assert!(piped("needless", THERMO).1.contains("needless: the givens at r1c1"));
    let (status, out, _) = piped("needless", "1...............");
    assert!(status == 1 && out.contains("more than one solution"));
}

#[test]
fn explain_and_rate_say_when_their_techniques_are_not_enough_for_a_variant() {
    let hardest = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let variant = json!({"givens": hardest, "constraints": [{"type": "even", "cell": "r1c1"}]}).to_string();
    for (command, words) in [("rate", "no level"), ("explain", "not enough"), ("rate --format jsonl", "no level")] {
        let said = piped(command, &variant).1;
        assert!(said.contains(words) && !said.contains("diabolical"), "{command}: {said}");
        assert!(!piped(command, THERMO).1.contains(words), "{command}");
    }
}
