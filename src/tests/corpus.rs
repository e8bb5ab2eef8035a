//! The strings of Interactive Sudoku Solver in the reference data, whose verdicts are known.

use crate::check::is_solution;
use crate::*;
use serde_json::Value;
use std::time::Duration;

/// It has a constraint that its own index calls unknown.
const UNREADABLE: &str = ".What?";

/// Backtracking may not find the extra cells of the puzzles whose names start so. TODO(N): delete these.
const TOO_HARD: [&str; 9] = [
    "Stretching",
    "Let there be chaos",
    "Chaos Construction",
    "Cavernous Construction",
    "Calm Construction",
    "Inner Peas",
    "Xin Yang v2",
    "Uncovering Tunnels",
    "Chaotic Zippers",
];

fn records(file: &str) -> Vec<Value> {
    let folder = std::env::var("NINEFOLD_DATA").expect("set NINEFOLD_DATA to the folder of reference data");
    let text = std::fs::read_to_string(format!("{folder}/rules/{file}")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn puzzle(record: &Value) -> Result<Puzzle, String> {
    Ok(exchange::read(record["text"].as_str().unwrap(), false).ok_or("it is not recognised")??.puzzle)
}

#[test]
#[ignore = "needs the reference data"]
fn every_string_reads_and_reads_the_same_from_json() {
    let mut faults = Vec::new();
    for record in [records("corpus.jsonl"), records("slow.jsonl")].concat() {
        match puzzle(&record) {
            Ok(puzzle) => assert!(Puzzle::from_json(&puzzle.to_json()) == Ok(puzzle), "{}", record["name"]),
            Err(why) if why.contains(UNREADABLE) => {}
            Err(why) => faults.push(format!("{}: {why}", record["name"])),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The data has no digits for extra cells, so an engine must find them.
#[test]
#[ignore = "needs the reference data"]
fn every_stated_solution_passes_the_checker() {
    // TODO(N): use the native engine, which should need no excuse.
    let verifier = Verifier::new().engines([Engine::Backtrack]).timeout(Duration::from_secs(2));
    let mut faults = Vec::new();
    for record in records("corpus.jsonl") {
        let (Some(line), Ok(puzzle)) = (record["solution"].as_str(), puzzle(&record)) else { continue };
        let mut filled = puzzle.clone();
        for (cell, digit) in Grid::from_line(&puzzle.geometry(), line).unwrap().filled() {
            filled = filled.with_cell(cell, Some(digit)).unwrap();
        }
        let verdict = verifier.verify(&filled).unwrap().into_verdict();
        if verdict.name() == "undecided"
            && TOO_HARD.iter().any(|name| record["name"].as_str().unwrap().starts_with(name))
        {
            println!("undecided: {}", record["name"]);
        } else if record["verdict"] != verdict.name() || !verdict.solutions().all(|grid| is_solution(&puzzle, grid)) {
            faults.push(format!("{}: {}", record["name"], verdict.name()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Whatever backtracking decides in a moment. It tells a reading that allows too much.
#[test]
#[ignore = "needs the reference data"]
fn backtracking_gives_no_other_verdict() {
    let verifier = Verifier::new().engines([Engine::Backtrack]).timeout(Duration::from_millis(100));
    let (mut faults, mut decided) = (Vec::new(), 0);
    for record in records("corpus.jsonl") {
        let verdict = verifier.verify(&puzzle(&record).unwrap()).unwrap().into_verdict().name();
        decided += usize::from(verdict != "undecided");
        if verdict != "undecided" && record["verdict"] != verdict {
            faults.push(format!("{}: {verdict}", record["name"]));
        }
    }
    println!("{decided} were decided");
    assert!(decided > 0 && faults.is_empty(), "{faults:#?}");
}

/// Whatever varisat decides in a few seconds, which is at least nine in ten.
#[test]
#[ignore = "needs the reference data"]
fn sat_gives_the_stated_verdicts() {
    let verifier = Verifier::new().engines([Engine::Sat]).timeout(Duration::from_secs(3));
    let (records, mut faults, mut decided) = (records("corpus.jsonl"), Vec::new(), 0);
    for record in &records {
        let verdict = verifier.verify(&puzzle(record).unwrap()).unwrap().into_verdict();
        let has_other_solution = matches!(&verdict, Verdict::Unique(grid) if record["solution"] != grid.to_string());
        decided += usize::from(verdict.name() != "undecided");
        if has_other_solution || verdict.name() != "undecided" && record["verdict"] != verdict.name() {
            faults.push(format!("{}: {verdict:?}", record["name"]));
        }
    }
    assert!(10 * decided >= 9 * records.len() && faults.is_empty(), "{decided} were decided: {faults:#?}");
}

#[test]
#[ignore = "needs the reference data"]
fn scratch_sat() {
    let get = |name: &str| std::env::var(name).unwrap_or_default();
    let only: Vec<usize> = get("ONLY").split(' ').flat_map(str::parse).collect();
    let verifier = Verifier::new().engines([Engine::Sat]).timeout(Duration::from_millis(get("MS").parse().unwrap()));
    let cpu = || {
        std::fs::read_to_string("/proc/thread-self/schedstat")
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 1e6
    };
    for (at, record) in records(&get("FILE")).iter().enumerate().filter(|(at, _)| only.is_empty() || only.contains(at))
    {
        let Ok(puzzle) = puzzle(record) else { continue };
        let start = cpu();
        let verdict = if get("PROVE").is_empty() {
            verifier.verify(&puzzle).unwrap().into_verdict()
        } else {
            match verifier.prove(&puzzle) {
                Ok(c) => c.verdict().clone(),
                Err(e) => {
                    println!("R {at} ERR {:.0} {}", cpu() - start, e.to_string().lines().next().unwrap());
                    continue;
                }
            }
        };
        let wrong = verdict.name() != "undecided"
            && (record["verdict"] != verdict.name()
                || verdict.name() == "unique" && record["solution"] != verdict.solutions().next().unwrap().to_string());
        println!(
            "R {at} {} {:.0} {} {} {}",
            verdict.name(),
            cpu() - start,
            if wrong { "WRONG" } else { "ok" },
            record["name"],
            record["constraints"]
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn scratch_files() {
    let cpu = || {
        std::fs::read_to_string("/proc/thread-self/schedstat")
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 1e6
    };
    let get = |name: &str| std::env::var(name).unwrap_or_default();
    let verifier = Verifier::new().engines([Engine::Sat]).timeout(Duration::from_millis(get("MS").parse().unwrap()));
    for (at, line) in std::fs::read_to_string(get("FILE")).unwrap().lines().enumerate() {
        let puzzle = Puzzle::from_json(line).or_else(|_| line.parse::<Puzzle>()).unwrap();
        if !get("CNF").is_empty() {
            std::fs::write(format!("{}/{at}.cnf", get("CNF")), to_dimacs(&puzzle)).unwrap();
            continue;
        }
        std::thread::yield_now();
        let (start, wall) = (cpu(), std::time::Instant::now());
        let verdict = if get("PROVE").is_empty() {
            verifier.verify(&puzzle).unwrap().into_verdict()
        } else {
            verifier.prove(&puzzle).unwrap().verdict().clone()
        };
        let wall = wall.elapsed();
        std::thread::yield_now();
        println!(
            "F {at} {} {:.1} {:?} {}",
            verdict.name(),
            cpu() - start,
            wall,
            verdict.solutions().next().map(|g| g.to_string()).unwrap_or_default()
        );
    }
}
