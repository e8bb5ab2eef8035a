//! One input for two readers that keep in step.

use super::source::Input;
use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

/// A file is opened again. Anything else is read once, and each branch keeps what the other has not yet taken.
pub(super) fn split(input: Input, path: Option<&Path>) -> io::Result<[Input; 2]> {
    let source: Box<dyn Read + Send> = match (input, path) {
        (Input::File(file), Some(path)) if file.metadata()?.is_file() => {
            return Ok([Input::File(file), Input::File(File::open(path)?)]);
        }
        (Input::File(file), _) => Box::new(file),
        (Input::Stream(stream), _) => stream,
    };
    let (source, backlogs) = (Arc::new(Mutex::new(source)), [Arc::default(), Arc::default()]);
    let branch = |own: usize| Branch {
        source: Arc::clone(&source),
        own: Arc::clone(&backlogs[own]),
        other: Arc::downgrade(&backlogs[1 - own]),
    };
    Ok([0, 1].map(|own| Input::Stream(Box::new(branch(own)))))
}

struct Branch {
    source: Arc<Mutex<Box<dyn Read + Send>>>,
    own: Arc<Mutex<VecDeque<u8>>>,
    other: Weak<Mutex<VecDeque<u8>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Read for Branch {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The other branch may be waiting on the source, and may add to the backlog before it lets go.
        let source = lock(&self.own).is_empty().then(|| lock(&self.source));
        let Some(mut source) = source.filter(|_| lock(&self.own).is_empty()) else {
            return lock(&self.own).read(buffer);
        };
        let count = source.read(buffer)?;
        self.other.upgrade().iter().for_each(|other| lock(other).extend(&buffer[..count]));
        Ok(count)
    }
}
