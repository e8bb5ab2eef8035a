//! `ninefold check-proof`

use super::shared::input::ThreadArgs;
use super::shared::progress::Progress;
use super::shared::rows::{Format, OutputArgs, Row};
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal::{self, BAD, DOUBTFUL, GOOD, paint, print, printable};
use ninefold::{Certificate, ProofError, Puzzle, Verdict, Workers};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const COLUMNS: &[&str] = &["certificate", "valid", "puzzle", "rules", "verdict", "solutions", "error", "unread"];

/// Check certificates, trusting neither the engines nor the encoder
///
/// Confirms that each clause follows from the stated puzzle's rules or blocks the stated solution, then replays the
/// proof. Prints what each certificate proves: compare that puzzle with yours. The exit status is 0 if every
/// certificate is valid, whatever its verdict, and 1 if one is rejected.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold prove puzzles.txt -o proofs\n  ninefold check-proof proofs")]
pub struct Args {
    /// Folders that hold a certificate, or subfolders with one each
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

type Checked = Result<(Puzzle, Verdict, Vec<String>), ProofError>;

pub fn run(args: &Args) -> Done {
    let mut status = Status::Fine;
    let mut folders = Vec::new();
    for argument in &args.folders {
        status = status.max(find_certificates(argument, &mut folders));
    }
    if folders.is_empty() {
        return Ok(status);
    }
    args.output.begin(COLUMNS)?;
    let progress = Progress::new(Some(folders.len() as u64));
    let (mut rest, mut total, mut valid, mut rejected) = (folders.iter(), 0, 0, 0);
    Workers::new(args.threads.count).run(
        |_| rest.next(),
        |folder| (folder, Certificate::check_in(folder)),
        |(folder, checked): (&PathBuf, Checked)| {
            total += 1;
            valid += u64::from(checked.is_ok());
            rejected += u64::from(matches!(checked, Err(ProofError::Rejected(_))));
            progress.advance(1, total);
            if args.output.summary { Ok(()) } else { print(report(args.output.format(), folder, &checked)) }
        },
    )?;
    drop(progress);
    let unreadable = total - valid - rejected;
    let noun = if total == 1 { "certificate" } else { "certificates" };
    let tail = if unreadable > 0 { format!(", {unreadable} unreadable") } else { String::new() };
    let entries = [("total", total), ("valid", valid), ("rejected", rejected), ("unreadable", unreadable)];
    args.output.end(format!("{total} {noun}: {valid} valid, {rejected} rejected{tail}"), &entries)?;
    Ok(status.max(if unreadable > 0 { Status::Failed } else { Status::findings_if(rejected > 0) }))
}

/// Adds every folder that holds any file of a certificate, so that one which lacks its manifest is not passed over.
fn find_certificates(argument: &Path, folders: &mut Vec<PathBuf>) -> Status {
    let (before, mut status) = (folders.len(), Status::Fine);
    let is_certificate = |folder: &Path| Certificate::FILES.iter().any(|name| folder.join(name).exists());
    for entry in WalkDir::new(argument).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() && is_certificate(entry.path()) => folders.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => status = Failure::new(error).report(),
        }
    }
    if folders.len() == before && status == Status::Fine {
        let why = if argument.is_dir() { "no certificate found" } else { "expected the folder of a certificate" };
        terminal::error(format_args!("{}: {why}", argument.display()));
        return Status::Failed;
    }
    status
}

fn report(format: Format, folder: &Path, checked: &Checked) -> Vec<u8> {
    let folder = folder.display().to_string();
    if format == Format::Text {
        return format!("{}: {}\n", printable(&folder), describe(checked)).into();
    }
    let mut out = Vec::new();
    let mut row = Row::new(format, COLUMNS, &mut out);
    row.text("certificate", &folder);
    row.number("valid", checked.is_ok());
    match checked {
        Ok((puzzle, verdict, unread)) => {
            row.grid("puzzle", puzzle.givens());
            row.nested_rules("rules", puzzle);
            row.text("verdict", verdict.name());
            row.grids("solutions", verdict.solutions());
            if !unread.is_empty() {
                row.texts("unread", unread);
            }
        }
        Err(error) => row.text("error", &error.to_string()),
    }
    row.end();
    out
}

fn describe(checked: &Checked) -> String {
    match checked {
        Ok((puzzle, verdict, unread)) => {
            let mut text = format!("{}: {} {}", paint(GOOD, "valid"), verdict.name(), printable(&puzzle.statement()));
            if !unread.is_empty() {
                text += "\n  the proof holds for the rules as read, which leave out:";
                text.extend(
                    unread.iter().map(|what| format!("\n  {}: {}", paint(DOUBTFUL, "unread"), printable(what))),
                );
            }
            text
        }
        Err(ProofError::Rejected(flaw)) => format!("{}: {}", paint(BAD, "rejected"), printable(flaw)),
        Err(error) => format!("{}: {}", paint(BAD, "unreadable"), printable(&error.to_string())),
    }
}
