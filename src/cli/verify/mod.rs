//! `ninefold verify`, and the part of it that `solve` shares.

pub mod text;

use super::generate::symmetry;
use super::shared::engines::{CROSS_CHECKED, EngineArgs, SampleArgs};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::table::TableArgs;
use super::shared::tally::Tally;
use super::shared::terminal::{self, place, plural};
use super::shared::view::{Printed, Printer, View};
use itertools::Itertools;
use ninefold::internal::{Fault, Verified};
use ninefold::{Constraint, Puzzle, Record, Report, Symmetry, Verdict, VerifyJob};
use std::collections::BTreeMap;

/// A set's wrong solutions are named one by one up to here. To list them all is the job of `audit`.
const NAMED_WRONG_SOLUTIONS: u64 = 3;

const EXAMPLES: &str = "\
Examples:
  ninefold verify puzzles.txt
  ninefold verify --suggest 1..4..1..3..4...
  ninefold verify 'https://www.f-puzzles.com/?load=...'
  ninefold verify --format jsonl books/ > verdicts.jsonl
  ninefold verify --keep-columns book.xlsx > checked.csv
  ninefold verify --summary --sample 0.01 millions.csv.gz";

/// Say whether each puzzle has one solution, several or none
///
/// By default the native engine and the SAT side must agree on every verdict. There varisat decides the first 100
/// classic 9x9 puzzles and one in 10,000 after them, and ninefold's own batch SAT solver decides the rest. Any other
/// puzzle goes to varisat, unless propagation settles it first. For a set, text output lists the puzzles that are not
/// unique. The exit status is 0 only if puzzles were read, all of them are unique, and every stated solution fits.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Suggest the changes that would make a puzzle unique, the likeliest first; `convert --mend` makes one
    #[arg(long)]
    suggest: bool,
    /// Suggest clues to add only together with their images, so that this symmetry is kept
    #[arg(long, requires = "suggest", default_value = "none", ignore_case = true, value_parser = symmetry())]
    symmetry: Symmetry,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.sample.apply(args.engines.verifier(CROSS_CHECKED));
    let expectation = match args.engines.engines(CROSS_CHECKED) {
        _ if args.sample.sample.is_some() => Expectation::Sample,
        [_] => Expectation::OneEngine,
        _ => Expectation::CrossCheck,
    };
    let is_listed = !args.output.summary;
    let job = VerifyJob::new().conflicts(is_listed).suggest(args.suggest && is_listed).symmetry(args.symmetry);
    let printer = Printer::new(&args.input, &args.output).table(&args.table);
    let (mut wrong_solutions, mut kinds) = (0, BTreeMap::<&str, u64>::new());
    let printed = printer.print(&job, &verifier, &Problems { expectation }, |remarks| {
        remarks.kinds.iter().for_each(|kind| *kinds.entry(kind).or_default() += 1);
        if let Some(warning) = remarks.wrong_solution {
            wrong_solutions += 1;
            if wrong_solutions <= NAMED_WRONG_SOLUTIONS {
                terminal::remark(warning);
            }
        }
    })?;
    if printer.is_text() && printed.totals.total() > 1 && !kinds.is_empty() {
        let kinds = kinds.iter().map(|(kind, puzzles)| format!("{kind} in {puzzles}")).join(", ");
        terminal::remark(format_args!("constraints enforced, with their numbers of puzzles: {kinds}"));
    }
    end(&printed, expectation, args.engines.uses_sat(CROSS_CHECKED))?;
    if wrong_solutions > 0 {
        let count = plural(wrong_solutions, "stated solution");
        terminal::error(format_args!("{count} did not fit; `ninefold audit` lists each with its cause"));
    }
    if printer.is_text() && !args.suggest && printed.totals.multiple + printed.totals.unsolvable > 0 {
        terminal::note("--suggest looks for the changes that would make a puzzle unique");
    }
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::of(&printed.totals)).max(Status::findings_if(wrong_solutions > 0)))
}

/// How many of the verdicts were meant to have a second opinion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expectation {
    OneEngine,
    Sample,
    CrossCheck,
}

/// Prints the totals with what stands behind them.
pub fn end(printed: &Printed<'_>, expectation: Expectation, uses_sat: bool) -> std::io::Result<()> {
    let totals = &printed.totals;
    let (checked, decided) = (totals.cross_checked, totals.decided());
    let mut entries = totals.entries();
    let is_partly_checked =
        expectation == Expectation::Sample || expectation == Expectation::CrossCheck && checked < decided;
    entries.extend(is_partly_checked.then_some(("cross_checked", checked)));
    entries.extend(uses_sat.then_some(("varisat", totals.by_varisat)));
    if decided == 0 {
        return printed.end(totals, entries);
    }
    let backing = match expectation {
        Expectation::Sample => format!("{checked} of {decided} cross-checked"),
        _ if checked == 0 => "not cross-checked".into(),
        _ if checked == decided => "cross-checked".into(),
        _ => format!("{checked} of {decided} cross-checked"),
    };
    let varisat = if uses_sat { format!("; varisat decided {}", totals.by_varisat) } else { String::new() };
    printed.end(format_args!("{totals} ({backing}){varisat}"), entries)
}

/// What standard error gets to hear of a record.
struct Remarks {
    wrong_solution: Option<String>,
    /// The kinds of constraint that were enforced, each once.
    kinds: Vec<&'static str>,
}

/// Of a set, only the puzzles that need attention.
struct Problems {
    expectation: Expectation,
}

impl View for Problems {
    type Result = Verified;
    type Extra = Remarks;

    #[inline]
    fn text(&self, record: &Record, puzzle: &Puzzle, verified: &Verified, tally: &mut Tally) {
        let lacks_cross_check = self.expectation == Expectation::CrossCheck && !verified.outcome().is_cross_checked();
        let needs_a_look = !record.unread().is_empty() || record.picture_reading().is_some();
        if !matches!(verified.verdict(), Verdict::Unique(_)) || lacks_cross_check || needs_a_look {
            let backing = if lacks_cross_check { text::backing(verified) } else { String::new() };
            tally.line(format!("{}: {}{backing}", place(record), text::headline(verified)));
            tally.out.extend([text::reading(record, puzzle), text::suggestions(verified)].concat().bytes());
        }
    }

    fn fault(&self, record: &Record, fault: Fault<'_>, tally: &mut Tally) {
        if let Fault::Invalid(invalid) = fault {
            tally.out.extend(terminal::point_at(record, invalid).bytes());
        }
    }

    fn alone(&self, report: &Report<'_, Verified>) -> Option<String> {
        match report.result() {
            Ok((puzzle, verified)) => Some(text::alone(puzzle, verified, &text::reading(report.record(), puzzle))),
            Err(Fault::Invalid(invalid)) => Some(terminal::point_at(report.record(), invalid)),
            Err(_) => None,
        }
    }

    fn names_unread(&self) -> bool {
        true
    }

    #[inline]
    fn extra(&self, report: &Report<'_, Verified>) -> Option<Remarks> {
        let (puzzle, verified) = report.result().ok()?;
        if puzzle.rules().is_classic() && verified.wrong_solution().is_none() {
            return None;
        }
        let placed = |fault| format!("{}: {}", place(report.record()), terminal::printable(fault));
        let kinds = puzzle.rules().constraints().iter().map(Constraint::name).unique().collect();
        Some(Remarks { wrong_solution: verified.wrong_solution().map(placed), kinds })
    }
}
