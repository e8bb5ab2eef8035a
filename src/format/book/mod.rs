//! The grids of a PDF as puzzles, each with its answer.

mod answers;
#[cfg(feature = "pdf")]
mod fillings;
#[cfg(feature = "pdf")]
mod numbers;
#[cfg(feature = "pdf")]
mod pages;

use super::{
    buffer::Buffer,
    decoder::Decoder,
    draft::Draft,
    error::ReadError,
    record::Frame,
    sink::{self, Sink},
};
use answers::Entry;

/// All the grids of one file. Answers come after their puzzles, so no puzzle can be handed on before the last page.
#[derive(Default)]
pub(super) struct Book {
    entries: Vec<Entry>,
    /// Whether it has given its answers to another file, or taken another's.
    is_joined: bool,
}

impl Book {
    #[cfg(feature = "pdf")]
    pub fn read(input: super::source::Stream, decoder: &mut Decoder) -> Result<Self, ReadError> {
        let mut entries = pages::read(input, decoder)?;
        fillings::complete(&mut entries);
        numbers::assign(&mut entries);
        Ok(Self { entries, is_joined: false })
    }

    #[cfg(not(feature = "pdf"))]
    pub fn read(_: super::source::Stream, _: &mut Decoder) -> Result<Self, ReadError> {
        Err(ReadError::new("this is a PDF document, and this build lacks the pdf feature"))
    }

    /// Whether it has puzzles and no answers, or answers and no puzzles, but for a few samples.
    pub fn is_half(&self) -> bool {
        let (answers, all) = (self.answer_count(), self.entries.len());
        !self.is_joined && answers.min(all - answers) * 10 < all
    }

    fn answer_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_full()).count()
    }

    /// Takes the answers of the file of that name, if they are mostly those of these puzzles.
    pub fn take_answers(&mut self, other: &mut Self, name: &str) -> bool {
        let belongs = other.answer_count() > self.answer_count() && answers::belong(&self.entries, &other.entries);
        if belongs {
            let answers = other.entries.extract_if(.., |entry| entry.is_answer());
            self.entries.extend(answers.map(|entry| Entry { source: Some(name.into()), ..entry }));
            (self.is_joined, other.is_joined) = (true, true);
        }
        belongs
    }

    /// An answer that has no puzzle is a record if `lists_spares`, or if there is nothing else; otherwise a note.
    pub fn into_scanner(self, lists_spares: bool, decoder: &mut Decoder) -> Scanner {
        let is_emptied = self.is_joined && self.entries.is_empty();
        let (mut drafts, spares) = answers::pair(self.entries);
        if lists_spares || drafts.is_empty() {
            drafts.extend(spares.into_iter().map(Entry::into_spare));
        } else if let Some(first) = spares.first() {
            let count = spares.len();
            decoder.notes.add(format!(
                "full grids that answer no puzzle are passed over: {count}, the first on {}",
                first.place()
            ));
        }
        Scanner { drafts: drafts.into_iter(), is_emptied }
    }
}

pub(super) struct Scanner {
    drafts: std::vec::IntoIter<Draft>,
    /// Whether all its grids have gone to another file as answers.
    pub is_emptied: bool,
}

impl sink::Scanner for Scanner {
    fn step(&mut self, _: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let Some(draft) = self.drafts.next() else { return Ok(false) };
        sink.begin("a book", Frame::default);
        sink.push_printed(decoder, draft);
        Ok(true)
    }

    fn why_empty(&self) -> Option<String> {
        Some("no page of this PDF shows a grid".into())
    }
}
