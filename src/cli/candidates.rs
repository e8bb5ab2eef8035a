//! `ninefold candidates`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::tally::{Tally, fault_line};
use super::shared::terminal::{DOUBTFUL, colour, is_terminal, paint, place};
use super::shared::view::{Printer, View};
use super::verify::text;
use itertools::Itertools;
use ninefold::internal::Fault;
use ninefold::{Candidates, CandidatesJob, Cell, Puzzle, Record, Report, Verdict};

const EXAMPLES: &str = "\
Examples:
  ninefold candidates draft.json
  ninefold candidates --counts 1..4........4..3
  ninefold candidates --engines native,sat --format jsonl drafts.txt";

/// Show the digits that each cell holds in some solution
///
/// Every digit shown has a solution that was checked against the rules. The native engine works alone unless
/// --engines says otherwise; with native,sat the absent digits are confirmed too. One --timeout covers each puzzle, and
/// the digits that it leaves unsettled are listed. The exit status is 1 if some record has no solution or was not
/// finished.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Count the solutions that have each digit, and mark the digits that would make the puzzle unique
    #[arg(long)]
    counts: bool,
    /// Stop counting at this many solutions for each digit
    #[arg(long, value_name = "N", requires = "counts", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let job = if args.counts { CandidatesJob::new().counts(args.limit) } else { CandidatesJob::new() };
    let (view, mut unfinished) = (Grids { wants_cross_check: args.engines.engines(NATIVE).len() > 1 }, 0);
    let printed = Printer::new(&args.input, &args.output).print(&job, &verifier, &view, |()| unfinished += 1)?;
    let totals = &printed.totals;
    let entries = [totals.entries(), vec![("unfinished", unfinished)]].concat();
    printed.end(format_args!("{totals}; {unfinished} unfinished"), entries)?;
    args.engines.report(&verifier);
    let has_findings = unfinished > 0 || totals.unique + totals.multiple < totals.total();
    Ok(printed.read.max(Status::unless_disputed(totals, has_findings)))
}

struct Grids {
    wants_cross_check: bool,
}

impl Grids {
    fn describe(&self, record: &Record, puzzle: &Puzzle, found: &Candidates) -> String {
        let words = match found.verdict() {
            Verdict::Unique(_) => "exactly one solution",
            Verdict::Multiple(..) => "these digits occur in some solution",
            Verdict::Unsolvable => "no solution, so no cell has a candidate",
            _ => "these digits were found so far",
        };
        let backing = text::confirmation(self.wants_cross_check, found.is_cross_checked());
        let grid = match found.verdict() {
            Verdict::Unsolvable => String::new(),
            _ if is_terminal() => found.picture(puzzle).text(colour()),
            _ => found.plain_grid(),
        };
        let (name, reading) = (text::verdict(found.verdict()), text::reading(record, puzzle));
        format!("{name}: {words}{backing}\n{grid}{reading}{}{}", counts(found), unsettled(found))
    }
}

impl View for Grids {
    type Result = Candidates;
    /// There is one for each puzzle that time ran out on.
    type Extra = ();

    fn text(&self, record: &Record, puzzle: &Puzzle, found: &Candidates, tally: &mut Tally) {
        tally.line(format!("{}: {}", place(record), self.describe(record, puzzle, found)));
    }

    fn fault(&self, record: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(format!("{}: {}\n", place(record), fault_line(fault)));
    }

    fn alone(&self, report: &Report<'_, Candidates>) -> Option<String> {
        report.result().ok().map(|(puzzle, found)| self.describe(report.record(), puzzle, found))
    }

    fn names_unread(&self) -> bool {
        true
    }

    fn extra(&self, report: &Report<'_, Candidates>) -> Option<()> {
        report.result().ok()?.1.limit().map(drop)
    }
}

/// A line for each cell that has a choice, and the clues that would settle them all.
fn counts(found: &Candidates) -> String {
    if found.making_unique().is_none() || !matches!(found.verdict(), Verdict::Multiple(..)) {
        return String::new();
    }
    let mut text = String::from("  each digit, with the number of solutions that have it:\n");
    for (cell, digits) in found.by_cell().filter(|(_, digits)| digits.len() > 1) {
        let counted = digits.iter().flat_map(|digit| Some(format!("{digit} ({})", found.count(cell, digit)?)));
        text += &format!("    {cell}: {}\n", counted.format(", "));
    }
    match found.clues_making_unique() {
        clues if !clues.is_empty() => {
            let sign = if is_terminal() { " (+ in the grid)" } else { "" };
            text + &format!("  to make it unique, add any one of these{sign}: {}\n", listed(&clues))
        }
        _ if found.limit().is_none() => text + "  no single clue makes it unique\n",
        _ => text,
    }
}

fn unsettled(found: &Candidates) -> String {
    let (Some(limit), digits) = (found.limit(), found.unsettled_digits()) else { return String::new() };
    let label = paint(DOUBTFUL, "unsettled");
    if digits.is_empty() {
        return format!("  {label}: {limit} before all was counted\n");
    }
    let sign = if is_terminal() { " (* in the grid)" } else { "" };
    format!("  {label}: {limit}, and these may be candidates too{sign}: {}\n", listed(&digits))
}

/// `2 or 5 at r1c1, 3 at r1c2`
fn listed(digits: &[(Cell, u8)]) -> String {
    let in_cell =
        |same: &[(Cell, u8)]| format!("{} at {}", same.iter().map(|(_, digit)| digit).join(" or "), same[0].0);
    digits.chunk_by(|(one, _), (other, _)| one == other).map(in_cell).join(", ")
}
