//! The lines that have been read ahead.

use super::{
    block::{self, Block},
    entry::{Entry, Kind},
    line,
};
use crate::format::{MAX_RECORD, ReadError, buffer::Buffer, cells::size_of, decoder::Decoder};
use std::{collections::VecDeque, sync::Arc};

/// How many lines a search for a grid looks at: several of the largest, drawn with a border after every row.
const REACH: usize = 200;

#[derive(Default)]
pub(super) struct Window {
    entries: VecDeque<Entry>,
    /// The last search and the line it began on: a grid is looked at once as a sequel and again for itself.
    found: Option<(u64, Option<Arc<Block>>)>,
    /// A failure ahead waits until the lines before it have been used.
    failure: Option<ReadError>,
}

/// A window with what it needs to read on.
pub(super) struct Ahead<'a> {
    pub window: &'a mut Window,
    pub buffer: &'a mut Buffer,
    pub decoder: &'a mut Decoder,
}

/// A board further on, with the title above it.
pub(super) struct Sequel {
    pub block: Arc<Block>,
    pub title: String,
    /// Where in the window it ends.
    pub end: usize,
}

impl Window {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.failure.is_none()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.entries.pop_front()
    }

    pub fn failure(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

impl Ahead<'_> {
    fn read(&mut self) -> Option<()> {
        let entries = &mut self.window.entries;
        let span = entries.front().map_or(0, |first| self.buffer.offset() - first.line.offset);
        if self.window.failure.is_some() || span > MAX_RECORD as u64 {
            return None;
        }
        let line = self.buffer.next_line().map_err(|error| self.window.failure = Some(error)).ok()??;
        let mut entry = Entry::new(line, &self.decoder.options);
        let before = entries.iter_mut().rev().take(2).find(|before| !matches!(before.kind, Kind::Border | Kind::Empty));
        if let Some(before) = before.filter(|before| before.is_lettered_like(&entry)) {
            (before.kind, entry.kind) = (Kind::Row, Kind::Row);
        }
        entries.push_back(entry);
        Some(())
    }

    pub fn get(&mut self, index: usize) -> Option<&Entry> {
        while self.window.entries.len() <= index {
            self.read()?;
        }
        // Whether letters are a row depends on the lines after them.
        while self.window.entries[index].kind == Kind::Letters
            && self.window.entries.len() < index + 3
            && self.read().is_some()
        {}
        self.window.entries.get(index)
    }

    pub fn kind(&mut self, index: usize) -> Option<Kind> {
        self.get(index).map(|entry| entry.kind)
    }

    /// The first grid among the lines from `start`; its `entries` count from there.
    pub fn block(&mut self, start: usize) -> Option<Arc<Block>> {
        let number = self.get(start)?.line.number;
        if let Some((_, found)) = self.window.found.as_ref().filter(|(line, _)| *line == number) {
            return found.clone();
        }
        let mut end = start;
        while end < start + REACH && self.is_in_run(start, end) {
            end += 1;
        }
        let run = &self.window.entries.make_contiguous()[start..end];
        let found = block::find(run, run.len() == REACH, self.decoder).map(Arc::new);
        self.window.found = Some((number, found.clone()));
        found
    }

    fn is_in_run(&mut self, start: usize, index: usize) -> bool {
        match self.kind(index) {
            Some(Kind::Text | Kind::Letters) if index > start => self.adopt(start, index),
            kind => !matches!(kind, None | Some(Kind::Whole | Kind::Text | Kind::Letters)),
        }
    }

    /// Takes a line of text for a garbled row, if it is just what the rows around it lack to be a grid.
    fn adopt(&mut self, start: usize, index: usize) -> bool {
        let above = &self.window.entries[index - 1];
        let widths = [above.widths.words, above.widths.characters];
        let is_row = |kind: Option<Kind>| kind == Some(Kind::Row);
        let before = (start..index).rev().take_while(|&at| is_row(self.kind(at))).count();
        if before == 0 || widths.iter().all(|&size| before >= size) {
            return false;
        }
        let after = (index + 1..index + 25).take_while(|&at| is_row(self.kind(at))).count();
        let fits = after > 0 && widths.contains(&(before + 1 + after));
        if fits {
            self.window.entries[index].make_row();
        }
        fits
    }

    /// The square grid, or the line with one board, that comes next after `start` and at most two lines of text.
    pub fn sequel(&mut self, start: usize) -> Option<Sequel> {
        let (mut title, mut titles) = (String::new(), 0);
        for index in start..start + 12 {
            let entry = self.get(index)?;
            match entry.kind {
                Kind::Empty => {}
                Kind::Comment => title = entry.line.text().into(),
                Kind::Text | Kind::Letters if titles < 2 => (title, titles) = (entry.line.text().into(), titles + 1),
                Kind::Text | Kind::Letters => return None,
                Kind::Whole => {
                    let (block, label) = self.line_block(index)?;
                    return Some(Sequel { block, title: title + &label, end: index + 1 });
                }
                Kind::Row | Kind::Border => match self.block(index) {
                    Some(block) => {
                        let end = index + block.entries.end;
                        return block.is_square().then_some(Sequel { block, title, end });
                    }
                    None if self.kind(index) == Some(Kind::Border) => {}
                    None => return None,
                },
            }
        }
        None
    }

    /// A line that holds one board, as a block; and the label before the board.
    pub fn line_block(&mut self, index: usize) -> Option<(Arc<Block>, String)> {
        let line = &self.window.entries.get(index)?.line;
        let (label, cells) = line::only_board(line.text(), &self.decoder.options)?;
        let block = Block::new(size_of(cells.len())?, 0..1, std::iter::once((line, cells)));
        Some((Arc::new(block), label.into()))
    }
}
