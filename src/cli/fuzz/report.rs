//! Failures and totals, for a person or as rows.

use super::super::shared::rows::{Format, Row};
use super::super::shared::status;
use super::super::shared::terminal::{BAD, STRONG, note, paint, plural, print, printable, warning};
use super::args::Args;
use itertools::Itertools;
use ninefold::fuzz::{Error, Failure, Totals};
use serde_json::Value;
use std::io;
use std::time::Duration;

const COLUMNS: &[&str] = &[
    "failure",
    "puzzle",
    "original",
    "verdict",
    "answer",
    "reason",
    "original_reason",
    "kind",
    "boards",
    "repeats",
    "input",
    "replay",
];
/// Enough for a grid with its rules, or for the end of a traceback.
const MOST_LINES: usize = 14;
const WIDEST: usize = 200;

pub fn failures(args: &Args, failures: &[Failure], replays: &[String]) -> io::Result<()> {
    let (format, mut out) = (args.output.format(), Vec::new());
    args.output.begin(COLUMNS)?;
    for (failure, replay) in failures.iter().zip(replays).filter(|_| !args.output.summary) {
        if format == Format::Text {
            let heading = format!("{}: {}", paint(BAD, failure.failure), paint(STRONG, printable(&failure.reason)));
            out.extend(format!("{heading}\n{}\n", details(failure, replay)).bytes());
        } else {
            write_row(failure, replay, format, &mut out);
        }
    }
    print(out)
}

fn write_row(failure: &Failure, replay: &str, format: Format, out: &mut Vec<u8>) {
    let fields = serde_json::to_value(failure).expect("a failure has a JSON form");
    let mut row = Row::new(format, COLUMNS, out);
    for (name, value) in fields.as_object().into_iter().flatten() {
        match value {
            Value::String(text) => row.text(name, text),
            Value::Null => {}
            other => row.number(name, other),
        }
    }
    row.text("replay", replay);
    row.end();
}

/// The lines under a failure's heading.
pub fn details(failure: &Failure, replay: &str) -> String {
    let mut text =
        entry("board", if failure.input.is_empty() { "(an empty line)" } else { &failure.input }, usize::MAX);
    text += &entry("answer", &abridged(&failure.answer), WIDEST);
    if failure.original != failure.puzzle {
        text += &entry("was", &failure.original, usize::MAX);
        if failure.original_reason != failure.reason {
            text += &entry("", &failure.original_reason, WIDEST);
        }
    }
    let all = if failure.boards > 1 {
        format!("; {} boards in all failed in this way", failure.boards)
    } else {
        String::new()
    };
    text += &entry("kind", &format!("{}{all}", failure.kind), WIDEST);
    if failure.repeats == Some(false) {
        text += &entry("note", "it did not fail again in a new process: earlier boards or chance play a part", WIDEST);
    }
    text + &format!("  {:<7} {replay}\n", "replay")
}

/// A label, and beside it the lines of a text that may be anyone's.
fn entry(label: &str, text: &str, widest: usize) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    let line = |(label, line): (&str, &str)| {
        let cut = line.floor_char_boundary(widest);
        let more = if cut < line.len() { " [...]" } else { "" };
        format!("  {label:<7} {}{more}\n", printable(&line[..cut].replace('\t', "    ")))
    };
    labels.zip(text.lines()).map(line).collect()
}

fn abridged(text: &str) -> String {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).collect_vec();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2 + 1, ["[...]"]);
    }
    lines.join("\n")
}

pub fn summary(
    args: &Args,
    failures: &[Failure],
    totals: Totals,
    time: Duration,
    is_cut_short: bool,
) -> io::Result<()> {
    let Totals { boards, right, gave_up, failed, .. } = totals;
    let given_up = if gave_up > 0 { format!(", {gave_up} given up") } else { String::new() };
    let distinct = failures.len() as u64;
    let ways = if distinct > 0 { format!(" in {}", plural(distinct, "way")) } else { String::new() };
    let words = format!(
        "{}{} in {:.1} s: {right} right{given_up}, {failed} failed{ways}",
        if is_cut_short { "interrupted after " } else { "" },
        plural(boards, "board"),
        time.as_secs_f64()
    );
    let entries =
        [("boards", boards), ("right", right), ("gave_up", gave_up), ("failed", failed), ("failures", distinct)];
    args.output.end(words, &entries)?;
    if failures.iter().any(|it| it.failure == "unreadable-answer" && (1..200).contains(&it.answer.len())) {
        note("--says names the program's own words, as in --says 'unsolvable=No luck'");
    }
    if failures.iter().any(|it| it.failure == "accepted-malformed") {
        note("if the program takes sound input for granted, add --skip malformed");
    }
    if gave_up > right {
        warning("the program gave up on most boards, so little was tested");
    }
    Ok(())
}

pub fn failure(error: Error) -> status::Failure {
    match error {
        Error::Disagreement(disagreement) => disagreement.into(),
        other => status::Failure::new(other),
    }
}

/// As [`failure`], with what to try if the program could not be understood.
pub fn explain(args: &Args, error: Error) -> status::Failure {
    let Error::NoAnswer { board, conduct, answer, .. } = &error else { return failure(error) };
    let way_in = if args.takes_board_as_argument() { "in place of {}" } else { "on standard input" };
    status::Failure::new(format!(
        "no answer of the program's can be read: even on an easy puzzle, it {conduct}\n{}{}\
         It got the board {way_in}, with --as {}, and was held to --claims {}.\n\
         --says names its own words, and --patience gives it more time.",
        entry("board", board, usize::MAX),
        entry("answer", &abridged(answer), WIDEST),
        args.spelling.name(),
        args.claims.name()
    ))
}
