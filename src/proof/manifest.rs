//! The certificate's JSON file: the puzzle, its rules, the claim and the witnesses.

use super::ProofError;
use crate::puzzle::json::{puzzle_from_json, puzzle_to_json};
use crate::puzzle::{Grid, Puzzle};
use crate::verify::Verdict;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

const FORMAT: &str = "ninefold-certificate";
const EXTRA_GIVENS: &str = "extra_givens";
const VERSION: u64 = 3;

/// A puzzle, what is claimed of it, and what its reader could not read.
pub(super) type Claim = (Puzzle, Verdict, Vec<String>);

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
    extra_givens: Option<String>,
    rules: Map<String, Value>,
    #[serde(default)]
    unread: Vec<String>,
    claim: String,
    witnesses: Vec<String>,
}

pub(super) fn write(puzzle: &Puzzle, verdict: &Verdict, unread: &[String]) -> String {
    let mut rules = puzzle_to_json(puzzle);
    let [givens, extra_givens] = ["givens", EXTRA_GIVENS].map(|key| rules.shift_remove(key));
    // Stated even when it is the usual shape, so that a reader need not know which that is.
    rules.extend(puzzle.rules().box_shape().map(|shape| ("box".into(), json!(shape))));
    let fields = [
        ("format", Some(json!(FORMAT))),
        ("version", Some(json!(earliest_version(puzzle, unread)))),
        ("puzzle", givens),
        (EXTRA_GIVENS, extra_givens),
        ("rules", Some(rules.into())),
        ("unread", (!unread.is_empty()).then(|| json!(unread))),
        ("claim", Some(json!(verdict.name()))),
        ("witnesses", Some(verdict.solutions().map(whole_line).collect())),
    ];
    let mut lines = fields.into_iter().filter_map(|(key, value)| Some(format!("  \"{key}\": {}", value?)));
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

/// So that every release that could check the certificate does.
fn earliest_version(puzzle: &Puzzle, unread: &[String]) -> u64 {
    match puzzle.rules() {
        rules if !rules.is_plain() || !unread.is_empty() => 3,
        rules if !rules.is_classic() => 2,
        _ => 1,
    }
}

/// The `line` form, going on through the extra cells.
fn whole_line(grid: &Grid) -> String {
    grid.extra_lines().into_iter().fold(grid.to_string(), |line, (_, more)| line + &more)
}

/// Whether the text is meant as a manifest of any version, sound or not.
pub(super) fn is_manifest(text: &[u8]) -> bool {
    serde_json::from_slice(text).is_ok_and(|heading: Heading| heading.format == FORMAT)
}

/// The puzzle and what is claimed of it. Nothing is checked yet but the form.
pub(super) fn read(text: &[u8]) -> Result<Claim, ProofError> {
    let Heading { format, version } = serde_json::from_slice(text).map_err(flaw)?;
    if format != FORMAT || version == 0 {
        return Err(flaw("it is not a ninefold certificate"));
    }
    if version > VERSION {
        return Err(ProofError::Version(version));
    }
    let Manifest { puzzle, extra_givens, mut rules, unread, claim, witnesses, .. } =
        serde_json::from_slice(text).map_err(flaw)?;
    if rules.contains_key(EXTRA_GIVENS) {
        return Err(flaw("extra_givens must stand beside the rules, not among them"));
    }
    rules.extend(extra_givens.map(|line| (EXTRA_GIVENS.into(), line.into())));
    let puzzle = puzzle_from_json(&puzzle, rules).map_err(flaw)?;
    let witness = |(at, line): (usize, &String)| {
        let which = ["the first", "the second"].get(at).unwrap_or(&"a further");
        Grid::from_line(&puzzle.geometry(), line).map_err(|why| flaw(format_args!("in {which} witness, {why}")))
    };
    let witnesses = witnesses.iter().enumerate().map(witness).collect::<Result<Vec<Grid>, _>>()?;
    let verdict = match (claim.as_str(), &witnesses[..]) {
        ("unsolvable", []) => Verdict::Unsolvable,
        ("unique", [solution]) => Verdict::Unique(solution.clone()),
        ("multiple", [first, second]) => Verdict::Multiple(first.clone(), second.clone()),
        _ => return Err(flaw("the claim must be unsolvable with no witness, unique with one, or multiple with two")),
    };
    Ok((puzzle, verdict, unread))
}

fn flaw(why: impl ToString) -> ProofError {
    let why: String =
        why.to_string().chars().map(|each| if each.is_control() { '\u{fffd}' } else { each }).take(300).collect();
    ProofError::Rejected(format!("the manifest: {why}"))
}
