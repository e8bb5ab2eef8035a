//! Chaos construction. A label says little until all the regions before it are known, so the search works on *ties*
//! instead: cells of the engine's own that say whether two grid cells lie in one region.

use super::super::propagators::{APART, Chaos, Kind, Runs, TOGETHER};
use super::Lowering;
use crate::puzzle::Constraint;
use itertools::Itertools;
use std::ops::Range;

/// Beyond so many, only neighbours get ties. Rules that lack a tie speak of the labels themselves.
const MOST_TIES: usize = 4000;
/// In a list of up to so many labels, any two get a tie.
const LONGEST_LIST_TO_TIE: usize = 16;

impl Lowering<'_> {
    /// Ties the neighbours of each chaos construction, and the labels that other rules compare.
    pub(super) fn add_ties(&mut self) {
        let mut groups = Vec::new();
        for constraint in self.rules.constraints() {
            if let Constraint::Chaos { group, .. } = constraint {
                let labels = self.group(group);
                for (a, b) in self.moves(&[(0, 1), (1, 0)]) {
                    self.add_tie(labels.start + a, labels.start + b, APART | TOGETHER);
                }
                groups.push(labels);
            }
        }
        if !groups.is_empty() {
            self.rules.constraints().iter().for_each(|constraint| self.add_ties_for(constraint, &groups));
        }
    }

    fn add_ties_for(&mut self, constraint: &Constraint, groups: &[Range<usize>]) {
        let line = self.indices(&constraint.cells());
        let any_two = |cells: &[usize]| match cells.len() {
            ..=LONGEST_LIST_TO_TIE => cells.iter().array_combinations().map(|[&a, &b]| (a, b)).collect(),
            _ => Vec::new(),
        };
        let (pairs, markup) = match constraint {
            Constraint::Distinct { .. } => (any_two(&line), APART),
            Constraint::SameValues { groups } if groups[0].len() == 1 => {
                (line.iter().copied().tuple_windows().collect(), TOGETHER)
            }
            Constraint::CountDistinct { .. } => (any_two(&line[1..]), APART | TOGETHER),
            Constraint::ChaosCount { cells, .. } => (steps(&line, &vec![1; cells.len() - 1]), APART | TOGETHER),
            Constraint::ChaosArrow { arms, .. } => {
                (steps(&line, &arms.iter().map(Vec::len).collect_vec()), APART | TOGETHER)
            }
            _ => return,
        };
        for (a, b) in pairs {
            let are_labels = a != b && groups.iter().any(|labels| labels.contains(&a) && labels.contains(&b));
            if are_labels && self.ties.len() < MOST_TIES {
                self.add_tie(a, b, markup);
            }
        }
    }

    fn add_tie(&mut self, a: usize, b: usize, markup: u32) {
        let tie = *self.ties.entry((a.min(b), a.max(b))).or_insert_with(|| self.model.add_cell(markup));
        self.model.keep(tie, markup);
    }

    /// `None` unless every pair has one.
    fn ties_of(&self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Option<Vec<usize>> {
        pairs.into_iter().map(|(a, b)| self.ties.get(&(a.min(b), a.max(b))).copied()).collect()
    }

    pub(super) fn chaos(&mut self, group: &str, size: usize) {
        let labels = self.group(group);
        let ties = self.ties.range((labels.start, 0)..(labels.end, 0));
        let pairs = ties.clone().map(|(&(a, b), _)| [a, b].map(|label| (label - labels.start) as u16)).collect();
        let cells = (0..labels.len()).chain(labels.clone()).chain(ties.map(|(_, &tie)| tie)).collect();
        let chaos = Chaos { cell_count: labels.len(), columns: self.geometry.columns(), size, pairs };
        self.model.propagate(cells, Kind::Chaos(chaos));
    }

    /// The cells are the one that counts, the origin, and arms of those lengths.
    pub(super) fn runs(&mut self, cells: Vec<usize>, arms: Vec<usize>, offset: u8) {
        let ties = self.ties_of(steps(&cells, &arms));
        let runs = Runs { arms, shift: offset + self.geometry.lowest(), reads_ties: ties.is_some() };
        let cells = ties.map(|ties| [&cells[..1], &ties].concat()).unwrap_or(cells);
        self.model.propagate(cells, Kind::Runs(runs));
    }

    /// The first cell counts the digits of the others. If those are labels, their ties say more.
    pub(super) fn count_regions(&mut self, cells: &[usize]) {
        let (length, pairs) = (cells.len() - 1, cells[1..].iter().array_combinations().map(|[&a, &b]| (a, b)));
        if let Some(ties) = self.ties_of(pairs).filter(|_| length <= LONGEST_LIST_TO_TIE) {
            let kind = Kind::CountRegions { lowest: self.geometry.lowest(), length };
            self.model.propagate([&cells[..1], &ties].concat(), kind);
        }
    }
}

/// Each cell of each arm with the one before it, which for the first is the origin. The cells are as for `runs`.
fn steps(cells: &[usize], arms: &[usize]) -> Vec<(usize, usize)> {
    let (mut rest, mut steps) = (&cells[2..], Vec::new());
    for &length in arms {
        let arm = rest.split_off(..length).unwrap_or_default();
        steps.extend([cells[1]].iter().chain(arm).copied().tuple_windows::<(usize, usize)>());
    }
    steps
}
