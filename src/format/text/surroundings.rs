//! Which of the text in a file bears on which of its puzzles. In doubt, text bears on both its neighbours.

use super::{
    heading::{Heading, Prose},
    pieces::{Content, Pieces},
    row::Kind,
};
use crate::format::{
    draft::{self, Leftover},
    vocabulary::Words,
};
use itertools::Itertools;

/// The headings that are in force.
#[derive(Default)]
pub(super) struct Surroundings {
    /// Each leftover with its height: 1 for the line just above the puzzle.
    above: Vec<(usize, Leftover)>,
    /// How many records have stood under the last heading.
    covered: usize,
    /// What holds for the rest of the file.
    pub lasting: Vec<Leftover>,
}

impl Surroundings {
    /// All that bears on the record under this heading.
    pub fn under(&mut self, heading: &mut Heading) -> Vec<Leftover> {
        const CLASSIC: Words = Words("classic normal standard regular ordinary");
        let (lines, fresh) = (heading.text.lines, heading.text.leftovers());
        // A puzzle's title replaces that of the one before, and leaves the set's title above it in force. A heading of
        // many puzzles holds until one that says what kind the next are.
        let says_kind = || !fresh.is_empty() || CLASSIC.is_in(&heading.written.to_lowercase());
        if lines > 0 && (self.covered <= 1 || says_kind()) {
            self.above.retain(|(height, _)| *height > lines);
            self.covered = 0;
        }
        self.above.extend(fresh.into_iter().map(|(line, leftover)| (lines - line, leftover)));
        self.covered += 1;
        for stated in heading.stated.drain(..) {
            if self.lasting.iter().all(|known| known.kind != stated.kind) {
                self.lasting.push(stated);
            }
        }
        self.above.iter().map(|(_, leftover)| leftover).chain(&self.lasting).cloned().collect()
    }
}

/// What the text from that piece on says about the record above it.
pub(super) fn below(pieces: &mut Pieces, from: usize) -> Vec<Leftover> {
    let is_text = |pieces: &mut Pieces, at: usize| pieces.get(at).map(|it| matches!(it.content, Content::Other));
    let end = (from..).find(|&at| is_text(pieces, at) != Some(true)).unwrap_or(from);
    let is_last = is_text(pieces, end).is_none();
    let (mut prose, mut ends) = (Prose::default(), Vec::new());
    for at in from..end {
        let Some(row) = pieces.first_row(at) else { break };
        let opens_item = row.line.text.trim_start().starts_with(['}', '[']) || row.line.text.starts_with('-');
        if row.kind == Kind::Empty || row.is_spacer() || opens_item && row.kind == Kind::Text {
            ends.push(prose.lines);
        }
        prose.add(row);
    }
    let (touching, apart) = (ends.first().copied(), ends.last().copied().unwrap_or(0));
    let bears = |(line, leftover): &(usize, Leftover)| match leftover.kind {
        _ if is_last || touching.is_some_and(|end| *line < end) => true,
        // A name further down is the title of what follows, and so is all that touches the next puzzle.
        draft::Kind::Sentence(_) | draft::Kind::Rules(_) | draft::Kind::Description(_) => *line < apart,
        draft::Kind::Name(_, "a key") | draft::Kind::Claim(_) | draft::Kind::Unknown(_) => touching.is_none(),
        _ => false,
    };
    prose.leftovers().into_iter().filter(bears).map(|(_, leftover)| leftover).collect_vec()
}
