//! `ninefold explain`

use super::shared::advice::FLAGS;
use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::file::WholeFile;
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs};
use super::shared::status::{Done, Failure, Status};
use super::shared::tally::{Tally, fault_line};
use super::shared::terminal::{self, STRONG, colour, paint, place, plural};
use super::shared::view::{Printer, View, unread_lines};
use ninefold::internal::{Explained, Fault};
use ninefold::{Constraint, ExplainJob, Job, Puzzle, Record, Report, Step, Technique, Verdict, Verifier};
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) const GRID_KEY: &str = "In the grids: [ ] the step's cells, * its pattern or what a chain makes true, ~ the pattern's \
                        other half or what a chain makes false, + the digit to place, - the candidates to remove.";

/// Show the steps that a person would take
///
/// Each step comes from the simplest technique that has one, as in `rate`. A puzzle with pencil marks is taken up
/// from those marks. Steps that rely on uniqueness are used only once the puzzle is verified unique. The exit status
/// is 1 if a puzzle is not unique or the techniques do not suffice.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold explain --grid puzzle.txt
  ninefold explain --hint marks.txt
  ninefold explain --techniques singles,locked-candidates,x-wing puzzle.txt
  ninefold explain --method crook --html steps.html puzzle.txt")]
#[command(mut_arg("resume", |resume| resume.default_value_if("hint", "true", "true")))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Show the next step alone; implies --resume
    #[arg(long, conflicts_with = "summary")]
    hint: bool,
    /// How to solve
    #[arg(long, value_name = "METHOD", default_value = "ladder")]
    method: Method,
    /// Use these techniques alone, and say whether they suffice: names such as x-wing, or groups such as singles,
    /// locked-candidates, subsets, fish, wings, uniqueness, cages, clues, chains, survey and all, separated by commas
    #[arg(long, value_name = "LIST", value_parser = techniques)]
    techniques: Option<Chosen>,
    /// Draw the grid with its candidates at each step, and mark the step on it
    #[arg(long, visible_alias = "markup", help_heading = "Output")]
    grid: bool,
    /// Write a page with a picture for each step to this file, or - for standard output; takes one puzzle
    #[arg(long, value_name = "FILE", conflicts_with_all = ["grid", "format", "summary"], help_heading = "Output")]
    html: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// The techniques of the rating scale, with no guessing
    Ladder,
    /// Crook's algorithm in his notation: markups, preemptive sets, guesses and backtracks
    Crook,
}

#[derive(Clone)]
struct Chosen(Vec<Technique>);

fn techniques(list: &str) -> Result<Chosen, ninefold::internal::NameError> {
    Technique::parse_list(list).map(Chosen)
}

pub fn run(args: &Args) -> Done {
    if args.method == Method::Crook && args.techniques.is_some() {
        return Err(Failure::new("--techniques cannot be used with --method crook, which has rules of its own"));
    }
    let mut job = ExplainJob::new().crook(args.method == Method::Crook).hint(args.hint);
    if let Some(Chosen(techniques)) = &args.techniques {
        job = job.techniques(techniques.iter().copied());
    }
    let verifier = args.engines.verifier(CROSS_CHECKED);
    let status = match &args.html {
        Some(path) => write_page(args, &job, &verifier, path)?,
        None => print_all(args, &job, &verifier)?,
    };
    args.engines.report(&verifier);
    Ok(status)
}

fn print_all(args: &Args, job: &ExplainJob, verifier: &Verifier) -> Done {
    let (view, mut done) = (Steps { with_grids: args.grid }, 0);
    let printed = Printer::new(&args.input, &args.output).print(job, verifier, &view, |()| done += 1)?;
    let (total, unique) = (printed.totals.total(), printed.totals.unique);
    let (unfinished, not_unique) = (unique - done, total - unique);
    if total > 1 && !args.hint || args.output.summary {
        printed.end(
            format_args!(
                "{}: {done} solved, {unfinished} unfinished, {not_unique} not unique",
                plural(total, "puzzle")
            ),
            vec![("total", total), ("solved", done), ("unfinished", unfinished), ("not_unique", not_unique)],
        )?;
    }
    Ok(printed.read.max(Status::unless_disputed(&printed.totals, done < total)))
}

fn write_page(args: &Args, job: &ExplainJob, verifier: &Verifier, path: &Path) -> Done {
    let mut file = WholeFile::create(path, &args.input.files()?)?;
    let record = &args.input.only_record("explain --html")?;
    let report = job.report(&verifier.run().next_batch(record.puzzle()), record);
    let (puzzle, explained) = report.result().map_err(|fault| match fault {
        Fault::Invalid(invalid) => Failure::new(format!("{}: {}", place(record), FLAGS.invalid(invalid))),
        Fault::Disagreement(disagreement) => disagreement.clone().into(),
        _ => Failure::new(fault.reason()),
    })?;
    let title = record.id().map_or_else(|| "Sudoku, step by step".into(), |id| format!("{id}, step by step"));
    let Some(page) = explained.html(&title) else {
        let why =
            if explained.explanation().is_some() { summary(explained) } else { remark(record, puzzle, explained) };
        terminal::error(format_args!("{}: {why} No page is written.", place(record)));
        return Ok(Status::Findings);
    };
    file.write_all(page.as_bytes())?;
    file.commit()?;
    terminal::remark(format_args!("{}\n{}", summary(explained), unread_lines(record)));
    Ok(Status::findings_if(!explained.is_done()))
}

struct Steps {
    with_grids: bool,
}

impl View for Steps {
    type Result = Explained;
    /// There is one for each puzzle that is solved, or given its hint.
    type Extra = ();

    fn text(&self, record: &Record, puzzle: &Puzzle, explained: &Explained, tally: &mut Tally) {
        tally.line(format!("{}: {}", place(record), remark(record, puzzle, explained)));
        tally.out.extend(unread_lines(record).bytes());
        if let Some(explanation) = explained.explanation() {
            if self.with_grids {
                tally.line(GRID_KEY);
            }
            for (number, step) in (1..).zip(explanation.steps()) {
                tally.line(step_text(number, step, self.with_grids));
            }
            if !explained.is_hint() {
                tally.line(format!("\n{}{}", explanation.picture().text(colour()), summary(explained)));
            }
        }
        tally.line("");
    }

    fn names_unread(&self) -> bool {
        true
    }

    fn fault(&self, record: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(format!("{}: {}\n", place(record), fault_line(fault)));
    }

    fn rows(&self, report: &Report<'_, Explained>, format: Format, out: &mut Vec<u8>) {
        report.write_steps(format, out);
    }

    fn extra(&self, report: &Report<'_, Explained>) -> Option<()> {
        report.result().ok()?.1.is_done().then_some(())
    }
}

/// For a puzzle with no solution, it names the command that finds what is at fault.
fn remark(record: &Record, puzzle: &Puzzle, explained: &Explained) -> String {
    let remark = explained.remark();
    let has_moves = || record.game().is_ok_and(|game| game.puzzle() != puzzle);
    let has_marks = || puzzle.rules().constraints().iter().any(|rule| matches!(rule, Constraint::Marks { .. }));
    let advice = match explained.verdict() {
        Verdict::Unsolvable if has_moves() => "`ninefold hint` names the player's mistakes",
        Verdict::Unsolvable if !has_marks() => "`ninefold verify` shows the givens at fault",
        _ => return remark.into(),
    };
    format!("{}; {advice}.", remark.trim_end_matches('.'))
}

fn summary(explained: &Explained) -> String {
    explained.summary() + if explained.needs_guesses() { " --method crook finishes it with guesses." } else { "" }
}

pub(super) fn step_text(number: usize, step: &Step, with_grid: bool) -> String {
    let words = step.to_string().replace('\n', "\n     ");
    let (title, rest) = words.split_once(':').unwrap_or((&words, ""));
    let words = format!("{number:3}. {}:{rest}", paint(STRONG, title));
    if with_grid { format!("\n{words}\n\n{}", step.picture().text(colour()).trim_end()) } else { words }
}
