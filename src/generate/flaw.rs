//! The requests that can never be met.

use super::kind::Variant;
use super::request::Request;
use super::variant::Maker;
use crate::canon::Symmetry;
use crate::logic::{Level, Score, Technique};
use crate::puzzle::{Arrangement, Constraint, Rules};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// On a larger grid the techniques take too long to build a puzzle with.
const LARGEST_VARIANT: usize = 16;

impl Request {
    /// Why no puzzle can meet the request, where that is known beforehand.
    pub fn flaw(&self) -> Option<String> {
        self.board_flaw().or_else(|| self.clue_flaw()).or_else(|| self.band_flaw()).or_else(|| self.level_flaw())
    }

    fn board_flaw(&self) -> Option<String> {
        let (rules, board) = (&self.rules, self.rules.geometry());
        let is_samurai = self.variant == Some(Variant::Samurai);
        let is_jigsaw = self.variant == Some(Variant::Jigsaw);
        Some(if is_samurai && (board != Arrangement::Samurai.geometry() || rules.box_shape() != Some((3, 3))) {
            "a samurai is made of 9x9 grids with 3x3 boxes, under no rules but those that have a name".to_owned()
        } else if !is_samurai && board.plain_size().is_none() {
            format!("only square grids with the digits 1 to n can be generated, not {board}")
        } else if !Maker::knows(rules) {
            "puzzles with cages, lines, marks or other clues of your own cannot be generated; ask for a variant"
                .to_owned()
        } else if !rules.has_lines() || !is_jigsaw && rules.box_shape().is_none() && rules.regions().is_none() {
            "puzzles without boxes or regions cannot be generated".to_owned()
        } else if is_jigsaw && rules.regions().is_some() {
            "a jigsaw gets new regions; to keep your own, ask for no variant".to_owned()
        } else if is_jigsaw && rules.has(&Constraint::DisjointGroups {}) {
            "disjoint groups need boxes, which a jigsaw lacks".to_owned()
        } else if self.is_variant() && !(4..=LARGEST_VARIANT).contains(&board.digit_count()) {
            format!("variants, and puzzles under any rule but diagonals, come in the sizes 4 to {LARGEST_VARIANT}")
        } else {
            return None;
        })
    }

    /// The smallest grids are over before the harder techniques come into play.
    fn level_flaw(&self) -> Option<String> {
        let size = self.rules.geometry().digit_count();
        if self.is_variant() {
            // The few symmetric layouts of lines on a 4x4 next to never need more than the easy techniques.
            let has_lines = matches!(self.variant, Some(Variant::Thermo | Variant::Arrow));
            let is_symmetric = size == 4 && has_lines && self.symmetry != Symmetry::None;
            let hardest = match (size, self.variant) {
                (4, Some(Variant::Thermo | Variant::Arrow | Variant::Kropki)) if !is_symmetric => Level::Medium,
                (4, _) => Level::Easy,
                (5 | 6, _) => Level::Extreme,
                _ => return None,
            };
            let (adjective, noun) = (if is_symmetric { "symmetric " } else { "" }, self.noun());
            return (self.goal()? > hardest)
                .then(|| format!("a {adjective}{size}x{size} {noun} is made no harder than {hardest}"));
        }
        // Every such 4x4 has been rated. With one diagonal alone, a few are harder.
        let is_always_easy = size == 4 && self.rules.box_shape().is_some() && self.rules.constraints().len() != 1;
        let is_too_hard = self.band().start() > Level::Easy.band().end();
        (is_always_easy && is_too_hard).then(|| "a 4x4 sudoku is never harder than easy".to_owned())
    }

    fn clue_flaw(&self) -> Option<String> {
        let (size, asked, allowed) = (self.rules.geometry().digit_count(), self.clues.as_ref()?, self.clue_range());
        // Two digits that are both missing could be swapped. The higher bounds come from exhaustive searches.
        let fewest = match self.rules.box_shape().filter(|_| self.rules.is_classic()) {
            _ if self.is_variant() => 0,
            Some((3, 3)) => 17,
            Some((2, 3) | (3, 2)) => 8,
            Some((2, 2)) => 4,
            _ => size - 1,
        };
        Some(if asked.is_empty() {
            format!("the range of clues runs backwards, from {} to {}", asked.start(), asked.end())
        } else if allowed.is_empty() {
            format!("a {size}x{size} {} has at most {} clues", self.noun(), allowed.end())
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
        let board = self.rules.geometry();
        for orbit in board.cells().map(|cell| self.symmetry.orbit_on(cell, &board)).unique() {
            (orbit.len()..reachable.len()).rev().for_each(|count| reachable[count] |= reachable[count - orbit.len()]);
        }
        reachable[clues].contains(&true)
    }

    fn is_classic_nine(&self) -> bool {
        self.rules == Rules::NINE && self.variant.is_none()
    }

    fn technique_flaw(&self, technique: Technique) -> Option<String> {
        use Variant::*;
        let has_lines_or_dots = matches!(self.variant, Some(Thermo | Arrow | Kropki | Sandwich))
            || self.rules.constraints().iter().any(|rule| matches!(rule, Constraint::NoDifference { .. }));
        let is_skipped = match technique {
            Technique::Colouring => self.is_variant(),
            // Where cells see each other only in rows, columns and boxes, plain pointing or claiming comes first.
            Technique::WidePointing => has_lines_or_dots && self.rules.is_classic(),
            Technique::DirectPointing | Technique::DirectClaiming => self.has_clues(),
            Technique::DirectHiddenPair | Technique::DirectHiddenTriple => self.has_clues(),
            _ => technique.relies_on_uniqueness() && self.has_clues() && self.variant != Some(Killer),
        };
        if is_skipped {
            return Some(format!("{technique} has no part in the level of such a {}", self.noun()));
        }
        let lacks = match technique {
            Technique::CageSum | Technique::CageLock if self.variant != Some(Killer) => "killer cages",
            Technique::HouseTotal if !matches!(self.variant, Some(Killer | Arrow)) => "killer cages",
            Technique::VariantRule | Technique::ClueLock if !has_lines_or_dots => "a variant's clues",
            Technique::ClueClaim | Technique::TwoClues if !self.has_clues() => "cages, lines or dots",
            Technique::Leftovers if self.variant != Some(Jigsaw) => "jigsaw regions",
            _ if technique.is_for_variants() && self.variant.is_none() && self.rules.is_classic() => {
                "a variant's rules"
            }
            _ => return None,
        };
        Some(format!("{technique} needs {lacks}, which a {} lacks", self.noun()))
    }

    fn band_flaw(&self) -> Option<String> {
        if let Some(flaw) = self.technique.and_then(|technique| self.technique_flaw(technique)) {
            return Some(flaw);
        }
        if let Some(technique) =
            self.technique.filter(|&technique| self.is_classic_nine() && !is_ever_needed(technique))
        {
            return Some(format!("no classic 9x9 needs {technique}: a simpler technique always has a step first"));
        }
        if let Some(rating) = &self.rating {
            let (low, high) = (rating.start(), rating.end());
            if !self.is_classic_nine() {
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
            self.technique.map(|technique| format!("needs {technique}, which rates {} or more", self.base(technique))),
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
