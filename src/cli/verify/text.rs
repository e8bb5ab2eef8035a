//! Verdicts in words and pictures.

use super::entry::Entry;
use crate::cli::shared::terminal::{BAD, DOUBTFUL, GOOD, colour, is_terminal, paint, place};
use itertools::Itertools;
use ninefold::{Cell, Grid, Outcome, Picture, Tone, Verdict};

/// Naming more cells than this helps nobody; JSON output has them all.
const NAMED_CELLS: usize = 12;

/// A set's line for a puzzle that needs attention; nothing for one that is unique beyond doubt.
pub fn problem(entry: &Entry<'_>, wants_cross_check: bool, out: &mut Vec<u8>) {
    let (outcome, verdict) = (entry.outcome, entry.outcome.verdict());
    let lacks_cross_check = wants_cross_check && !outcome.is_cross_checked();
    if matches!(verdict, Verdict::Unique(_)) && !lacks_cross_check {
        return;
    }
    let backing = if lacks_cross_check { backing(outcome) } else { String::new() };
    let text = format!("{}: {}{backing}\n{}", place(entry.record), headline(entry), suggestions(entry));
    out.extend_from_slice(text.as_bytes());
}

/// `solve`'s one line.
pub fn solution(entry: &Entry<'_>, out: &mut Vec<u8>) {
    match entry.outcome.verdict() {
        Verdict::Unique(solution) => solution.write_line(out),
        Verdict::Multiple(solution, _) => {
            solution.write_line(out);
            out.extend_from_slice(b" # multiple: one of several solutions");
        }
        _ => out.extend_from_slice(headline(entry).as_bytes()),
    }
    out.push(b'\n');
}

/// All that there is to say when the input is one puzzle.
pub fn alone(entry: &Entry<'_>) -> String {
    let pictures = if is_terminal() { pictures(entry) } else { String::new() };
    let solutions: String = entry.outcome.verdict().solutions().map(|solution| format!("{solution}\n")).collect();
    format!("{}{}\n{pictures}{solutions}{}", headline(entry), backing(entry.outcome), suggestions(entry))
}

fn headline(entry: &Entry<'_>) -> String {
    let verdict = entry.outcome.verdict();
    let (style, detail) = match verdict {
        Verdict::Unique(_) => (GOOD, "exactly one solution".into()),
        Verdict::Multiple(first, second) => {
            (DOUBTFUL, format!("two solutions differ in {}", cells(&first.differing(second))))
        }
        Verdict::Undecided(limit) => (DOUBTFUL, limit.to_string()),
        _ => (BAD, entry.conflict.as_ref().map_or_else(|| "no solution".into(), ToString::to_string)),
    };
    format!("{}: {detail}", paint(style, verdict.name()))
}

fn cells(cells: &[Cell]) -> String {
    let named = cells.iter().take(NAMED_CELLS).join(" ");
    if cells.len() > NAMED_CELLS { format!("{named} and {} more cells", cells.len() - NAMED_CELLS) } else { named }
}

fn backing(outcome: &Outcome) -> String {
    let engines = outcome.engines().iter().join(" and ");
    match outcome.engines() {
        [] => String::new(),
        _ if outcome.is_cross_checked() => format!(" ({engines} agree)"),
        [_] => format!(" ({engines} alone, not cross-checked)"),
        _ => format!(" ({engines} were the same engine here, so not cross-checked)"),
    }
}

fn suggestions(entry: &Entry<'_>) -> String {
    let Some(suggestions) = &entry.suggestions else { return String::new() };
    let repairs: String =
        suggestions.repairs().iter().map(|repair| format!("  to make it unique: {repair}\n")).collect();
    match (suggestions.is_complete(), repairs.is_empty()) {
        (false, _) => repairs + "  the timeout cut the search for suggestions short\n",
        (true, true) => "  no change to a single given makes it unique\n".into(),
        (true, false) => repairs,
    }
}

fn pictures(entry: &Entry<'_>) -> String {
    let board = || Picture::new(entry.puzzle);
    match entry.outcome.verdict() {
        Verdict::Unique(solution) => board().filled(solution).text(colour()),
        Verdict::Multiple(first, second) => {
            let draw =
                |solution: &Grid| board().filled(solution).mark(first.differing(second), Tone::Focus).text(colour());
            format!("{}\n{}", draw(first), draw(second))
        }
        _ => {
            let conflict = entry.conflict.iter().flat_map(|conflict| conflict.cells().iter().copied());
            board().mark(conflict, Tone::Wrong).text(colour())
        }
    }
}
