//! Remarks on how a file was read. None stands in for an error: what could make a result wrong is one.

use super::error::printable;
use std::fmt;

/// A remark on how a file was read: its layout, the symbols inferred, text that was passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(String);

/// The remark, without the name of the file.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

/// The notes of one file. Each topic comes up once, so that their number does not grow with the file.
#[derive(Default)]
pub(super) struct Notes {
    pub fresh: Vec<Note>,
    topics: Vec<&'static str>,
}

impl Notes {
    pub fn remark(&mut self, topic: &'static str, text: impl FnOnce() -> String) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            self.fresh.push(Note(text()));
        }
    }

    /// A remark on one record, for those rare ones that must each have theirs.
    pub fn add(&mut self, text: String) {
        self.fresh.push(Note(text));
    }

    /// A remark that goes before the others.
    pub fn lead(&mut self, text: String) {
        self.fresh.insert(0, Note(text));
    }
}
