//! When two solution grids are the same one in disguise.
//!
//! The minlex form of a full grid is slow to find, since every first row ties. Any form that all disguises share will
//! do here, and this one takes about a microsecond. Ordering the rows of one band and the columns of one stack names
//! the nine digits by their box, and those names then order all other lines. There are 648 such starts, and only those
//! are tried whose lines have the rarest cycle structure, which no disguise changes.

use super::key::Fingerprint;
use crate::puzzle::{Grid, Puzzle};
use itertools::Itertools;
use std::array;
use xxhash_rust::xxh3::xxh3_64;

/// Digits from 0, by row and column.
type Square = [[u8; 9]; 9];
/// Three lines of one band or stack, in some order.
type Trio = [usize; 3];

const ORDERS: [Trio; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Of a solution as it is written.
pub(super) fn solution_hash(solution: &Grid) -> u64 {
    xxh3_64(solution.cells())
}

/// Of the solution to that puzzle, in any disguise if it has 3x3 boxes, and otherwise under any names for its digits.
pub(super) fn solution_class(puzzle: &Puzzle, solution: &Grid) -> Fingerprint {
    let (geometry, grids) = (puzzle.geometry(), &solution.without_extra());
    if let Some(cells) = grids.as_nine().filter(|_| puzzle.rules().box_shape() == Some((3, 3))) {
        return Fingerprint::of(form(cells).as_flattened());
    }
    let in_order = Vec::from_iter(grids.cells().iter().unique());
    let name = |digit: &u8| in_order.iter().position(|&other| other == digit).unwrap_or(0) as u8;
    let mut bytes = Vec::from_iter(grids.cells().iter().map(name));
    // Only a square's shape follows from the number of its cells.
    if grids.geometry().plain_size().is_none() {
        bytes.extend(format!("{:?} {:?}", geometry.grid_shape(), geometry.corners()).bytes());
    }
    Fingerprint::of(&bytes)
}

fn form(cells: &[u8; 81]) -> Square {
    let by_rows: Square = array::from_fn(|row| array::from_fn(|column| cells[row * 9 + column] - 1));
    let by_columns: Square = array::from_fn(|column| array::from_fn(|row| by_rows[row][column]));
    let sides = [by_rows, by_columns].map(|square| (square, Starts::of(&square)));
    let mut least = [[u8::MAX; 9]; 9];
    for [(square, rows), (_, columns)] in [[&sides[0], &sides[1]], [&sides[1], &sides[0]]] {
        if rows.rarity < columns.rarity {
            continue;
        }
        for &band in rows.trios() {
            let earlier = least;
            for &stack in columns.trios() {
                let arranged = arrange(square, band, stack);
                // The grid maps onto itself, and this band onto one that has been tried with every stack.
                if arranged == earlier {
                    break;
                }
                least = least.min(arranged);
            }
        }
    }
    least
}

/// The ordered bands of a square that tie for the rarest cycle structure.
struct Starts {
    rarity: [u32; 3],
    trios: [Trio; 3 * ORDERS.len()],
    count: usize,
}

impl Starts {
    fn of(square: &Square) -> Self {
        let mut starts = Self { rarity: [0; 3], trios: Default::default(), count: 0 };
        for first in [0, 3, 6] {
            let between_the_others: [u32; 3] =
                array::from_fn(|row| cycle_structure(&square[first + (row + 1) % 3], &square[first + (row + 2) % 3]));
            for order in ORDERS {
                let rarity = order.map(|row| between_the_others[row]);
                if rarity > starts.rarity {
                    (starts.rarity, starts.count) = (rarity, 0);
                }
                if rarity == starts.rarity {
                    starts.trios[starts.count] = order.map(|row| first + row);
                    starts.count += 1;
                }
            }
        }
        starts
    }

    fn trios(&self) -> &[Trio] {
        &self.trios[..self.count]
    }
}

/// The lengths of the cycles in which one row's digits lead to the other's. Short cycles are rare, and score high.
fn cycle_structure(upper: &[u8; 9], lower: &[u8; 9]) -> u32 {
    /// Room to count the cycles of one length.
    const BITS: u32 = 3;
    let mut below = [0; 9];
    upper.iter().zip(lower).for_each(|(&digit, &next)| below[usize::from(digit)] = usize::from(next));
    let (mut unseen, mut structure) = (0b1_1111_1111_u32, 0);
    while unseen != 0 {
        let (mut digit, mut length) = (unseen.trailing_zeros() as usize, 0);
        while unseen & 1 << digit != 0 {
            unseen ^= 1 << digit;
            (digit, length) = (below[digit], length + 1);
        }
        structure += 1 << (BITS * (9 - length));
    }
    structure
}

/// The square with that band and stack first, its digits named by their box, and the other lines in order.
fn arrange(square: &Square, band: Trio, stack: Trio) -> Square {
    let mut names = [0; 9];
    for place in 0..9 {
        names[usize::from(square[band[place / 3]][stack[place % 3]])] = place as u8;
    }
    let name = |row: usize, column: usize| names[usize::from(square[row][column])];
    let rows = ordered_lines(band, |row| name(row, stack[0]));
    let columns = ordered_lines(stack, |column| name(band[0], column));
    rows.map(|row| columns.map(|column| name(row, column)))
}

/// The first three lines, and then the other two trios, each in the order of its lines' leading digits.
fn ordered_lines(first: Trio, leading_digit: impl Fn(usize) -> u8) -> [usize; 9] {
    let [one, other] = [1, 2].map(|step| {
        let start = (first[0] / 3 + step) % 3 * 3;
        let mut trio = [start, start + 1, start + 2].map(|line| (leading_digit(line), line));
        trio.sort_unstable();
        trio
    });
    let [second, third] = [one.min(other), one.max(other)].map(|trio| trio.map(|(_, line)| line));
    array::from_fn(|at| [first, second, third][at / 3][at % 3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::{canonical, disguise};
    use crate::verify::{Engine, Verifier};

    /// Grids that map onto themselves in 648, 54 and few ways, and their completions once some digits are blanked.
    fn grids() -> Vec<Puzzle> {
        let most_symmetric = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
        let shifted = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
        let ordinary = "639574182541829376782613954198467523365982417427135869956748231813296745274351698";
        let completions = |(line, most): (&str, char)| {
            let blanked = Puzzle::new(line.replace(|digit| digit <= most, ".").parse().unwrap()).unwrap();
            let verdict = Verifier::new().engines([Engine::Native]).verify(&blanked).unwrap().into_verdict();
            verdict.solutions().map(|grid| Puzzle::new(grid.clone()).unwrap()).collect_vec()
        };
        [most_symmetric, shifted, ordinary].into_iter().cartesian_product('0'..='8').flat_map(completions).collect()
    }

    #[test]
    fn grids_share_a_class_exactly_when_they_share_a_minlex_form() {
        let class = |full: &Puzzle| solution_class(full, full.givens());
        let classes = grids().iter().map(|full| (class(full), canonical(full))).collect_vec();
        for (one, other) in classes.iter().cartesian_product(&classes) {
            assert_eq!(one.0 == other.0, one.1 == other.1);
        }
        assert!(classes.iter().map(|(_, minlex)| minlex).unique().count() > 20);
        for (full, seed) in grids().iter().cartesian_product(0..40) {
            assert_eq!(class(&disguise(full, seed)), class(full), "{full}");
        }
    }
}
