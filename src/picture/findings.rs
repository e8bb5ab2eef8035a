//! What stands between a reading and a verdict, and where.

use crate::puzzle::Cell;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// Why the givens may not be as they were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    Turn,
    Boxes,
    Styles,
    Illegible,
    Unlike,
    Faint,
    Stray,
    Hidden,
}

/// Ink that may be a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unread {
    Marks,
    OnLines,
    Shading,
    ThickLines,
    Outside,
}

#[derive(Default)]
pub(super) struct Findings {
    doubts: BTreeMap<Doubt, BTreeSet<Cell>>,
    unread: BTreeMap<Unread, BTreeSet<Cell>>,
}

impl Findings {
    pub fn doubt(&mut self, doubt: Doubt, cells: impl IntoIterator<Item = Cell>) {
        cells.into_iter().for_each(|cell| _ = self.doubts.entry(doubt).or_default().insert(cell));
    }

    pub fn unread(&mut self, ink: Unread, cells: impl IntoIterator<Item = Cell>) {
        cells.into_iter().for_each(|cell| _ = self.unread.entry(ink).or_default().insert(cell));
    }

    pub fn is_doubtful(&self) -> bool {
        !self.doubts.is_empty()
    }

    pub fn doubtful(&self) -> Vec<Cell> {
        self.doubts.values().flatten().copied().sorted().dedup().collect()
    }

    pub fn why_doubtful(&self) -> Option<String> {
        let words = |doubt: &Doubt| match doubt {
            Doubt::Turn => "the digits do not show which way is up",
            Doubt::Boxes => "no boxes are drawn, so this may be part of a larger grid",
            Doubt::Styles => "the digits come in more than one style, so some may be a player's",
            Doubt::Illegible => "not every digit is legible",
            Doubt::Unlike => "digits that were read as the same do not look alike",
            Doubt::Faint => "faint ink may be a digit",
            Doubt::Stray => "a stray mark may be a digit",
            Doubt::Hidden => "part of the grid is hidden",
        };
        self.is_doubtful().then(|| self.doubts.keys().map(words).join(", and "))
    }

    /// Each kind of unread ink, with its first few cells.
    pub fn unread_ink(&self) -> Vec<String> {
        const NAMED: usize = 6;
        let words = |(ink, cells): (&Unread, &BTreeSet<Cell>)| {
            let what = match ink {
                Unread::Marks => "marks in",
                Unread::OnLines => "marks on the borders of",
                Unread::Shading => "shading in or beside",
                Unread::ThickLines => "thick lines that follow no boxes at",
                Unread::Outside => "clues outside the grid beside",
            };
            let more =
                if cells.len() > NAMED { format!(" and {} more cells", cells.len() - NAMED) } else { String::new() };
            format!("{what} {}{more}", cells.iter().take(NAMED).join(" "))
        };
        self.unread.iter().map(words).collect()
    }
}
