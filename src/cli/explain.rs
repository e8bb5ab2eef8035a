//! `ninefold explain`

use super::rate::why_not_unique;
use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::file::WholeFile;
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs, Row};
use super::shared::status::{Done, Failure, Status};
use super::shared::stream::{Fault, puzzles, with_results};
use super::shared::tally::Tally;
use super::shared::terminal::{self, colour, paint, place};
use anstyle::Style;
use ninefold::{
    Cell, Count, Ending, Explanation, Puzzle, Reasoner, Record, Step, Technique, Totals, Verdict, Verifier,
};
use std::io::Write;
use std::path::{Path, PathBuf};

const COLUMNS: &[&str] =
    &["source", "line", "id", "puzzle", "step", "technique", "rating", "cells", "verdict", "ending", "grid", "text"];
/// Solutions are counted this far to say how many there are.
const COUNT_LIMIT: u64 = 1000;
const GRID_KEY: &str = "In the grids: [ ] the step's cells, * its pattern or what a chain makes true, ~ the pattern's \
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
    /// locked-candidates, subsets, fish, wings, uniqueness, chains, survey and all, separated by commas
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

fn techniques(list: &str) -> Result<Chosen, ninefold::NameError> {
    Technique::parse_list(list).map(Chosen)
}

pub fn run(args: &Args) -> Done {
    if args.method == Method::Crook && args.techniques.is_some() {
        return Err(Failure::new("--techniques cannot be used with --method crook, which has rules of its own"));
    }
    let verifier = args.engines.verifier(CROSS_CHECKED);
    let status = match &args.html {
        Some(path) => write_page(args, &verifier, path)?,
        None => print_all(args, &verifier)?,
    };
    args.engines.report(&verifier);
    Ok(status)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// Solved, or given its hint.
    Done,
    Unfinished,
    NotUnique,
}

/// How many records have each [`Outcome`].
type Outcomes = [u64; 3];

fn print_all(args: &Args, verifier: &Verifier) -> Done {
    let (mut totals, mut outcomes) = (Totals::default(), Outcomes::default());
    args.output.begin(COLUMNS)?;
    let deliver = |(tally, batch): (Tally, Outcomes)| {
        outcomes.iter_mut().zip(batch).for_each(|(count, more)| *count += more);
        tally.deliver(&mut totals)
    };
    let read = args.input.stream(|records| explain_batch(args, verifier, &records), deliver)?;
    let (total, [done, unfinished, not_unique]) = (outcomes.iter().sum(), outcomes);
    if total > 1 && !args.hint || total > 0 && args.output.summary {
        let puzzles = if total == 1 { "puzzle" } else { "puzzles" };
        args.output.end(
            format_args!("{total} {puzzles}: {done} solved, {unfinished} unfinished, {not_unique} not unique"),
            &[("total", total), ("solved", done), ("unfinished", unfinished), ("not_unique", not_unique)],
        )?;
    }
    Ok(read.max(if totals.disagreements > 0 { Status::Disagreement } else { Status::findings_if(done < total) }))
}

fn explain_batch(args: &Args, verifier: &Verifier, records: &[Record]) -> (Tally, Outcomes) {
    let verified = verifier.verify_batch(puzzles(records));
    let (mut tally, mut outcomes) = (Tally::default(), Outcomes::default());
    for (record, result) in with_results(records, &verified) {
        match result {
            Ok((puzzle, outcome)) => {
                let report = Report::new(args, verifier, puzzle, outcome.verdict());
                outcomes[report.outcome() as usize] += 1;
                match args.output.format() {
                    _ if args.output.summary => {}
                    Format::Text => report.write_text(record, &mut tally),
                    format => report.write_rows(record, format, &mut tally.out),
                }
            }
            Err(fault) => {
                outcomes[Outcome::NotUnique as usize] += 1;
                tally.fault(record, &fault);
                if !args.output.summary {
                    write_fault(record, &fault, args.output.format(), &mut tally);
                }
            }
        }
    }
    (tally, outcomes)
}

fn write_fault(record: &Record, fault: &Fault<'_>, format: Format, tally: &mut Tally) {
    if format == Format::Text {
        return tally.line(format!("{}: {}\n", place(record), fault.line()));
    }
    let mut row = Row::about(record, format, COLUMNS, &mut tally.out);
    row.text("verdict", fault.name());
    row.text("text", &fault.reason());
    row.end();
}

fn write_page(args: &Args, verifier: &Verifier, path: &Path) -> Done {
    let mut file = WholeFile::create(path, &args.input.files()?)?;
    let record = args.input.only_record("explain --html")?;
    let puzzle = record.puzzle().map_err(|invalid| Failure::new(format!("{}: {invalid}", place(&record))))?;
    let outcome = verifier.verify(puzzle)?;
    let report = Report::new(args, verifier, puzzle, outcome.verdict());
    let Some(explanation) = &report.explanation else {
        terminal::error(format_args!("{}: {} No page is written.", place(&record), report.remark));
        return Ok(Status::Findings);
    };
    let title = record.id().map_or_else(|| "Sudoku, step by step".into(), |id| format!("{id}, step by step"));
    file.write_all(explanation.html(&title, &report.remark).as_bytes())?;
    file.commit()?;
    terminal::remark(report.summary(explanation));
    Ok(Status::findings_if(report.outcome() != Outcome::Done))
}

/// All that there is to say about one puzzle.
struct Report<'a> {
    args: &'a Args,
    verdict: &'a Verdict,
    /// The verdict as a sentence.
    remark: String,
    /// `None` for a puzzle with no solution, from which anything would follow.
    explanation: Option<Explanation>,
}

impl<'a> Report<'a> {
    fn new(args: &'a Args, verifier: &Verifier, puzzle: &Puzzle, verdict: &'a Verdict) -> Self {
        let mut reasoner =
            Reasoner::new().timeout(args.engines.timeout).verified_unique(matches!(verdict, Verdict::Unique(_)));
        if let Some(Chosen(techniques)) = &args.techniques {
            reasoner = reasoner.techniques(techniques.iter().copied());
        }
        if args.hint {
            // Crook's first move is to write the markups, which is no hint.
            reasoner = reasoner.max_steps(if args.method == Method::Crook { 2 } else { 1 });
        }
        let explanation = (!matches!(verdict, Verdict::Unsolvable)).then(|| match args.method {
            Method::Ladder => reasoner.explain(puzzle),
            Method::Crook => reasoner.crook(puzzle),
        });
        Self { args, verdict, remark: remark(verifier, puzzle, verdict), explanation }
    }

    fn is_hint(&self, explanation: &Explanation) -> bool {
        self.args.hint && !explanation.steps().is_empty()
    }

    fn outcome(&self) -> Outcome {
        match self.explanation.as_ref().filter(|_| matches!(self.verdict, Verdict::Unique(_))) {
            Some(explanation) if explanation.ending() == Ending::Solved || self.is_hint(explanation) => Outcome::Done,
            Some(_) => Outcome::Unfinished,
            None => Outcome::NotUnique,
        }
    }

    fn summary(&self, explanation: &Explanation) -> String {
        let sequel = match (explanation.ending(), self.verdict) {
            (Ending::Solved, Verdict::Multiple(..)) => " That is one solution of several.",
            (Ending::Solved, _) if self.args.techniques.is_some() => " These techniques suffice.",
            (Ending::Stuck, _) if self.args.techniques.is_some() => " These techniques do not suffice.",
            (Ending::Stuck, Verdict::Unique(_)) => " --method crook finishes it with guesses.",
            _ => "",
        };
        explanation.summary() + sequel
    }

    fn write_text(&self, record: &Record, tally: &mut Tally) {
        tally.line(format!("{}: {}", place(record), self.remark));
        if let Some(explanation) = &self.explanation {
            if self.args.grid {
                tally.line(GRID_KEY);
            }
            for (number, step) in (1..).zip(explanation.steps()) {
                tally.line(step_text(number, step, self.args.grid));
            }
            if !self.is_hint(explanation) {
                tally.line(format!("\n{}{}", explanation.picture().text(colour()), self.summary(explanation)));
            }
        }
        tally.line("");
    }

    fn write_rows(&self, record: &Record, format: Format, out: &mut Vec<u8>) {
        for (number, step) in (1..).zip(self.explanation.iter().flat_map(Explanation::steps)) {
            let mut row = Row::about(record, format, COLUMNS, out);
            row.number("step", number);
            fill(&mut row, step);
            row.end();
        }
        if self.explanation.as_ref().is_some_and(|explanation| self.is_hint(explanation)) {
            return;
        }
        let mut row = Row::about(record, format, COLUMNS, out);
        row.text("verdict", self.verdict.name());
        match &self.explanation {
            Some(explanation) => {
                row.text("ending", explanation.ending().name());
                row.grid("grid", explanation.grid());
                row.text("text", &format!("{} {}", self.remark, self.summary(explanation)));
            }
            None => row.text("text", &self.remark),
        }
        row.end();
    }
}

fn remark(verifier: &Verifier, puzzle: &Puzzle, verdict: &Verdict) -> String {
    let count = || verifier.count(puzzle, COUNT_LIMIT).map(|outcome| outcome.count());
    match verdict {
        Verdict::Unique(_) => "The puzzle has exactly one solution.".into(),
        Verdict::Multiple(..) => match count() {
            Ok(Count::Exactly(count)) => format!("The puzzle has {count} solutions, so logic alone cannot finish it."),
            _ => "The puzzle has many solutions, so logic alone cannot finish it.".into(),
        },
        Verdict::Unsolvable if puzzle.rules().marks().is_some() => {
            "The position has no solution: a digit or a pencil mark is wrong.".into()
        }
        Verdict::Unsolvable => "The puzzle has no solution; `ninefold verify` shows the givens at fault.".into(),
        _ => format!("No step relies on uniqueness, since {}.", why_not_unique(verdict).unwrap_or_default()),
    }
}

fn step_text(number: usize, step: &Step, with_grid: bool) -> String {
    let words = step.to_string().replace('\n', "\n     ");
    let (title, rest) = words.split_once(':').unwrap_or((&words, ""));
    let words = format!("{number:3}. {}:{rest}", paint(Style::new().bold(), title));
    if with_grid { format!("\n{words}\n\n{}", step.picture().text(colour()).trim_end()) } else { words }
}

fn fill(row: &mut Row<'_>, step: &Step) {
    row.text("technique", step.name());
    if let Some(score) = step.score() {
        row.number("rating", score);
    }
    row.names("cells", step.cells());
    row.json("digits", &step.digits().iter().collect::<Vec<u8>>());
    row.json("units", &step.houses().iter().map(ToString::to_string).collect::<Vec<_>>());
    row.json("placements", &candidates(step.placements()));
    row.json("eliminations", &candidates(step.eliminations()));
    row.text("text", &step.to_string());
}

fn candidates(candidates: &[(Cell, u8)]) -> serde_json::Value {
    candidates.iter().map(|(cell, digit)| serde_json::json!({ "cell": cell.to_string(), "digit": digit })).collect()
}
