//! `ninefold audit`

mod files;
mod findings;

use super::shared::engines::{CROSS_CHECKED, EngineArgs, SampleArgs};
use super::shared::input::{InputArgs, Source};
use super::shared::rows::{Format, OutputArgs};
use super::shared::status::{Done, Failure, Status};
use super::shared::stream::stream;
use super::shared::terminal::{self, place, print, printable};
use files::{FileArgs, Files};
use ninefold::{Audit, Auditor, Disagreement, Finding, PartialAudit, Position, Record, Requirement};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  ninefold audit book/ --report report.html
  ninefold audit set.csv --keep clean.csv --reject faulty.csv
  ninefold audit test.csv --against train.csv --summary
  ninefold audit week.txt --require rotate180,clues=24-30,rating=2.6-4.4";

/// Find all that is wrong with a set: verdicts, stated solutions, repeats, leaks, house rules
///
/// Prints one line for each finding, with its file and line, and then the totals. A puzzle that repeats an earlier
/// one is found in any disguise, within and across files. The exit status is 0 only if records were read and there is
/// no finding.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Report the puzzles that also stand in this file or folder, in any disguise; may be repeated
    #[arg(long, value_name = "OTHER", help_heading = "Checks")]
    against: Vec<PathBuf>,
    /// House rules, separated by commas: minimal, symmetric, rotate180, clues=22-30, rating=2.6-4.4, level=hard
    ///
    /// The symmetries are rotate180, rotate90, mirror, flip, diagonal and antidiagonal. A range may be one value, or
    /// open at one end: clues=17, clues=-30, rating=7-.
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Checks")]
    require: Vec<Requirement>,
    /// Rate the puzzles, and show where the set's own difficulty labels are out of order
    #[arg(long, help_heading = "Checks")]
    rate: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    files: FileArgs,
    /// Audit the shards that --save wrote as one set, in this order
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Shards")]
    #[arg(conflicts_with_all = ["inputs", "require", "rate", "keep", "reject", "save", "engines", "sample"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.sample.apply(args.engines.verifier(CROSS_CHECKED));
    let auditor = Auditor::new().verifier(verifier.clone()).rate(args.rate);
    let auditor = args.require.iter().cloned().fold(auditor, Auditor::require);
    let others = Source::all(&args.against)?;
    let mut inputs = if args.merge.is_empty() { args.input.files()? } else { args.merge.clone() };
    inputs.extend(others.iter().filter_map(Source::file).map(PathBuf::from));
    let mut job = Job { args, auditor: &auditor, audit: Audit::new(), files: args.files.create(&inputs)? };

    let read = job.read_all(&others);
    args.engines.report(&verifier);
    match read {
        Ok(Status::Fine) => job.files.commit(&job.audit)?,
        _ => job.files.abandon(),
    }
    Ok(read?.max(Status::findings_if(!job.audit.is_clean())))
}

struct Job<'a> {
    args: &'a Args,
    auditor: &'a Auditor,
    audit: Audit,
    files: Files,
}

impl Job<'_> {
    fn read_all(&mut self, others: &[Source]) -> Done {
        self.read_other_set(others)?;
        self.args.output.begin(findings::COLUMNS)?;
        let read = if self.args.merge.is_empty() { self.read_set()? } else { self.read_shards()? };
        if self.audit.records() > 0 {
            self.print_totals(read)?;
        }
        Ok(read)
    }

    fn read_other_set(&mut self, others: &[Source]) -> Result<(), Failure> {
        let input = &self.args.input;
        let work = |records: Vec<Record>| self.auditor.examine_other(Position::default(), &records);
        let read = stream(others, &input.read_options(), input.threads.count, work, |partial| {
            self.audit.add(partial);
            Ok(())
        })?;
        if read == Status::Fine {
            Ok(())
        } else {
            Err(Failure::new("leaks cannot be found without all of the other set"))
        }
    }

    fn read_set(&mut self) -> Done {
        let (input, auditor, splits) = (&self.args.input, self.auditor, self.files.takes_records());
        let work = |records: Vec<Record>| {
            let examined = auditor.examine(Position::default(), &records);
            (examined.map_err(|error| (culprit(&records, &error), error)), if splits { records } else { Vec::new() })
        };
        input.stream(work, |(examined, records)| {
            let partial = examined.map_err(|(culprit, disagreement)| {
                terminal::error(format_args!("the audit stops at {culprit}"));
                disagreement
            })?;
            let before = self.audit.records();
            let partial = partial.after(before);
            self.files.save(&partial);
            let findings = self.add(partial)?;
            Ok(self.files.split(Position::default().after(before), &records, &findings)?)
        })
    }

    fn read_shards(&mut self) -> Done {
        let (hasher, mut seen) = (RandomState::new(), HashMap::new());
        for path in &self.args.merge {
            let failure = |why: &dyn std::fmt::Display| Failure::new(format!("{}: {why}", path.display()));
            let bytes = std::fs::read(path).map_err(|error| failure(&error))?;
            let shard = PartialAudit::from_bytes(&bytes).map_err(|error| failure(&error))?;
            if let Some(earlier) = seen.insert(hasher.hash_one(&bytes), path) {
                return Err(failure(&format_args!("this shard was already merged, as {}", earlier.display())));
            }
            self.add(shard.after(self.audit.records()))?;
        }
        Ok(Status::Fine)
    }

    fn add(&mut self, partial: PartialAudit) -> Result<Vec<Finding>, Failure> {
        let found = self.audit.add(partial);
        if !self.args.output.summary {
            found.chunks(1024).try_for_each(|some| print(findings::render(some, self.args.output.format())))?;
        }
        Ok(found)
    }

    fn print_totals(&self, read: Status) -> std::io::Result<()> {
        let output = &self.args.output;
        if output.summary && output.format() == Format::Jsonl {
            return print(self.audit.to_json() + "\n");
        }
        let words = self.audit.to_string();
        let warning = (read != Status::Fine).then_some("But some of the input could not be read.");
        let lines: Vec<_> = words.lines().chain(warning).map(printable).collect();
        output.end(lines.join("\n"), &self.audit.totals())
    }
}

fn culprit(records: &[Record], disagreement: &Disagreement) -> String {
    let record = records.iter().find(|record| record.puzzle() == Ok(disagreement.puzzle()));
    record.map_or_else(|| format!("a puzzle made from one near {}", place(&records[0])), place)
}
