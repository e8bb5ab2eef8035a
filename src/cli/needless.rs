//! `ninefold needless`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::tally::{Tally, fault_line};
use super::shared::terminal::{DOUBTFUL, colour, is_terminal, paint, place, plural};
use super::shared::view::{Printer, View};
use super::verify::text;
use itertools::Itertools;
use ninefold::internal::Fault;
use ninefold::{Cell, Constraint, Needless, NeedlessJob, Puzzle, Record, Report, Verdict};

/// List the givens and the constraints that a unique puzzle could do without
///
/// Each could go alone and leave the puzzle unique, but two of them may not be able to go together: `minimize` removes
/// givens one after another. The native engine works alone unless --engines says otherwise. One --timeout covers each
/// puzzle. The exit status is 1 if some record is not unique or was not finished.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold needless draft.json\n  ninefold needless --format jsonl book.txt")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let view = Lists { wants_cross_check: args.engines.engines(NATIVE).len() > 1 };
    let (mut clues, mut unfinished) = (0, 0);
    let printed = Printer::new(&args.input, &args.output).print(&NeedlessJob::new(), &verifier, &view, |found| {
        clues += found.clues;
        unfinished += u64::from(found.is_unfinished);
    })?;
    let totals = &printed.totals;
    let entries = [totals.entries(), vec![("needless", clues), ("unfinished", unfinished)]].concat();
    printed.end(format_args!("{totals}; {}, {unfinished} unfinished", plural(clues, "needless clue")), entries)?;
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::of(totals)).max(Status::findings_if(unfinished > 0)))
}

struct Found {
    clues: u64,
    is_unfinished: bool,
}

struct Lists {
    wants_cross_check: bool,
}

impl Lists {
    fn describe(&self, record: &Record, puzzle: &Puzzle, needless: &Needless, picture: &str) -> String {
        let (name, reading) = (text::verdict(needless.verdict()), text::reading(record, puzzle));
        if !matches!(needless.verdict(), Verdict::Unique(_)) {
            return format!(
                "{name}: {}, so no clue can be called needless\n{reading}",
                needless.reason().unwrap_or_default()
            );
        }
        let words = match (count(needless), needless.limit()) {
            (0, None) => "every clue is needed".into(),
            (0, Some(_)) => "no needless clue was found".into(),
            (1, _) => "1 clue could go".into(),
            (count, _) => format!("{count} clues could go, each by itself"),
        };
        let backing = text::confirmation(self.wants_cross_check, needless.is_cross_checked());
        let found = lines("needless", needless.givens(), needless.constraints());
        let unsettled = needless.limit().map_or_else(String::new, |limit| {
            let label = paint(DOUBTFUL, "unsettled");
            format!("  {limit}\n{}", lines(&label, needless.unsettled_givens(), needless.unsettled_constraints()))
        });
        format!("{name}: {words}{backing}\n{picture}{reading}{found}{unsettled}")
    }
}

impl View for Lists {
    type Result = Needless;
    type Extra = Found;

    fn text(&self, record: &Record, puzzle: &Puzzle, needless: &Needless, tally: &mut Tally) {
        tally.out.extend(format!("{}: {}", place(record), self.describe(record, puzzle, needless, "")).bytes());
    }

    fn fault(&self, record: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(format!("{}: {}", place(record), fault_line(fault)));
    }

    fn alone(&self, report: &Report<'_, Needless>) -> Option<String> {
        let (puzzle, needless) = report.result().ok()?;
        let picture = if is_terminal() { needless.picture(puzzle).text(colour()) } else { String::new() };
        Some(self.describe(report.record(), puzzle, needless, &picture))
    }

    fn names_unread(&self) -> bool {
        true
    }

    fn extra(&self, report: &Report<'_, Needless>) -> Option<Found> {
        let (_, needless) = report.result().ok()?;
        Some(Found { clues: count(needless), is_unfinished: needless.limit().is_some() })
    }
}

fn count(needless: &Needless) -> u64 {
    (needless.givens().len() + needless.constraints().len()) as u64
}

/// One line for all the givens, and one for each constraint.
fn lines(label: &str, givens: &[Cell], constraints: &[Constraint]) -> String {
    let givens = (!givens.is_empty()).then(|| format!("the givens at {}", givens.iter().format(" ")));
    let constraints = constraints.iter().map(|constraint| format!("{constraint:#}"));
    givens.into_iter().chain(constraints).map(|clue| format!("  {label}: {clue}\n")).collect()
}
