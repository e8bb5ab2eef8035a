//! Verdicts in words and pictures.

use crate::cli::shared::terminal::{BAD, DOUBTFUL, GOOD, colour, is_terminal, paint, picture_reading};
use crate::cli::shared::view::unread_lines;
use itertools::Itertools;
use ninefold::internal::{Tone, Verified};
use ninefold::{Grid, Picture, Puzzle, Record, Verdict};

/// All that there is to say when the input is one puzzle. `reading` has the lines on how it was read.
pub fn alone(puzzle: &Puzzle, verified: &Verified, reading: &str) -> String {
    let pictures = if is_terminal() { pictures(puzzle, verified) } else { String::new() };
    let solutions: String = verified.verdict().solutions().map(solution_lines).collect();
    format!("{}{}\n{pictures}{solutions}{reading}{}", headline(verified), backing(verified), suggestions(verified))
}

fn solution_lines(solution: &Grid) -> String {
    let extra = solution.extra_answer().into_iter().map(|(name, line)| format!("  {name}: {line}\n"));
    format!("{solution}\n{}", String::from_iter(extra))
}

/// What a variant was checked under, what was left out, and what a picture was read as.
pub fn reading(record: &Record, puzzle: &Puzzle) -> String {
    if puzzle.rules().is_classic() && record.unread().is_empty() {
        return picture_reading(record);
    }
    let lines = if puzzle.rules().has_lines() { "rows and columns; " } else { "" };
    let enforced = puzzle.rules().summary().join("; ");
    format!("  enforced: {lines}{enforced}\n{}{}", unread_lines(record), picture_reading(record))
}

pub fn headline(verified: &Verified) -> String {
    format!("{}: {}", verdict(verified.verdict()), verified.reason())
}

/// Its name, in its colour.
pub fn verdict(verdict: &Verdict) -> String {
    let style = match verdict {
        Verdict::Unique(_) => GOOD,
        Verdict::Unsolvable => BAD,
        _ => DOUBTFUL,
    };
    paint(style, verdict.name())
}

/// For a command that cross-checks only on request.
pub fn confirmation(was_wanted: bool, is_cross_checked: bool) -> &'static str {
    match (was_wanted, is_cross_checked) {
        (false, _) => "",
        (true, true) => " (cross-checked)",
        (true, false) => " (not cross-checked)",
    }
}

pub fn backing(verified: &Verified) -> String {
    let outcome = verified.outcome();
    let engines = outcome.engines().iter().join(" and ");
    match outcome.engines() {
        [] => String::new(),
        _ if outcome.is_cross_checked() => format!(" ({engines} agree)"),
        [_] => format!(" ({engines} alone, not cross-checked)"),
        _ => format!(" ({engines} were the same engine here, so not cross-checked)"),
    }
}

pub fn suggestions(verified: &Verified) -> String {
    let repairs: String =
        verified.suggestions().iter().map(|repair| format!("  to make it unique: {repair}\n")).collect();
    match verified.suggestions_are_complete() {
        Some(false) => repairs + "  the timeout cut the search for suggestions short\n",
        Some(true) if repairs.is_empty() => "  no change to a single given makes it unique\n".into(),
        _ => repairs,
    }
}

fn pictures(puzzle: &Puzzle, verified: &Verified) -> String {
    let draw = |solution: &Grid| Picture::new(puzzle).filled(solution).mark(verified.differing(), Tone::Focus);
    match verified.verdict() {
        Verdict::Unique(_) | Verdict::Multiple(..) => {
            verified.verdict().solutions().map(|solution| draw(solution).text(colour())).join("\n")
        }
        _ => {
            let conflict = verified.conflict().into_iter().flat_map(|conflict| conflict.cells().iter().copied());
            Picture::new(puzzle).mark(conflict, Tone::Wrong).text(colour())
        }
    }
}
