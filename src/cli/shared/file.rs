//! Output files that are written whole or not at all.

use super::status::Failure;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use tempfile::TempPath;

/// The drafts to remove when the process is interrupted. Dropping one deletes its file.
static DRAFTS: Mutex<Vec<Option<TempPath>>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<Option<TempPath>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that takes its name only on [`WholeFile::commit`]. Until then it is a hidden draft beside that name.
pub struct WholeFile {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// The draft and its place in [`DRAFTS`]. `None` for a device or a pipe, which must be written to and not replaced.
    draft: Option<(File, usize)>,
}

impl WholeFile {
    /// Refuses a path that is one of the `inputs`, under any name. `-` is standard output.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        if inputs.iter().any(|input| is_same_file(path, input)) {
            return Err(Failure::new(format!("will not overwrite {}: it is one of the inputs", path.display())));
        }
        if is_standard_output(path) {
            return Ok(Self::new(Path::new("to standard output"), io::stdout(), None));
        }
        Self::open(path).map_err(|error| cannot_write(path, &error).into())
    }

    fn new(path: &Path, writer: impl Write + 'static, draft: Option<(File, usize)>) -> Self {
        Self { path: path.into(), writer: BufWriter::with_capacity(1 << 16, Box::new(writer)), draft }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            _ if path.to_string_lossy().ends_with(is_separator) => return Err(io::ErrorKind::IsADirectory.into()),
            Some(existing) if !existing.is_file() => return Ok(Self::new(path, File::create(path)?, None)),
            // Renaming a draft over it would succeed.
            Some(existing) if existing.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        remove_drafts_on_interrupt();
        let (path, mut drafts) = (resolve(path), drafts());
        let folder = path.parent().unwrap_or(Path::new("."));
        let (file, draft) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let whole = Self::new(&path, file.try_clone()?, Some((file, drafts.len())));
        drafts.push(Some(draft));
        Ok(whole)
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        self.flush()?;
        let Some((file, place)) = &self.draft else { return Ok(()) };
        let persist = || drafts()[*place].take().map_or(Ok(()), |draft| Ok(draft.persist(&self.path)?));
        Ok(file.sync_all().and_then(|()| persist()).map_err(|error| cannot_write(&self.path, &error))?)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| cannot_write(&self.path, &error))
    }
}

impl Drop for WholeFile {
    fn drop(&mut self) {
        if let Some((_, place)) = self.draft {
            drafts()[place] = None;
        }
    }
}

pub fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

fn remove_drafts_on_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // This declines where a signal is ignored, as under nohup. No half file takes the real name even then.
        let _ = ctrlc::try_set_handler(|| {
            let mut drafts = drafts();
            drafts.iter_mut().for_each(|draft| *draft = None);
            std::process::exit(130);
        });
    });
}

/// The path with links followed, also for a file that does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    absolute.canonicalize().ok().or_else(in_real_folder).unwrap_or(absolute)
}

/// A hard link is not the same file here: replacing one name leaves the other's content alone.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    resolve(a) == resolve(b) && fs::metadata(a).ok().is_none_or(|existing| existing.is_file())
}

/// Whether the path is a name for standard output, or for the file that it is redirected to.
pub fn is_standard_output(path: &Path) -> bool {
    let device = Path::new("/dev/stdout");
    path == Path::new("-") || path == device || is_same_file(path, device)
}

/// Refuses an input that standard output or standard error is redirected to, since reading it might never end.
pub fn refuse_own_output<'a>(inputs: impl Iterator<Item = &'a Path>) -> Result<(), Failure> {
    let streams = ["/dev/stdout", "/dev/stderr"].into_iter().flat_map(fs::canonicalize);
    let written: Vec<PathBuf> = streams.filter(|path| path.is_file()).collect();
    match inputs.filter(|_| !written.is_empty()).flat_map(fs::canonicalize).find(|input| written.contains(input)) {
        Some(input) => Err(Failure::new(format!("will not read {}: the output goes there", input.display()))),
        None => Ok(()),
    }
}
