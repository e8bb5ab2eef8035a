//! `ninefold corrupt`

use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, FormatArgs, Row};
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal::{place, plural, print, remark, warning};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::internal::Broken;
use ninefold::{Defect, Disagreement, Puzzle, Record, Verdict, Verifier};

const COLUMNS: &[&str] = &["puzzle", "defect", "verdict", "source", "line", "unread"];

const EXAMPLES: &str = "\
Examples:
  ninefold corrupt puzzles.txt --seed 1 > broken.txt
  ninefold generate -n 100 | ninefold corrupt --defects no-solution,several-solutions --format csv";

/// Make labelled broken boards from good ones, for testing other software
///
/// Each unique puzzle gives one board for each defect, printed with the defect and the true verdict. Puzzles with
/// more than the classic rules need --format jsonl, which states the rules.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Makes the same boards on any machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The defects to make, separated by commas [default: the first eight]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = defect())]
    defects: Vec<Defect>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

/// What a worker makes of a batch.
#[derive(Default)]
struct Batch {
    out: Vec<u8>,
    boards: usize,
    /// About records that gave no boards at all.
    skipped: Vec<String>,
    /// Defects that a unique puzzle had no room for.
    left_out: usize,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(CROSS_CHECKED);
    let (mut boards, mut left_out, mut any_skipped) = (0, 0, false);
    args.output.format.begin(COLUMNS)?;
    let read = args.input.stream_run(
        &verifier,
        |verifier, records| {
            records.iter().try_fold(Batch::default(), |batch, record| batch.add(args, verifier, record))
        },
        |batch| {
            let batch = batch?;
            batch.skipped.iter().for_each(warning);
            any_skipped |= !batch.skipped.is_empty();
            (boards, left_out) = (boards + batch.boards, left_out + batch.left_out);
            Ok::<_, Failure>(print(batch.out)?)
        },
    )?;
    if boards + left_out > 0 {
        let rest = if left_out > 0 {
            format!("; {left_out} more could not be made from these puzzles")
        } else {
            String::new()
        };
        remark(format_args!("{}{rest}", plural(boards as u64, "broken board")));
    }
    args.engines.report(&verifier);
    Ok(read.max(Status::findings_if(any_skipped)))
}

impl Batch {
    fn add(mut self, args: &Args, verifier: &Verifier, record: &Record) -> Result<Self, Disagreement> {
        let defects = if args.defects.is_empty() { Defect::ALL } else { &args.defects };
        let why_not = match record.puzzle() {
            Err(invalid) => format!("it is invalid: {}", invalid.reason()),
            Ok(puzzle) if args.output.format != Format::Jsonl && !puzzle.has_default_rules() => {
                "its rules can only be stated with --format jsonl".to_owned()
            }
            Ok(puzzle) => {
                let broken = verifier.corrupt(puzzle, defects, args.seed)?;
                let verdict = if broken.is_empty() { Some(verifier.verify(puzzle)?.into_verdict()) } else { None };
                match verdict {
                    None | Some(Verdict::Unique(_)) => {
                        broken.iter().for_each(|board| write(record, puzzle, board, args.output.format, &mut self.out));
                        self.boards += broken.len();
                        self.left_out += defects.len() - broken.len();
                        return Ok(self);
                    }
                    Some(verdict) => format!("its verdict is {}, not unique", verdict.name()),
                }
            }
        };
        self.skipped.push(format!("{}: skipped, because {why_not}", place(record)));
        Ok(self)
    }
}

fn write(record: &Record, good: &Puzzle, broken: &Broken, format: Format, out: &mut Vec<u8>) {
    let defect = broken.defect();
    if format == Format::Text {
        return out.extend(format!("{} # {defect}: {}\n", broken.line(), defect.verdict()).bytes());
    }
    let mut row = Row::new(format, COLUMNS, out);
    row.text("puzzle", broken.line());
    row.rules(good);
    row.text("defect", defect.name());
    row.text("verdict", defect.verdict());
    row.text("source", record.source());
    row.number("line", record.line());
    row.unread(record);
    row.end();
}

fn defect() -> impl TypedValueParser<Value = Defect> {
    let every = || Defect::ALL.iter().chain(Defect::EXTRA).copied();
    PossibleValuesParser::new(every().map(Defect::name))
        .try_map(move |name| every().find(|defect| defect.name() == name).ok_or("no such defect"))
}
