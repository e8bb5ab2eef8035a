//! The steps from a game as it stands to its next digit.

use super::{
    Step, Technique,
    bits::count,
    board::Board,
    climb::Climb,
    deduction::{Account, Deduction, Effect},
    ladder::Ladder,
    position::Position,
    step::Kind,
    words,
};
use crate::puzzle::{Cell, Game, Grid};

/// The game must agree with its only solution. The last step places a digit; where the techniques find none in time,
/// it is the only step and takes the digit from the solution. There is no step if the grid is full, or if the
/// techniques do not cover its board.
pub(super) fn steps(game: &Game, solution: &Grid, ladder: &Ladder) -> Vec<Step> {
    let puzzle = game.puzzle();
    let standing = game.as_it_stands().ok().filter(|standing| Board::suits(standing.rules()));
    let Some(start) = standing.as_ref().and_then(Position::new).filter(|start| start.empty > 0) else {
        return Vec::new();
    };
    let (mut position, mut climb, mut steps) = (start.clone(), Climb::new(ladder, &start.board), Vec::new());
    while let Some(Deduction { technique, score, effect, tell }) = climb.next(&position).filter(|_| !ladder.is_late()) {
        steps.push(Step::new(puzzle, &position, Kind::Technique(technique, score), Some(&effect), tell(&position)));
        if matches!(effect, Effect::Place(_)) {
            return only_needed(steps, &start.board);
        }
        position.apply(&effect);
    }
    let Some(cell) = start.empty_cells().min_by_key(|&cell| count(position.candidates(cell))) else {
        return Vec::new();
    };
    let digit = usize::from(solution.ordinals()[cell]) - 1;
    let why = if ladder.is_late() { "There was no time to find a digit" } else { "The techniques find no digit here" };
    let text = format!("{why}. In the solution, {} is {}.", start.cell(cell), words::digit(digit));
    vec![Step::new(
        puzzle,
        &start,
        Kind::Other("reveal"),
        Some(&Effect::place(cell, digit)),
        Account::new(text).cells([cell]),
    )]
}

/// The last step, and the earlier ones that take a candidate on whose absence some kept step may rest.
fn only_needed(steps: Vec<Step>, board: &Board) -> Vec<Step> {
    let mut kept: Vec<Step> = Vec::new();
    for step in steps.into_iter().rev() {
        let matters = |&gone: &(Cell, u8)| kept.iter().any(|later| may_rest_on(later, gone, board));
        if kept.is_empty() || step.eliminations().iter().any(matters) {
            kept.push(step);
        }
    }
    kept.reverse();
    kept
}

fn may_rest_on(step: &Step, (cell, digit): (Cell, u8), board: &Board) -> bool {
    use Technique::*;
    let in_cells = step.cells().contains(&cell);
    let mut homes = board.geometry.index(cell).into_iter().flat_map(|index| &board.homes[index]);
    let in_houses = step.digits().contains(digit) && homes.any(|home| step.houses().contains(&board.names[home.house]));
    match step.technique() {
        Some(LastCell) => false,
        Some(CageSum | VariantRule | HouseTotal) if !step.placements().is_empty() => false,
        Some(NakedSingle | NakedPair | NakedTriple | NakedQuad | XyWing | XyzWing) => in_cells,
        Some(CageSum | VariantRule | CageLock | HouseTotal | Leftovers | ClueLock | TwoClues) => in_cells,
        Some(HiddenSingle | Pointing | Claiming | WidePointing | DirectPointing | DirectClaiming) => in_houses,
        Some(HiddenPair | HiddenTriple | HiddenQuad | XWing | Swordfish | Jellyfish) => in_houses,
        Some(ClueClaim) => in_cells || in_houses,
        _ => true,
    }
}
