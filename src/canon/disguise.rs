//! Random isomorphs.

use super::relabel::relabelled;
use crate::puzzle::Puzzle;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The same puzzle in a random disguise, with the same number of solutions. One seed always gives one disguise.
///
/// A classic puzzle of any size is relabelled, has its bands, stacks, rows and columns swapped, and may be transposed
/// if its boxes are square. A variant is only relabelled,
/// and one in which digits' values count stays as it is.
pub fn disguise(puzzle: &Puzzle, seed: u64) -> Puzzle {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (size, givens) = (puzzle.geometry().digit_count(), puzzle.givens().ordinals());
    let labels: Vec<u8> = permutation(size, &mut random).into_iter().map(|index| index as u8 + 1).collect();
    let Some((height, width)) = puzzle.rules().box_shape().filter(|_| puzzle.rules().is_classic()) else {
        return relabelled(puzzle, givens, &labels);
    };
    let rows = line_order(size, height, &mut random);
    let columns = line_order(size, width, &mut random);
    let transpose = height == width && random.next_u64() % 2 == 1;
    let source = |index: usize| {
        let (row, column) = (rows[index / size], columns[index % size]);
        givens[if transpose { column * size + row } else { row * size + column }]
    };
    relabelled(puzzle, &(0..size * size).map(source).collect::<Vec<u8>>(), &labels)
}

/// An order of the rows or columns that keeps each run of `run` lines together.
fn line_order(size: usize, run: usize, random: &mut Xoshiro256PlusPlus) -> Vec<usize> {
    let runs = permutation(size / run, random).into_iter();
    runs.flat_map(|first| permutation(run, random).into_iter().map(move |line| first * run + line)).collect()
}

fn permutation(length: usize, random: &mut Xoshiro256PlusPlus) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by_cached_key(|_| random.next_u64());
    order
}
