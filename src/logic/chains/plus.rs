//! The patterns that dynamic chains plus look for once a supposition has been followed to its end.

use super::links::{Id, Links};
use crate::logic::{
    bits::bits,
    patterns::{
        fish::{self, Fish},
        locked::{self, Lock},
        subsets::{self, Set},
    },
    position::{Candidate, Position},
    words,
};

#[derive(Clone, Copy)]
enum Shape {
    Lock(Lock),
    HiddenPair(Set),
    NakedPair(Set),
    XWing(Fish),
}

pub struct Pattern {
    shape: Shape,
    /// The choices that the supposition has confined to the options `inside`.
    choices: Vec<usize>,
    inside: u32,
    /// In reading order, digits ascending.
    pub removals: Vec<Candidate>,
}

/// All the patterns of the first kind that has any in `working` and not already in `real`.
pub fn find(real: &Position, working: &Position) -> Vec<Pattern> {
    let mut found = Vec::new();
    for kind in 0..4 {
        let mut keep = |shape| {
            found.extend(Pattern::new(shape, real, working));
            None::<()>
        };
        match kind {
            0 => [&working.board.pointing, &working.board.claiming]
                .into_iter()
                .find_map(|crossings| locked::scan(working, crossings, |lock| keep(Shape::Lock(lock)))),
            1 => subsets::scan_hidden(working, 2, 5, |set| keep(Shape::HiddenPair(set))),
            2 => subsets::scan_naked(working, 2, 4, |set| keep(Shape::NakedPair(set))),
            _ => fish::all(working, 2, false).into_iter().map(Shape::XWing).find_map(keep),
        };
        if !found.is_empty() {
            break;
        }
    }
    found
}

impl Pattern {
    fn new(shape: Shape, real: &Position, working: &Position) -> Option<Self> {
        let mut removals = match shape {
            Shape::Lock(lock) => lock.removals(working),
            Shape::HiddenPair(set) => set.hidden_removals(working),
            Shape::NakedPair(set) => set.naked_removals(working),
            Shape::XWing(fish) => fish.removals(working),
        };
        if removals.is_empty() {
            return None;
        }
        removals.sort_unstable();
        let (choices, inside): (Vec<usize>, u32) = match shape {
            Shape::Lock(Lock { crossing, digit }) => (vec![real.place_index(crossing.base, digit)], crossing.in_base),
            Shape::HiddenPair(set) => {
                (bits(set.digits).map(|digit| real.place_index(set.house, digit)).collect(), set.places)
            }
            Shape::NakedPair(set) => (set.cells(real).collect(), set.digits),
            Shape::XWing(fish) => {
                (fish.base_lines(real).map(|line| real.place_index(line, fish.digit)).collect(), fish.crosses)
            }
        };
        let has_parent = choices.iter().any(|&choice| real.options[choice] & !inside != 0);
        has_parent.then_some(Self { shape, choices, inside, removals })
    }

    /// The candidates that had to be false for the pattern to appear.
    pub fn parents<'a>(&'a self, real: &'a Position, links: &'a Links) -> impl Iterator<Item = Id> + 'a {
        self.choices.iter().flat_map(|&choice| links.members(choice, real.options[choice] & !self.inside))
    }

    /// What the pattern is, as a clause.
    pub fn describe(&self, at: &Position) -> String {
        match self.shape {
            Shape::Lock(Lock { crossing, digit }) => {
                let (base, cover) = (at.house(crossing.base), at.house(crossing.cover));
                format!("the {} of {base} lies in {cover}", words::digit(digit))
            }
            Shape::HiddenPair(set) => {
                let (digits, cells) = (words::all_of(set.digits), at.cell_list(set.cells(at), "and"));
                format!("in {}, the digits {digits} can go only in {cells} (a hidden pair)", at.house(set.house))
            }
            Shape::NakedPair(set) => {
                let (digits, cells) = (words::all_of(set.digits), at.cell_list(set.cells(at), "and"));
                format!("{cells} use up {digits} in {} (a naked pair)", at.house(set.house))
            }
            Shape::XWing(fish) => {
                let (bases, crosses) = (at.house_list(fish.base_lines(at)), at.house_list(fish.cross_lines(at)));
                format!("the {}s of {bases} lie in {crosses} (an X-wing)", words::digit(fish.digit))
            }
        }
    }
}
