//! What is asked of a puzzle.

use super::carve::Oracle;
use super::houses::are_only_rules;
use super::kind::Variant;
use crate::canon::Symmetry;
use crate::logic::{Level, Score, Technique};
use crate::puzzle::{Arrangement, NamedRule, Rules};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// No step scores less.
pub(super) const EASIEST: Score = *Level::Easy.band().start();

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub rules: Rules,
    pub variant: Option<Variant>,
    pub level: Option<Level>,
    pub rating: Option<RangeInclusive<Score>>,
    pub clues: Option<RangeInclusive<usize>>,
    pub symmetry: Symmetry,
    pub minimal: bool,
    pub technique: Option<Technique>,
}

impl Request {
    /// With the rules of a Samurai carried over from one grid to its five, where that can be done.
    pub fn on_its_board(&self) -> Self {
        let under_named_rules = |board| self.named_rules().try_fold(board, |rules, rule| rule.add_to(rules)).ok();
        let is_carried = self.variant == Some(Variant::Samurai)
            && under_named_rules(Rules::NINE).is_some_and(|rules| rules == self.rules);
        let samurai = is_carried.then(|| under_named_rules(Arrangement::Samurai.rules())).flatten();
        Self { rules: samurai.unwrap_or_else(|| self.rules.clone()), ..self.clone() }
    }

    fn named_rules(&self) -> impl Iterator<Item = NamedRule> {
        NamedRule::ALL.into_iter().filter(|rule| rule.add_to(self.rules.clone()).is_ok_and(|rules| rules == self.rules))
    }

    /// Whether the puzzles are built up by the techniques, and not carved by searches.
    pub fn is_variant(&self) -> bool {
        self.variant.is_some() || !are_only_rules(&self.rules)
    }

    pub fn noun(&self) -> &'static str {
        self.variant.map_or("sudoku", Variant::name)
    }

    /// Whether the puzzles have cages, lines, dots or sums.
    pub fn has_clues(&self) -> bool {
        !matches!(self.variant, None | Some(Variant::Jigsaw | Variant::Samurai))
    }

    /// The least that a step of the technique rates in these puzzles.
    pub fn base(&self, technique: Technique) -> Score {
        if self.has_clues() { technique.base_among_clues() } else { technique.base() }
    }

    /// The level that a variant must have.
    pub fn goal(&self) -> Option<Level> {
        self.level.or(self.technique.map(|technique| Level::of(self.base(technique))))
    }

    /// The scores that the hardest step may have. A technique alone keeps the puzzle within its own level.
    pub fn band(&self) -> RangeInclusive<Score> {
        let base = self.technique.map(|technique| self.base(technique));
        let implied = base.filter(|_| self.rating.is_none()).map(Level::of);
        let bands = [self.level.or(implied).map(Level::band), self.rating.clone(), base.map(|base| base..=Score::MAX)];
        let narrow = |all: RangeInclusive<Score>, one: RangeInclusive<Score>| {
            *all.start().max(one.start())..=*all.end().min(one.end())
        };
        bands.into_iter().flatten().fold(EASIEST..=Score::MAX, narrow)
    }

    /// The level of every carved puzzle that meets the request, if that settles it.
    pub fn carved_level(&self) -> Option<Level> {
        let (easiest, hardest) = self.band().into_inner();
        // Under other rules than the classic ones, a puzzle that is too hard for every lower level may have none.
        let has_level = self.rules.is_classic() || Level::of(hardest) < Level::Diabolical;
        (has_level && Level::of(easiest) == Level::of(hardest)).then_some(Level::of(easiest))
    }

    /// The clue counts that are allowed. A puzzle has at least one blank.
    pub fn clue_range(&self) -> RangeInclusive<usize> {
        let most = self.rules.geometry().cell_count() - 1;
        self.clues.as_ref().map_or(0..=most, |clues| *clues.start()..=most.min(*clues.end()))
    }

    /// Names a round's random numbers. The request is part of the name, so that the easy and the hard puzzles of one
    /// seed do not share their grids.
    pub fn stream(&self, round: u64) -> String {
        let ((easiest, hardest), (fewest, most)) = (self.band().into_inner(), self.clue_range().into_inner());
        let technique = self.technique.map_or("", Technique::name);
        format!("{round} {easiest}-{hardest} {fewest}-{most} {} {technique}", self.symmetry)
    }

    /// What a variant adds to the name of its random numbers.
    pub fn kind(&self) -> String {
        format!("{} {} {}", self.noun(), self.rules.geometry().digit_count(), self.named_rules().join(" "))
    }

    /// Whether searches near the minimum of clues take too long to make by default.
    fn is_large(&self) -> bool {
        self.rules.size() > if self.rules.is_classic() { 16 } else { 12 }
    }

    pub fn oracle(&self) -> Oracle {
        let (band, soundest) = (self.band(), *Level::Hard.band().end());
        if !self.is_large() || self.minimal || *band.start() > soundest {
            return Oracle::Search;
        }
        Oracle::Logic(if band == (EASIEST..=Score::MAX) {
            *Level::Medium.band().end()
        } else {
            soundest.min(*band.end())
        })
    }
}
