use super::node::Node;
use super::planes::{LANES, Planes};
use super::*;
use crate::native::{self, Exclusion, SimdLevel};
use crate::puzzle::{Cell, Puzzle};
use fearless_simd::prelude::*;

const HARD: &str = ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.";
const THIRTY_SOLUTIONS: &str = ".5..2..3.2....17.84.76..........5...52.....47...7..........35.43.65....1.9..7..6.";
const PIGEONHOLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn puzzle(line: &str) -> Puzzle {
    Puzzle::new(line.parse().unwrap()).unwrap()
}

fn in_lanes(puzzles: &[Puzzle], limit: u64, simd: SimdLevel) -> Vec<Answer> {
    let starts = Vec::from_iter(puzzles.iter().map(|puzzle| Start { givens: puzzle.as_nine().unwrap(), struck: None }));
    solve(&starts, &Query::up_to(limit), Wanted::Witnesses, simd.level)
}

#[test]
fn nodes_turn_on_their_side_and_back_at_every_level() {
    for simd in SimdLevel::available() {
        dispatch!(simd.level, simd => turn_and_return(simd));
    }
}

fn turn_and_return(simd: impl Simd) {
    let byte = |node: usize, at: usize| (((node * 96 + at) as u32).wrapping_mul(0x9e37_79b9) >> 24) as u8;
    let nodes = Vec::from_iter((0..LANES).map(|node| Node(std::array::from_fn(|at| byte(node, at)))));
    let lanes = std::array::from_fn(|lane| (lane * 7 % LANES) as u32);
    let mut planes = Planes::new(simd);
    planes.load(simd, &nodes, &lanes);
    let bit = |bytes: &[u8], at: usize| bytes[at / 8] >> (at % 8) & 1;
    // r5c7 is the fourth cell of the sixth box.
    for (digit, places) in planes.squares()[5].iter().enumerate() {
        for (lane, &node) in lanes.iter().enumerate() {
            assert_eq!(bit(places[3].as_slice(), lane), bit(&nodes[node as usize].0, Node::bit(42, digit)));
        }
    }
    let mut back = vec![Node::EMPTY; LANES];
    planes.store(simd, &mut back, &lanes);
    assert!(nodes.iter().zip(&back).all(|(node, back)| node.0 == back.0));
}

/// Witnesses, guesses and even giving up must be the same with 255 idle lanes helping as with none.
#[test]
fn an_answer_depends_neither_on_its_neighbours_nor_on_the_level() {
    let kinds = [HARD, THIRTY_SOLUTIONS, &".".repeat(81), PIGEONHOLE].map(puzzle);
    let alone = kinds.each_ref().map(|kind| in_lanes(std::slice::from_ref(kind), 2, SimdLevel::best()).remove(0));
    assert_eq!(alone.each_ref().map(|answer| answer.count), [1, 2, 2, 0]);
    let kind = |at: usize| if at == 5 { 3 } else { at % 3 };
    let crowd = Vec::from_iter((0..700).map(|at| kinds[kind(at)].clone()));
    for simd in SimdLevel::available() {
        for (at, answer) in in_lanes(&crowd, 2, simd).iter().enumerate() {
            assert_eq!(*answer, alone[kind(at)], "{simd}, puzzle {at}");
        }
    }
}

#[test]
fn counting_stops_at_the_limit() {
    for (limit, count) in [(1, 1), (29, 29), (30, 30), (31, 30), (u64::MAX, 30)] {
        let answer = &in_lanes(&[puzzle(THIRTY_SOLUTIONS)], limit, SimdLevel::best())[0];
        assert_eq!((answer.count, answer.gave_up), (count, false));
    }
}

#[test]
fn a_stubborn_grid_goes_to_crook() {
    let stubborn = puzzle(PIGEONHOLE);
    assert!(in_lanes(std::slice::from_ref(&stubborn), 2, SimdLevel::best())[0].gave_up);
    let answers = native::solve_all(&[&puzzle(HARD), &stubborn], &Query::up_to(2), SimdLevel::best());
    let seen = Vec::from_iter(answers.iter().map(|answer| (answer.count, answer.gave_up, answer.by_crook)));
    assert_eq!(seen, [(1, false, false), (0, false, true)]);
}

#[test]
fn striking_a_digit_leaves_a_unique_puzzle_solvable_unless_it_is_the_right_one() {
    let (hard, simd) = (puzzle(HARD), SimdLevel::best());
    let solution = native::solve_alone(&hard, &Query::up_to(1), simd).solutions[0].clone().unwrap();
    let givens = *hard.as_nine().unwrap();
    let blanks = (0..81).filter(|&cell| givens[usize::from(cell)] == 0);
    let exclusions =
        Vec::from_iter(blanks.flat_map(|cell| (1..=9).map(move |digit| Exclusion { givens, cell, digit })));
    for (exclusion, solvable) in exclusions.iter().zip(native::solvable_without(&exclusions, &Query::up_to(2), simd)) {
        let is_right = solution.get(Cell::at(exclusion.cell.into(), 9)) == Some(exclusion.digit);
        assert_eq!(solvable, Some(!is_right));
        assert_eq!(exclusion.solvable_by_crook(&Query::up_to(1), simd), solvable);
    }
}
