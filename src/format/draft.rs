//! What a scanner hands to the gate: a board, and all that stood near it.

use super::{
    error::{Invalid, Place, Spot, quoted},
    record::Details,
};
use crate::prose::{self, Variant};
use crate::puzzle::{Arrangement, Constraint, Grid, NamedRule, Puzzle, Rules};

/// A record before the gate has seen it.
pub(super) struct Draft {
    pub board: Result<Puzzle, Invalid>,
    pub details: Details,
    pub leftovers: Vec<Leftover>,
    /// Whether the file says how its boxes lie, so that they are no assumption of ours.
    pub is_shape_stated: bool,
}

/// Something near a board that is not a cell, a border or a blank.
#[derive(Clone)]
pub(super) struct Leftover {
    pub kind: Kind,
    pub spot: Spot,
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    /// A flag, a type or a header that states a rule which needs no drawing.
    Rule(NamedRule),
    /// The same for one of the diagonals.
    Diagonal(Constraint),
    /// A flag or a type that says that the puzzle is of this variant.
    Claim(Variant),
    /// An option or a key that states how the grids overlap.
    Arranged(Arrangement),
    /// What the cells are on one arrangement whose outline they have.
    Reading(Puzzle),
    /// A variant's name, and the place that speaks of it, such as "the title".
    Name(Variant, &'static str),
    /// A variant that an earlier page of a book speaks of, perhaps for other puzzles than this.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a PDF has pages"))]
    Foretold(Variant),
    /// In a row of our own results, the rules that its verdict was under.
    Enforced(String),
    /// The text of a place for rules.
    Rules(String),
    /// The text of a description, which may be of the rules or of anything else.
    Description(String),
    /// A sentence beside a grid that lays down something beyond the classic rules.
    Sentence(String),
    /// A drawing, an unknown key among rules or an unknown kind, in words.
    Unknown(String),
    /// Why the digits may not be those that the picture shows.
    #[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only a picture is in doubt"))]
    Doubt(String),
    /// The board is a lone small one among 9x9s, and could be what is left of one.
    CutShort,
    /// The name of another column or key that is as likely to hold the puzzle.
    Rival(String),
}

impl Leftover {
    /// `culprit` is its slice of the input.
    pub fn new(kind: Kind, culprit: &str) -> Self {
        Self { kind, spot: Spot::of(culprit) }
    }

    pub fn unknown(rule: &str, culprit: &str) -> Self {
        Self::new(Kind::Unknown(format!("the unknown rule {}", quoted(rule))), culprit)
    }

    /// What a flag or a type says by naming a variant.
    pub fn stating(variant: Variant, culprit: &str) -> Self {
        Self::new(variant.named_rule().map_or(Kind::Claim(variant), Kind::Rule), culprit)
    }

    /// The variants that a text names.
    pub fn names(text: &str, place: &'static str) -> Vec<Self> {
        prose::variants_in(text).into_iter().map(|variant| Self::new(Kind::Name(variant, place), text)).collect()
    }

    /// The sentences of a text beside a grid that could bear on one.
    pub fn sentences(text: &str) -> Vec<Self> {
        let sentences = prose::unaccounted_beside(text, &Rules::NINE).into_iter();
        sentences.map(|sentence| Self::new(Kind::Sentence(sentence.into()), sentence)).collect()
    }

    /// All that a title, a comment or a note may say.
    pub fn in_text(text: &str, place: &'static str) -> Vec<Self> {
        let mut all = Self::sentences(text);
        all.extend(Self::names(text, place));
        all
    }

    /// The same leftovers, placed, so that they can outlive the text that they lie in.
    pub fn settled(mut all: Vec<Self>, place: Place) -> Vec<Self> {
        all.iter_mut().for_each(|leftover| leftover.spot.settle(place));
        all
    }
}

impl Draft {
    /// The places of all its faults and leftovers.
    pub fn spots(&mut self) -> impl Iterator<Item = &mut Spot> {
        let solution = self.details.solution.as_mut().and_then(|solution| solution.as_mut().err());
        let faults = self.board.as_mut().err().into_iter().chain(solution).map(Invalid::spot_mut);
        faults.chain(self.leftovers.iter_mut().map(|leftover| &mut leftover.spot))
    }

    pub fn settled(mut self, place: Place) -> Self {
        self.spots().for_each(|spot| spot.settle(place));
        self
    }

    pub fn beside(mut self, leftovers: impl IntoIterator<Item = Leftover>) -> Self {
        self.leftovers.extend(leftovers);
        self
    }

    /// The givens, where they were read.
    pub fn into_grid(self) -> Result<Grid, Invalid> {
        self.board.map(|puzzle| puzzle.givens().clone())
    }

    pub fn is_full(&self) -> bool {
        self.board.as_ref().is_ok_and(|puzzle| !puzzle.givens().cells().contains(&0))
    }

    /// Whether the other is a full grid with the givens of this one. A solution with a typo is still the solution; an
    /// unrelated grid agrees with few of them.
    pub fn is_solved_by(&self, other: &Self) -> bool {
        let (Ok(puzzle), Ok(full)) = (&self.board, &other.board) else { return false };
        let (givens, full) = (puzzle.givens(), full.givens());
        let is_posed = givens.clue_count() > 0 || !puzzle.rules().is_classic();
        let differing = || givens.filled().filter(|&(cell, digit)| full.get(cell) != Some(digit)).count();
        let is_pair = is_posed && !self.is_full() && other.is_full() && full.geometry() == givens.geometry();
        is_pair && differing() * 10 <= givens.clue_count()
    }
}

impl From<Result<Puzzle, Invalid>> for Draft {
    fn from(board: Result<Puzzle, Invalid>) -> Self {
        Self { board, details: Details::default(), leftovers: Vec::new(), is_shape_stated: false }
    }
}

impl From<Invalid> for Draft {
    fn from(invalid: Invalid) -> Self {
        Err(invalid).into()
    }
}
