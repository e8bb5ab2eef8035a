//! `ninefold prove`

use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs, Row};
use super::shared::status::{Done, Failure, Status};
use super::shared::stream::Fault;
use super::shared::tally::Tally;
use super::shared::terminal::{place, printable};
use super::shared::view::unread_lines;
use ninefold::{Certificate, ProofError, Record, Totals, Verdict};
use std::fs;
use std::path::{Path, PathBuf};

const COLUMNS: &[&str] = &["source", "line", "id", "puzzle", "verdict", "certificate", "error", "unread"];

/// Write certificates that prove each puzzle's verdict
///
/// A certificate is a JSON manifest with the puzzle, the claim and the witnesses, and for unique and unsolvable also a
/// DIMACS formula with an LRAT proof. One puzzle's files go into DIR itself; those of a set go into DIR/000001,
/// DIR/000002 and so on. Certificates already there are replaced. The exit status is that of verify.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold prove puzzles.txt -o proofs\n  ninefold check-proof proofs")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The folder to write into
    #[arg(short = 'o', long = "output", value_name = "DIR", help_heading = "Output")]
    folder: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

/// A record, and unless it is invalid what came of proving it.
type Attempt = (Record, Option<Result<Certificate, ProofError>>);

pub fn run(args: &Args) -> Done {
    refuse_to_overwrite(args)?;
    let verifier = args.engines.verifier(CROSS_CHECKED);
    let prove = |record: Record| {
        let noted = |certificate: Certificate| certificate.with_unread(record.unread().to_vec());
        let certificate = record.puzzle().ok().map(|puzzle| verifier.prove(puzzle).map(noted));
        (record, certificate)
    };
    let mut shelf = Shelf { args, first: None, numbered: 0, totals: Totals::default() };
    args.output.begin(COLUMNS)?;
    let read = args.input.stream(
        |records| records.into_iter().map(prove).collect::<Vec<Attempt>>(),
        |attempts| attempts.into_iter().try_for_each(|attempt| shelf.add(attempt)),
    )?;
    let totals = shelf.finish()?;
    if totals.total() > 0 {
        args.output.end(totals, &totals.entries())?;
    }
    args.engines.report(&verifier);
    Ok(read.max(Status::of(&totals)))
}

fn refuse_to_overwrite(args: &Args) -> Result<(), Failure> {
    let Ok(folder) = args.folder.canonicalize() else { return Ok(()) };
    let namesake = Certificate::FILES.iter().map(|name| args.folder.join(name)).find(|file| file.exists());
    let is_ours =
        |file: &PathBuf| file.starts_with(&folder) && Certificate::FILES.iter().any(|name| file.ends_with(name));
    let input = args.input.files()?.iter().flat_map(fs::canonicalize).find(is_ours);
    let (file, what) = match (input, namesake) {
        (Some(input), _) => (input, "one of the inputs"),
        (_, Some(namesake)) if !Certificate::is_in(&folder) => (namesake, "not part of a certificate"),
        _ => return Ok(()),
    };
    Err(Failure::new(format!("will not write there: that could overwrite {}, which is {what}", file.display())))
}

/// Gives each record its folder.
struct Shelf<'a> {
    args: &'a Args,
    /// Held back until it is known whether the input is a set.
    first: Option<Attempt>,
    numbered: u64,
    totals: Totals,
}

impl Shelf<'_> {
    fn add(&mut self, attempt: Attempt) -> Result<(), Failure> {
        if self.numbered == 0 && self.first.is_none() {
            self.first = Some(attempt);
            return Ok(());
        }
        self.first.take().into_iter().chain([attempt]).try_for_each(|attempt| {
            self.numbered += 1;
            self.store(attempt, &self.args.folder.join(subfolder(self.numbered)))
        })
    }

    /// Also removes what is left of an earlier run, which check-proof would take for part of this one.
    fn finish(mut self) -> Result<Totals, Failure> {
        let folder = &self.args.folder;
        match self.first.take() {
            Some(only) => self.store(only, folder)?,
            None if self.numbered == 0 => return Ok(self.totals),
            None => Certificate::remove(folder).map_err(Failure::new)?,
        }
        let is_stale =
            |name: &str| name.parse().is_ok_and(|number| number > self.numbered && subfolder(number) == name);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if entry.file_name().to_str().is_some_and(is_stale)
                && entry.file_type()?.is_dir()
                && Certificate::is_in(&path)
            {
                Certificate::remove(&path).map_err(Failure::new)?;
                // This fails, as it should, when the folder holds other files too.
                let _ = fs::remove_dir(path);
            }
        }
        Ok(self.totals)
    }

    fn store(&mut self, (record, result): Attempt, folder: &Path) -> Result<(), Failure> {
        match &result {
            Some(Ok(certificate)) => certificate.save(folder),
            _ => Certificate::remove(folder),
        }
        .map_err(|error| Failure::new(format!("cannot write {error}")))?;
        let mut tally = Tally::default();
        let (verdict, error) = count(&record, result, &mut tally);
        if !self.args.output.summary {
            let folder = folder.display().to_string();
            write(self.args.output.format(), &record, verdict, error.as_deref().map_or(Ok(&folder), Err), &mut tally);
        }
        tally.deliver(&mut self.totals)
    }
}

fn subfolder(number: u64) -> String {
    format!("{number:06}")
}

/// Adds the record to the totals, and returns its verdict and why it has no certificate.
fn count(
    record: &Record,
    result: Option<Result<Certificate, ProofError>>,
    tally: &mut Tally,
) -> (&'static str, Option<String>) {
    let fault = match (&result, record.puzzle()) {
        (Some(Ok(certificate)), _) => {
            *match certificate.verdict() {
                Verdict::Unique(_) => &mut tally.totals.unique,
                Verdict::Multiple(..) => &mut tally.totals.multiple,
                _ => &mut tally.totals.unsolvable,
            } += 1;
            return (certificate.verdict().name(), None);
        }
        (Some(Err(ProofError::Disagreement(disagreement))), _) => Fault::Disagreement(disagreement),
        (_, Err(invalid)) => Fault::Invalid(invalid),
        _ => {
            tally.totals.undecided += 1;
            return ("undecided", result.and_then(Result::err).map(|error| error.to_string()));
        }
    };
    tally.fault(record, &fault);
    (fault.name(), Some(fault.reason()))
}

fn write(format: Format, record: &Record, verdict: &str, folder: Result<&str, &str>, tally: &mut Tally) {
    if format == Format::Text {
        let detail = folder.map_or_else(
            |error| format!(": {}", error.lines().next().unwrap_or_default()),
            |folder| format!(", proven in {folder}"),
        );
        tally.line(format!("{}: {verdict}{}", place(record), printable(&detail)));
        return tally.out.extend(unread_lines(record).bytes());
    }
    let mut row = Row::about(record, format, COLUMNS, &mut tally.out);
    row.text("verdict", verdict);
    match folder {
        Ok(folder) => row.text("certificate", folder),
        Err(error) => row.text("error", error),
    }
    row.unread(record);
    row.end();
}
