//! `ninefold verify`, and the part of it that `solve` shares.

mod entry;
mod text;

use super::shared::engines::{CROSS_CHECKED, EngineArgs, SampleArgs};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs};
use super::shared::status::{Done, Status};
use super::shared::stream::{Fault, puzzles, with_results};
use super::shared::tally::Tally;
use super::shared::terminal::{self, print};
use entry::{COLUMNS, Entry};
use ninefold::{Outcome, Puzzle, Record, Totals, Verifier};

const EXAMPLES: &str = "\
Examples:
  ninefold verify puzzles.txt
  ninefold verify --suggest 1..4..1..3..4...
  ninefold verify --format jsonl books/ > verdicts.jsonl
  ninefold verify --summary --sample 0.01 millions.csv.gz";

/// Say whether each puzzle has one solution, several or none
///
/// By default the native engine and the SAT solver must agree on every verdict. For a set, text output lists the
/// puzzles that are not unique. The exit status is 0 only if puzzles were read and all of them are unique.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Suggest the clues to add, change or remove that would make a puzzle unique
    #[arg(long)]
    suggest: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.sample.apply(args.engines.verifier(CROSS_CHECKED));
    let sampled = args.sample.sample.is_some();
    let wants_cross_check = args.engines.engines(CROSS_CHECKED).len() > 1 && !sampled;
    let job =
        Job { verifier, output: &args.output, wording: Wording::Problems, suggest: args.suggest, wants_cross_check };
    let status = job.run(&args.input, sampled)?;
    args.engines.report(&job.verifier);
    Ok(status)
}

/// What text output says of a set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    Problems,
    Solutions,
}

pub struct Job<'a> {
    pub verifier: Verifier,
    pub output: &'a OutputArgs,
    pub wording: Wording,
    pub suggest: bool,
    /// A verdict that one engine reached alone deserves a remark.
    pub wants_cross_check: bool,
}

struct Batch {
    tally: Tally,
    /// What to print instead, should this batch's one record be the whole input.
    alone: Option<String>,
}

impl Job<'_> {
    pub fn run(&self, input: &InputArgs, sampled: bool) -> Done {
        let mut totals = Totals::default();
        // The first record's text waits until we know whether a second one follows.
        let mut first: Option<(Vec<u8>, String)> = None;
        self.output.begin(COLUMNS)?;
        let read = input.stream(
            |records| self.check(&records),
            |Batch { mut tally, alone }| {
                first.take().map_or(Ok(()), |(in_set, _)| print(in_set))?;
                if let Some(alone) = alone.filter(|_| totals.total() == 0) {
                    first = Some((std::mem::take(&mut tally.out), alone));
                }
                tally.deliver(&mut totals)
            },
        )?;
        match first {
            Some((_, alone)) => print(alone)?,
            None if totals.total() > 0 => self.print_totals(&totals, sampled)?,
            None => {}
        }
        Ok(read.max(Status::of(&totals)))
    }

    fn print_totals(&self, totals: &Totals, sampled: bool) -> std::io::Result<()> {
        let mut entries = totals.entries();
        if sampled || self.wants_cross_check && totals.cross_checked < totals.decided() {
            entries.push(("cross_checked", totals.cross_checked));
        }
        let backing = match totals.cross_checked {
            _ if totals.decided() == 0 => String::new(),
            0 if self.wording == Wording::Solutions && !self.wants_cross_check => String::new(),
            0 if !sampled => " (not cross-checked)".into(),
            all if all == totals.decided() && !sampled => " (cross-checked)".into(),
            some => format!(" ({some} of {} cross-checked)", totals.decided()),
        };
        self.output.end(format_args!("{totals}{backing}"), &entries)
    }

    fn check(&self, records: &[Record]) -> Batch {
        let outcomes = self.verifier.verify_batch(puzzles(records));
        let mut batch = Batch { tally: Tally::default(), alone: None };
        for (record, result) in with_results(records, &outcomes) {
            match result {
                Ok((_, outcome)) if self.output.summary => batch.tally.totals.add(outcome),
                Ok((puzzle, outcome)) => self.diagnose(record, puzzle, outcome, records.len() == 1, &mut batch),
                Err(fault) => self.write_fault(record, &fault, records.len() == 1, &mut batch),
            }
        }
        batch
    }

    fn diagnose(&self, record: &Record, puzzle: &Puzzle, outcome: &Outcome, may_be_alone: bool, batch: &mut Batch) {
        let entry = match Entry::new(self, record, puzzle, outcome) {
            Ok(entry) => entry,
            Err(disagreement) => return self.write_fault(record, &Fault::Disagreement(&disagreement), false, batch),
        };
        batch.tally.totals.add(outcome);
        let out = &mut batch.tally.out;
        match (self.output.format(), self.wording) {
            (Format::Text, Wording::Problems) => text::problem(&entry, self.wants_cross_check, out),
            (Format::Text, Wording::Solutions) => text::solution(&entry, out),
            (format, _) => entry.write_row(format, out),
        }
        let is_full_view = self.wording == Wording::Problems || terminal::is_terminal();
        if may_be_alone && self.output.format() == Format::Text && is_full_view {
            batch.alone = Some(text::alone(&entry));
        }
    }

    fn write_fault(&self, record: &Record, fault: &Fault<'_>, may_be_alone: bool, batch: &mut Batch) {
        batch.tally.fault(record, fault);
        match (self.output.format(), self.wording, fault) {
            _ if self.output.summary => {}
            (Format::Text, Wording::Solutions, _) => batch.tally.line(fault.line()),
            (Format::Text, Wording::Problems, Fault::Invalid(invalid)) => {
                let text = terminal::point_at(record, invalid);
                batch.tally.out.extend_from_slice(text.as_bytes());
                batch.alone = may_be_alone.then_some(text);
            }
            (Format::Text, Wording::Problems, Fault::Disagreement(_)) => {}
            (format, ..) => entry::write_fault(record, fault, format, &mut batch.tally.out),
        }
    }
}
