//! The clues that are simply read off a solution: Kropki dots and sandwich sums.

use super::canvas::Canvas;
use crate::generate::random::Random;
use crate::puzzle::{Cell, Constraint};
use itertools::Itertools;

/// Every dot that the solution has. Between a 1 and a 2 either colour may stand.
pub fn dots(canvas: &Canvas, solution: &[u8], random: &mut Random) -> Vec<Constraint> {
    let dot = |edge: [usize; 2]| {
        let ([one, other], cells) = (edge.map(|cell| solution[cell]), edge.map(|cell| canvas.cells[cell]));
        let (is_white, is_black) = (one.abs_diff(other) == 1, one.max(other) == 2 * one.min(other));
        if is_white && (!is_black || random.below(2) == 0) {
            Some(Constraint::Difference { cells, difference: 1 })
        } else {
            is_black.then_some(Constraint::Ratio { cells, ratio: 2 })
        }
    };
    canvas.edges().filter_map(dot).collect()
}

/// The rules which say that these are all the dots.
pub fn no_other_dots(dots: &[Constraint]) -> [Constraint; 2] {
    let except: Vec<[Cell; 2]> = dots.iter().filter_map(|dot| dot.cells().try_into().ok()).collect();
    [Constraint::NoDifference { difference: 1, except: except.clone() }, Constraint::NoRatio { ratio: 2, except }]
}

/// The sum of each row and column.
pub fn sandwiches(canvas: &Canvas, solution: &[u8]) -> Vec<Constraint> {
    let size = canvas.size;
    let rows = (0..size).map(|row| (row * size..).take(size).collect_vec());
    let columns = (0..size).map(|column| (column..).step_by(size).take(size).collect_vec());
    let is_filling = |digit: &u32| (2..size as u32).contains(digit);
    let sandwich = |line: Vec<usize>| {
        let digits = line.iter().map(|&cell| u32::from(solution[cell]));
        let sum = digits.skip_while(is_filling).skip(1).take_while(is_filling).sum();
        Constraint::Sandwich { cells: canvas.named(&line), sum }
    };
    rows.chain(columns).map(sandwich).collect()
}

pub fn some_of(mut clues: Vec<Constraint>, per_cent: usize, random: &mut Random) -> Vec<Constraint> {
    random.shuffle(&mut clues);
    clues.truncate((clues.len() * per_cent).div_ceil(100));
    clues
}
