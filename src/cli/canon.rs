//! `ninefold canon`

use super::shared::input::InputArgs;
use super::shared::rows::{Format, FormatArgs, Row};
use super::shared::status::{Done, Status};
use super::shared::tally::fault_line;
use super::shared::terminal::{note, print};
use ninefold::internal::{Equivalence, Fault};
use ninefold::{Record, canonical};

const COLUMNS: &[&str] = &["source", "line", "id", "puzzle", "canonical", "up_to", "error", "unread"];

/// Print each puzzle's canonical form, which all its disguises share
///
/// One line a puzzle. For a classic 9x9 it is the minlex form: the least string, with a blank lowest, over every
/// relabelling, transposition and swap of bands, stacks, rows and columns. Other sizes and variants are only
/// relabelled. Nothing is solved. The exit status is 1 only if some record is not a board.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold canon puzzles.txt\n  ninefold canon puzzles.txt | sort -u | wc -l")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: FormatArgs,
}

pub fn run(args: &Args) -> Done {
    let format = args.output.format;
    let (mut any_invalid, mut any_other) = (false, false);
    format.begin(COLUMNS)?;
    let work = |records: Vec<Record>| {
        let mut out = Vec::with_capacity(records.len() * 82);
        records.iter().for_each(|record| write(record, format, &mut out));
        let has_other =
            records.iter().flat_map(Record::puzzle).any(|one| Equivalence::of(one) != Equivalence::Isomorphism);
        (out, records.iter().any(|record| record.puzzle().is_err()), has_other)
    };
    let read = args.input.stream(work, |(out, has_invalid, has_other)| {
        if has_other && !std::mem::replace(&mut any_other, true) {
            note(
                "only a classic 9x9 has a minlex form: other sizes and variants keep their cells in place and are \
                 relabelled, and puzzles whose rules tell digits apart stay as they are",
            );
        }
        any_invalid |= has_invalid;
        Ok(print(out)?)
    })?;
    Ok(read.max(Status::findings_if(any_invalid)))
}

fn write(record: &Record, format: Format, out: &mut Vec<u8>) {
    if format == Format::Text {
        match record.puzzle().map(canonical) {
            // A set has millions of these, so they go straight into the buffer.
            Ok(form) if form.has_default_rules() && record.unread().is_empty() => form.givens().write_line(out),
            Ok(form) => out.extend(record.statement_of(&form).bytes()),
            Err(invalid) => out.extend(fault_line(Fault::Invalid(invalid)).bytes()),
        }
        return out.push(b'\n');
    }
    let mut row = Row::about(record, format, COLUMNS, out);
    match record.puzzle() {
        Ok(puzzle) => {
            row.text("canonical", &canonical(puzzle).statement());
            row.text("up_to", Equivalence::of(puzzle).name());
        }
        Err(invalid) => row.text("error", &invalid.to_string()),
    }
    row.unread(record);
    row.end();
}
