//! Output files that are written whole or not at all.

use super::status::Failure;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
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
    writer: BufWriter<File>,
    /// `None` for a device or pipe such as `/dev/stdout`, which must be written to and not replaced.
    draft: Option<usize>,
}

impl WholeFile {
    /// Refuses a path that is one of the files in `protected`, under any name.
    pub fn create(path: &Path, protected: &[PathBuf]) -> Result<Self, Failure> {
        if let Some(other) = protected.iter().find(|other| is_same_file(path, other)) {
            let (path, other) = (path.display(), other.display());
            return Err(Failure::new(format!("will not write {path}: that would overwrite {other}")));
        }
        Self::open(&resolve(path)).map_err(|error| cannot_write(path, &error).into())
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { path: path.into(), writer: BufWriter::new(File::create(path)?), draft: None });
        }
        remove_drafts_on_interrupt();
        let mut drafts = drafts();
        let folder = path.parent().unwrap_or(Path::new("."));
        let (file, draft) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        drafts.push(Some(draft));
        Ok(Self { path: path.into(), writer: BufWriter::with_capacity(1 << 16, file), draft: Some(drafts.len() - 1) })
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        self.flush()?;
        if let Some(draft) = self.draft.and_then(|draft| drafts()[draft].take()) {
            let persisted = self.writer.get_ref().sync_all().and_then(|()| Ok(draft.persist(&self.path)?));
            persisted.map_err(|error| cannot_write(&self.path, &error))?;
        }
        Ok(())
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
        if let Some(draft) = self.draft {
            drafts()[draft] = None;
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

fn remove_drafts_on_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler an interrupt still leaves no half file under the real name.
        let _ = ctrlc::set_handler(|| {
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
fn is_same_file(a: &Path, b: &Path) -> bool {
    resolve(a) == resolve(b) && fs::metadata(a).ok().is_none_or(|existing| existing.is_file())
}
