//! The boards that show a finding.

use super::cause::Cause;
use super::facts::Fault;
use super::finding::Finding;
use super::packed::Packed;
use super::problem::Problem;
use crate::draw::{Picture, Tone};
use crate::puzzle::{Grid, Puzzle};

/// One or two boards, each with its caption.
pub(super) fn pictures(finding: &Finding) -> Vec<(&'static str, Picture)> {
    if let Some((reading, doubtful)) = finding.as_read() {
        return vec![("As it was read", Picture::new(&reading).mark(doubtful, Tone::Focus))];
    }
    let Some(puzzle) = finding.puzzle() else { return Vec::new() };
    let Fault { problem, cause, repairs } = &finding.0.fault;
    let plain = || Picture::new(&puzzle);
    let marked = |tone| plain().mark(finding.cells(), tone);
    let filled = |digits: &Packed, tone| marked(tone).filled(&digits.grid());
    let beside = |caption, other: &Packed| vec![("This puzzle", plain()), (caption, Picture::new(&other.puzzle()))];
    let mended =
        repairs.as_ref().filter(|repairs| repairs.restores_stated).and_then(|repairs| repairs.likeliest.as_ref());
    if let Some((mended, changed)) = mended {
        let as_it_stands = if finding.cause() == Some("puzzle_typo") { marked(Tone::Wrong) } else { plain() };
        let mended = Picture::new(&mended.puzzle()).mark(changed.to_vec(), Tone::Placed);
        return vec![("As it stands", as_it_stands), ("To fit the stated solution", mended)];
    }
    match (problem, cause.as_deref()) {
        (_, Some(Cause::PuzzleTypo { stated, .. })) => {
            let stated = with_stated(&puzzle, &stated.grid()).mark(finding.cells(), Tone::Placed);
            vec![("The puzzle", marked(Tone::Wrong)), ("The stated solution", stated)]
        }
        (Problem::WrongSolution { stated, .. }, Some(Cause::SwappedFields)) => {
            vec![("Given as the puzzle", plain()), ("Given as the solution", Picture::new(&stated.puzzle()))]
        }
        // Nearly every cell is wrong, so marks would show nothing.
        (Problem::WrongSolution { stated, .. }, Some(Cause::OtherPuzzle { .. } | Cause::Transposed)) => {
            vec![("The puzzle", plain()), ("The stated solution", Picture::new(&stated.puzzle()))]
        }
        (Problem::WrongSolution { stated, right, .. }, _) => {
            let other = match right {
                Some(right) => ("The right solution", filled(right, Tone::Placed)),
                None => ("The puzzle", marked(Tone::Focus)),
            };
            vec![
                ("The stated solution", with_stated(&puzzle, &stated.grid()).mark(finding.cells(), Tone::Wrong)),
                other,
            ]
        }
        (Problem::Multiple { solutions, .. }, _) => {
            vec![("One solution", filled(&solutions[0], Tone::Focus)), ("Another", filled(&solutions[1], Tone::Focus))]
        }
        (Problem::Repeat { original: Some(original), .. }, _) => beside("The earlier one", original),
        (Problem::Leaked { original: Some(original), .. }, _) => beside("In the other set", original),
        (Problem::Unsolvable { .. }, _) => vec![("", marked(Tone::Wrong))],
        _ => vec![("", marked(Tone::Alternate))],
    }
}

/// A picture shows givens over filled digits, so those that contradict the stated solution are left out.
fn with_stated(puzzle: &Puzzle, stated: &Grid) -> Picture {
    let contradicted = puzzle.givens().filled().filter(|&(cell, given)| stated.get(cell) != Some(given));
    let rest = contradicted.fold(puzzle.clone(), |puzzle, (cell, _)| puzzle.with_cell(cell, None).unwrap_or(puzzle));
    Picture::new(&rest).filled(stated)
}
