//! What is asked of a puzzle, and which requests can never be met.

use super::carve::{Oracle, orbits};
use super::houses::are_only_rules;
use crate::canon::Symmetry;
use crate::logic::{Level, Score, Technique};
use crate::puzzle::Rules;
use std::ops::RangeInclusive;

/// No step scores less.
pub(super) const EASIEST: Score = *Level::Easy.band().start();

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub rules: Rules,
    pub level: Option<Level>,
    pub rating: Option<RangeInclusive<Score>>,
    pub clues: Option<RangeInclusive<usize>>,
    pub symmetry: Symmetry,
    pub minimal: bool,
    pub technique: Option<Technique>,
}

impl Request {
    /// The scores that the hardest step may have. A technique alone keeps the puzzle within its own level.
    pub fn band(&self) -> RangeInclusive<Score> {
        let base = self.technique.map(Technique::base);
        let implied = base.filter(|_| self.rating.is_none()).map(Level::of);
        let bands = [self.level.or(implied).map(Level::band), self.rating.clone(), base.map(|base| base..=Score::MAX)];
        let narrow = |all: RangeInclusive<Score>, one: RangeInclusive<Score>| {
            *all.start().max(one.start())..=*all.end().min(one.end())
        };
        bands.into_iter().flatten().fold(EASIEST..=Score::MAX, narrow)
    }

    /// The clue counts that are allowed. A puzzle has at least one blank.
    pub fn clue_range(&self) -> RangeInclusive<usize> {
        let most = self.rules.size().pow(2) - 1;
        self.clues.as_ref().map_or(0..=most, |clues| *clues.start()..=most.min(*clues.end()))
    }

    /// Names a round's random numbers. The request is part of the name, so that the easy and the hard puzzles of one
    /// seed do not share their grids.
    pub fn stream(&self, round: u64) -> String {
        let ((easiest, hardest), (fewest, most)) = (self.band().into_inner(), self.clue_range().into_inner());
        let technique = self.technique.map_or("", Technique::name);
        format!("{round} {easiest}-{hardest} {fewest}-{most} {} {technique}", self.symmetry)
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

    /// Why no puzzle can meet the request, where that is known beforehand.
    pub fn flaw(&self) -> Option<String> {
        if self.rules.geometry().plain_size().is_none() {
            let board = self.rules.geometry();
            return Some(format!("only square grids with the digits 1 to n can be generated, not {board}"));
        }
        if !are_only_rules(&self.rules) {
            return Some(
                "puzzles with cages, pencil marks or any constraint but diagonals cannot be generated".to_owned(),
            );
        }
        if self.rules.box_shape().is_none() && self.rules.regions().is_none() {
            return Some("puzzles without boxes or regions cannot be generated".to_owned());
        }
        self.clue_flaw().or_else(|| self.band_flaw())
    }

    fn clue_flaw(&self) -> Option<String> {
        let (size, asked, allowed) = (self.rules.size(), self.clues.as_ref()?, self.clue_range());
        // Two digits that are both missing could be swapped. The higher bounds come from exhaustive searches.
        let fewest = match self.rules.box_shape().filter(|_| self.rules.is_classic()) {
            Some((3, 3)) => 17,
            Some((2, 3) | (3, 2)) => 8,
            Some((2, 2)) => 4,
            _ => size - 1,
        };
        Some(if asked.is_empty() {
            format!("the range of clues runs backwards, from {} to {}", asked.start(), asked.end())
        } else if allowed.is_empty() {
            format!("a {size}x{size} puzzle has at most {} clues", allowed.end())
        } else if *allowed.end() < fewest {
            format!("no {size}x{size} puzzle with fewer than {fewest} clues has a single solution")
        } else if !self.symmetry_allows(fewest.max(*allowed.start())..=*allowed.end()) {
            format!("no pattern with {} symmetry on a {size}x{size} grid has that many clues", self.symmetry)
        } else {
            return None;
        })
    }

    fn symmetry_allows(&self, clues: RangeInclusive<usize>) -> bool {
        let mut reachable = vec![false; clues.end() + 1];
        reachable[0] = true;
        for orbit in orbits(self.symmetry, self.rules.size()) {
            (orbit.len()..reachable.len()).rev().for_each(|count| reachable[count] |= reachable[count - orbit.len()]);
        }
        reachable[clues].contains(&true)
    }

    fn band_flaw(&self) -> Option<String> {
        if let Some(technique @ (Technique::CageSum | Technique::CageLock | Technique::HouseTotal)) = self.technique {
            return Some(format!("{technique} needs killer cages, which cannot be generated"));
        }
        if let Some(technique @ Technique::VariantRule) = self.technique {
            return Some(format!("{technique} needs a variant's clues, which cannot be generated"));
        }
        if let Some(technique) =
            self.technique.filter(|&technique| self.rules == Rules::NINE && !is_ever_needed(technique))
        {
            return Some(format!("no classic 9x9 needs {technique}: a simpler technique always has a step first"));
        }
        if let Some(rating) = &self.rating {
            let (low, high) = (rating.start(), rating.end());
            if self.rules != Rules::NINE {
                return Some("ratings are for classic 9x9 puzzles alone; ask for a level instead".to_owned());
            } else if *low > Score::BEYOND {
                return Some(format!("ratings from {} up cannot be told apart", Score::BEYOND));
            } else if low > high {
                return Some(format!("the range of ratings runs backwards, from {low} to {high}"));
            } else if !has_a_step(rating) {
                return Some(format!("no puzzle {}", rates(rating)));
            }
        }
        if has_a_step(&self.band()) {
            return None;
        }
        let demands = [
            self.level.map(|level| format!("is {level}")),
            self.rating.as_ref().map(rates),
            self.technique.map(|technique| format!("needs {technique}, which rates {} or more", technique.base())),
        ];
        Some(format!("no puzzle {}", itertools::join(demands.into_iter().flatten(), " and ")))
    }
}

fn rates(range: &RangeInclusive<Score>) -> String {
    let (low, high) = (range.start(), range.end());
    if low == high { format!("rates {low}") } else { format!("rates from {low} to {high}") }
}

/// On a classic 9x9. With three lines to a band, direct claiming implies direct pointing from the band's third box.
fn is_ever_needed(technique: Technique) -> bool {
    technique != Technique::DirectClaiming
}

/// Whether some step scores in this band. From 4.5 up scores grow with a step's length, and leave few gaps.
fn has_a_step(band: &RangeInclusive<Score>) -> bool {
    let single_in_a_line = Score::from_tenths(15);
    let techniques = Technique::ALL.iter().copied().filter(|&technique| is_ever_needed(technique));
    let mut scores = techniques.map(Technique::base).chain([single_in_a_line]);
    !band.is_empty() && (band.end() >= Level::Extreme.band().start() || scores.any(|score| band.contains(&score)))
}
