//! `ninefold audit`

mod files;
mod findings;

use super::shared::advice::FLAGS;
use super::shared::engines::{CROSS_CHECKED, EngineArgs, SampleArgs};
use super::shared::file::refuse_own_output;
use super::shared::input::{InputArgs, Source};
use super::shared::progress::Progress;
use super::shared::rows::{Format, OutputArgs};
use super::shared::status::{Done, Failure, Status};
use super::shared::stream;
use super::shared::terminal::{self, print, printable};
use files::{FileArgs, Files};
use findings::Printer;
use ninefold::{Audit, AuditError, AuditEvent, AuditInput, AuditJob, Auditor, ReadOptions, Requirement};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  ninefold audit book/ --report report.html
  ninefold audit delivery.xlsx --suggest --require solutions,ids,labels --report report.html
  ninefold audit set.csv --keep clean.csv --reject faulty.csv
  ninefold audit test.csv --against train.csv --require distinct-solutions --summary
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
    /// House rules, separated by commas: minimal, symmetric, rotate180, clues=22-30, rating=2.6-4.4, level=hard,
    /// solutions, ids, labels, distinct-solutions
    ///
    /// With solutions each record must state one, and with ids none may repeat. With labels each difficulty label must
    /// be within one level of the rating. With distinct-solutions no two puzzles may share a solution grid in any
    /// disguise, in the set or with --against.
    ///
    /// The symmetries are rotate180, rotate90, mirror, flip, diagonal and antidiagonal. A range may be one value, or
    /// open at one end: clues=17, clues=-30, rating=7-.
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Checks")]
    require: Vec<Requirement>,
    /// Rate the puzzles, and show where the set's own difficulty labels are out of order
    #[arg(long, help_heading = "Checks")]
    rate: bool,
    /// List the changes that would mend each faulty puzzle, the likeliest first
    #[arg(long, help_heading = "Checks")]
    suggest: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    files: FileArgs,
    /// Audit the shards that --save wrote as one set, in this order
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Shards")]
    #[arg(conflicts_with_all = ["inputs", "require", "rate", "suggest", "keep", "reject", "save", "engines", "sample"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let others = Source::all(&args.against)?;
    let sources = if args.merge.is_empty() { args.input.sources()? } else { Vec::new() };
    let read_files = others.iter().chain(&sources).filter_map(Source::file);
    refuse_own_output(read_files.clone())?;
    let mut files = args.files.create(&read_files.map(PathBuf::from).chain(args.merge.clone()).collect::<Vec<_>>())?;

    let verifier = args.sample.apply(args.engines.verifier(CROSS_CHECKED));
    let auditor = Auditor::new().verifier(verifier.clone()).rate(args.rate).suggest(args.suggest);
    let auditor = args.require.iter().cloned().fold(auditor, Auditor::require);
    let audited = audit(args, auditor, &sources, &others, &mut files);
    args.engines.report(&verifier);
    match &audited {
        Ok((audit, Status::Fine)) => files.commit(audit)?,
        _ => files.abandon(),
    }
    audited.map(|(audit, read)| read.max(Status::findings_if(!audit.is_clean())))
}

/// Prints the findings and the totals. The status says whether all the input could be read.
fn audit(
    args: &Args,
    auditor: Auditor,
    sources: &[Source],
    others: &[Source],
    files: &mut Files,
) -> Result<(Audit, Status), Failure> {
    let options = args.input.read_options();
    let job = AuditJob::new(auditor).threads(args.input.threads.count);
    let job = job.with_records(files.takes_records()).with_shard(files.takes_shard());
    let job = sources.iter().fold(job, |job, source| job.input(input(source, &options)));
    let job = others.iter().fold(job, |job, source| job.against(input(source, &options)));
    let job =
        args.merge.iter().fold(job, |job, path| job.shard(path.display().to_string(), move || std::fs::read(path)));

    let printer = Printer::new(&args.output, has_more_to_say(args, sources));
    printer.begin()?;
    let length: Option<u64> = others.iter().chain(sources).map(Source::length).sum();
    let progress = Progress::new(length.filter(|_| args.merge.is_empty()));
    let mut read = Status::Fine;
    let audit = job.run(|event| {
        match event {
            AuditEvent::Note { input, note } => stream::report(input, note),
            AuditEvent::Unreadable { error, .. } => {
                terminal::error(FLAGS.error(&error));
                read = Status::Failed;
            }
            AuditEvent::Checked { keep, records, .. } => files.split(records, keep)?,
            AuditEvent::Findings(findings) => printer.print(findings)?,
            AuditEvent::Progress { records, bytes } => progress.advance(records, bytes),
            AuditEvent::Shard(shard) => files.save(shard)?,
            _ => {}
        }
        Ok::<(), Failure>(())
    })?;
    drop(progress);
    if audit.records() > 0 {
        print_totals(args, &audit, read)?;
    }
    Ok((audit, read))
}

/// Whether findings may have repairs, unread rules or cells of a sheet.
fn has_more_to_say(args: &Args, sources: &[Source]) -> bool {
    let is_workbook =
        |source: &Source| source.name().to_lowercase().rsplit('.').next().is_some_and(|end| end.starts_with("xls"));
    args.suggest || args.input.ignore_unread || !args.merge.is_empty() || sources.iter().any(is_workbook)
}

fn input<'a>(source: &'a Source, options: &'a ReadOptions) -> AuditInput<'a> {
    AuditInput::new(source.name(), || source.open(options))
}

fn print_totals(args: &Args, audit: &Audit, read: Status) -> std::io::Result<()> {
    let output = &args.output;
    // The totals in words hold the warnings already.
    if output.summary && output.format() != Format::Text {
        audit.warnings().iter().for_each(terminal::warning);
    }
    if output.summary && output.format() == Format::Jsonl {
        return print(audit.to_json() + "\n");
    }
    let words = audit.to_string();
    let warning = (read != Status::Fine).then_some("But some of the input could not be read.");
    let lines: Vec<_> = words.lines().chain(warning).map(printable).collect();
    output.end(lines.join("\n"), &audit.totals())
}

impl From<AuditError> for Failure {
    fn from(error: AuditError) -> Self {
        match error {
            AuditError::Disagreement { place, disagreement } => {
                terminal::error(format_args!("the audit stops at {place}"));
                Self::from(*disagreement)
            }
            other => Self::new(other),
        }
    }
}
