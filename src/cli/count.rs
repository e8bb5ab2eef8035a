//! `ninefold count`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs, Row};
use super::shared::status::{Done, Status};
use super::shared::stream::{Fault, puzzles, with_results};
use super::shared::tally::Tally;
use ninefold::{Count, Outcome, Record, Totals, Verifier};

const COLUMNS: &[&str] = &["source", "line", "id", "puzzle", "count", "exact", "engines", "cross_checked", "error"];

/// Print each puzzle's number of solutions
///
/// One line a puzzle: the exact number, or N+ where counting stopped at the limit. The native engine works alone
/// unless --engines says otherwise. The exit status is 1 only if some record could not be counted.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold count puzzles.txt\n  ninefold count --limit 1000 ................")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Stop counting at this many solutions
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let mut totals = Totals::default();
    args.output.begin(COLUMNS)?;
    let read = args.input.stream(|records| count(args, &verifier, &records), |tally| tally.deliver(&mut totals))?;
    if totals.total() > 0 {
        args.output.end(totals, &totals.entries())?;
    }
    args.engines.report(&verifier);
    let counted = Status::findings_if(totals.decided() < totals.total());
    Ok(read.max(if totals.disagreements > 0 { Status::Disagreement } else { counted }))
}

fn count(args: &Args, verifier: &Verifier, records: &[Record]) -> Tally {
    // Counting to two at least lets the totals tell unique from multiple.
    let outcomes = verifier.count_batch(puzzles(records), args.limit.max(2));
    let mut tally = Tally::default();
    for (record, result) in with_results(records, &outcomes) {
        match result.as_ref().map(|(_, outcome)| outcome.count()) {
            Ok(Count::Exactly(0)) => tally.totals.unsolvable += 1,
            Ok(Count::Exactly(1)) => tally.totals.unique += 1,
            Ok(Count::Undecided(_)) => tally.totals.undecided += 1,
            Ok(_) => tally.totals.multiple += 1,
            Err(fault) => tally.fault(record, fault),
        }
        if !args.output.summary {
            write(args, record, result.map(|(_, outcome)| outcome), &mut tally);
        }
    }
    tally
}

fn write(args: &Args, record: &Record, result: Result<&Outcome<Count>, Fault<'_>>, tally: &mut Tally) {
    let counted = result.map(|outcome| match outcome.count() {
        Count::Exactly(count) | Count::AtLeast(count) if count >= args.limit => (Count::AtLeast(args.limit), outcome),
        count => (count, outcome),
    });
    if args.output.format() == Format::Text {
        return tally.line(match counted {
            Ok((Count::Undecided(limit), _)) => format!("undecided: {limit}"),
            Ok((count, _)) => count.to_string(),
            Err(fault) => fault.line(),
        });
    }
    let mut row = Row::about(record, args.output.format(), COLUMNS, &mut tally.out);
    match counted {
        Ok((count @ (Count::Exactly(number) | Count::AtLeast(number)), outcome)) => {
            row.number("count", number);
            row.number("exact", count == Count::Exactly(number));
            row.backing(outcome);
        }
        Ok((Count::Undecided(limit), _)) => row.text("error", &format!("undecided: {limit}")),
        Ok((count, _)) => row.text("error", &count.to_string()),
        Err(fault) => row.text("error", &fault.reason()),
    }
    row.end();
}
