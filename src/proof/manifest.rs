//! The certificate's JSON file: the puzzle, its rules, the claim and the witnesses.

use super::ProofError;
use crate::format::{puzzle_from_json, puzzle_to_json};
use crate::puzzle::{Grid, Puzzle};
use crate::verify::Verdict;
use serde::Deserialize;
use serde_json::{Map, Value, json};

const FORMAT: &str = "ninefold-certificate";
const VERSION: u64 = 1;
const RULES: [&str; 5] = ["box", "regions", "diagonals", "cages", "marks"];

/// What every version has.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    puzzle: String,
    rules: Map<String, Value>,
    claim: String,
    witnesses: Vec<String>,
}

pub(super) fn write(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let mut rules = puzzle_to_json(puzzle);
    if let Some(rules) = rules.as_object_mut() {
        rules.shift_remove("givens");
        // Stated even when it is the usual shape, so that a reader need not know which that is.
        rules.extend(puzzle.rules().box_shape().map(|shape| ("box".into(), json!(shape))));
    }
    let fields = [
        ("format", json!(FORMAT)),
        ("version", json!(VERSION)),
        ("puzzle", json!(puzzle.to_string())),
        ("rules", rules),
        ("claim", json!(verdict.name())),
        ("witnesses", verdict.solutions().map(ToString::to_string).collect()),
    ];
    format!("{{\n{}\n}}\n", fields.map(|(key, value)| format!("  \"{key}\": {value}")).join(",\n"))
}

/// Whether the text is meant as a manifest of any version, sound or not.
pub(super) fn is_manifest(text: &[u8]) -> bool {
    serde_json::from_slice(text).is_ok_and(|heading: Heading| heading.format == FORMAT)
}

/// The puzzle and what is claimed of it. Nothing is checked yet but the form.
pub(super) fn read(text: &[u8]) -> Result<(Puzzle, Verdict), ProofError> {
    let Heading { format, version } = serde_json::from_slice(text).map_err(flaw)?;
    if format != FORMAT || version == 0 {
        return Err(flaw("it is not a ninefold certificate"));
    }
    if version > VERSION {
        return Err(ProofError::Version(version));
    }
    let Manifest { puzzle, mut rules, claim, witnesses, .. } = serde_json::from_slice(text).map_err(flaw)?;
    let givens: Grid = puzzle.parse().map_err(flaw)?;
    // The reader of rules would pass over a key that it does not know, and the proof would seem to cover it.
    if let Some(key) = rules.keys().find(|key| !RULES.contains(&key.as_str())) {
        return Err(flaw(format_args!("{key:?} is not one of the rules {}", RULES.join(", "))));
    }
    // That reader only learns the size from these. It never has a say in what the givens are.
    rules.insert("givens".into(), json!(givens.cells()));
    let rules = puzzle_from_json(&rules.into()).map_err(flaw)?.rules().clone();
    let witnesses = witnesses.iter().map(|line| line.parse()).collect::<Result<Vec<Grid>, _>>().map_err(flaw)?;
    let verdict = match (claim.as_str(), &witnesses[..]) {
        ("unsolvable", []) => Verdict::Unsolvable,
        ("unique", [solution]) => Verdict::Unique(solution.clone()),
        ("multiple", [first, second]) => Verdict::Multiple(first.clone(), second.clone()),
        _ => return Err(flaw("the claim must be unsolvable with no witness, unique with one, or multiple with two")),
    };
    Ok((Puzzle::with_rules(givens, rules).map_err(flaw)?, verdict))
}

fn flaw(why: impl ToString) -> ProofError {
    let why: String =
        why.to_string().chars().map(|each| if each.is_control() { '\u{fffd}' } else { each }).take(300).collect();
    ProofError::Rejected(format!("the manifest: {why}"))
}
