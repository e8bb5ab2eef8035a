//! Where converted puzzles go.

use crate::cli::shared::file::WholeFile;
use crate::cli::shared::input::InputArgs;
use crate::cli::shared::status::{Done, Failure, Status};
use crate::cli::shared::terminal;
use std::io::{self, Write};
use std::path::Path;

const MOST_PENDING: usize = 1 << 20;

pub enum Destination {
    /// What has not been printed yet.
    Stdout(Vec<u8>),
    File(WholeFile),
}

impl Destination {
    pub fn open(path: Option<&Path>, input: &InputArgs) -> Result<Self, Failure> {
        Ok(match path {
            Some(path) => Self::File(WholeFile::create(path, &input.files()?)?),
            None => Self::Stdout(Vec::new()),
        })
    }

    pub fn whole(mut self, bytes: impl AsRef<[u8]>, status: Status) -> Done {
        self.write_all(bytes.as_ref())?;
        self.close(status)
    }

    /// A file is kept only if all the input could be read.
    pub fn close(mut self, status: Status) -> Done {
        self.flush()?;
        match self {
            Self::File(file) if status < Status::Failed => file.commit().map(|()| status),
            _ => Ok(status),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(pending) if pending.len() > MOST_PENDING => self.flush().and_then(|()| self.write(bytes)),
            Self::Stdout(pending) => pending.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(pending) => terminal::print(pending.drain(..).as_slice()),
            Self::File(_) => Ok(()),
        }
    }
}
