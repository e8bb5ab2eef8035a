//! Turns a board's constraints into clues.

use super::{
    builder::Builder,
    clue::{Clue, Source},
    lower::Lowering,
    tables::PairTable,
};
use crate::check::constraint::{edges_of, have_ratio};
use crate::logic::sight::Sight;
use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;
use std::collections::HashMap;

/// There may be any number of negative rules, but what they can forbid is limited, and each ban on an edge becomes a
/// clue only once.
pub struct ClueMaker<'a> {
    rules: &'a Rules,
    sight: &'a Sight,
    size: usize,
    made: usize,
    /// For each kind of negative rule and its number, the edges that all such rules so far have spared.
    spared: HashMap<(&'static str, u32), Vec<[Cell; 2]>>,
}

impl<'a> ClueMaker<'a> {
    pub fn new(rules: &'a Rules, sight: &'a Sight) -> Self {
        Self { rules, sight, size: rules.geometry().digit_count(), made: 0, spared: HashMap::new() }
    }

    /// The clues of the constraint at that index; `None` if it only says which cells differ, or gives pencil marks.
    pub fn clues(&mut self, index: usize) -> Option<Vec<Clue>> {
        use Constraint::*;
        Some(match &self.rules.constraints()[index] {
            MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => return None,
            Distinct { .. } | Marks { .. } => return None,
            &NoDifference { difference, ref except } => {
                self.negative(index, difference, except, &|a, b| a.abs_diff(b) == difference)
            }
            &NoRatio { ratio, ref except } => self.negative(index, ratio, except, &|a, b| have_ratio(a, b, ratio)),
            &NoXv { sum, ref except } => self.negative(index, sum, except, &|a, b| a + b == sum),
            AntiTaxicab {} => self.taxicab(index),
            constraint => {
                let mut lowering = Lowering::new(self.rules, Builder::new(self.sight));
                // A clue says that it is broken by emptying its cells, so it needs one.
                let named = lowering.indices(&constraint.cells());
                lowering.clue.places(if named.is_empty() { &[0] } else { &named });
                lowering.add(constraint);
                vec![self.finish(lowering.clue, Source::Constraint(index))]
            }
        })
    }

    fn finish(&mut self, clue: Builder, source: Source) -> Clue {
        self.made += 1;
        clue.finish(self.made - 1, source)
    }

    fn on_two_cells(&mut self, index: usize, cells: [Cell; 2], table: &PairTable) -> Option<Clue> {
        let (geometry, mut clue) = (self.rules.geometry(), Builder::new(self.sight));
        clue.pair([geometry.index(cells[0])?, geometry.index(cells[1])?], table);
        Some(self.finish(clue, Source::TwoCells(index)))
    }

    fn negative(
        &mut self,
        index: usize,
        number: u32,
        except: &[[Cell; 2]],
        bans: &dyn Fn(u32, u32) -> bool,
    ) -> Vec<Clue> {
        // No two digits have a larger sum, difference or ratio.
        if number as usize > 2 * self.size {
            return Vec::new();
        }
        let kind = self.rules.constraints()[index].name();
        let spared = self.spared.entry((kind, number)).or_insert_with(|| edges_of(&self.rules.geometry()).collect());
        let banned = Vec::from_iter(spared.extract_if(.., |edge| except.binary_search(edge).is_err()));
        let table = PairTable::of(self.size, |a, b| !bans(a, b));
        banned.into_iter().filter_map(|edge| self.on_two_cells(index, edge, &table)).collect()
    }

    /// Each two cells that are some digit's worth of steps apart, and so cannot both hold it.
    fn taxicab(&mut self, index: usize) -> Vec<Clue> {
        let table = |steps| PairTable::of(self.size, |a, b| (a, b) != (steps, steps));
        let (tables, geometry) = ((1..=self.size as u32).map(table).collect_vec(), self.rules.geometry());
        let clue = |[a, b]: [Cell; 2]| {
            let steps = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
            let is_news = !self.sight.sees(geometry.index(a)?, geometry.index(b)?);
            self.on_two_cells(index, [a, b], tables.get(steps - 1).filter(|_| is_news)?)
        };
        geometry.grid_cells().array_combinations().filter_map(clue).collect()
    }
}
