//! What a picture says in words, since it has no mark for it.

use crate::puzzle::{Arrangement, Constraint, Geometry, Rules, longer_side};
use itertools::Itertools;

/// A table with more rows, or a choice with more parts in all, is named but not spelled out.
const MOST_ROWS: usize = 40;
const MOST_PARTS: usize = 12;

/// Whether the outline of the canvas shows where its grids lie.
pub(super) fn shows_its_grids(geometry: &Geometry) -> bool {
    let is_clear = |known| !matches!(known, Arrangement::Butterfly | Arrangement::Flower);
    geometry.corners().len() == 1 || Arrangement::of(geometry).is_some_and(is_clear)
}

/// What a reader would otherwise take for granted about the board.
pub(super) fn board_notes(rules: &Rules) -> Vec<String> {
    let geometry = rules.geometry();
    let ((rows, columns), (lowest, highest)) = (geometry.grid_shape(), geometry.digits().into_inner());
    let mut notes = Vec::new();
    if !shows_its_grids(&geometry) {
        notes.push(format!("{rows}x{columns} grids start at {}", geometry.corners().iter().join(" ")));
    }
    if (lowest, usize::from(highest)) != (1, longer_side(&geometry)) {
        notes.push(format!("the digits are {lowest} to {highest}"));
    }
    if !rules.has_lines() {
        notes.push("digits may repeat in rows and columns".to_owned());
    }
    notes
}

/// A constraint with all its cells, and with its rows, pattern or branches where those are few.
pub(super) fn spelled_out(constraint: &Constraint) -> String {
    use Constraint::*;
    let cells = |cells: &[_]| itertools::join(cells, " ");
    let less = |offset: u8| if offset == 0 { "" } else { ", less one" };
    match constraint {
        Or { of } if !of.is_empty() && part_count(constraint) <= MOST_PARTS => {
            format!("either {}", of.iter().map(|branch| format!("({})", spelled_out(branch))).join(" or "))
        }
        And { of } => of.iter().map(spelled_out).join(" and "),
        Candidates { cell, digits } if !digits.is_empty() => format!("{cell} is {}", digits.iter().join(" or ")),
        Candidates { cell, .. } => format!("{cell} has no candidate"),
        Table { cells: line, allowed } if (1..=MOST_ROWS).contains(&allowed.len()) => {
            format!("{} are one of: {}", cells(line), allowed.iter().map(|row| row.iter().join(",")).join("; "))
        }
        Regex { cells: line, pattern } => {
            format!("{} match the pattern {}", cells(line), pattern.as_str().split_whitespace().join(""))
        }
        EqualSum { groups } => groups.iter().map(|group| group.iter().join(" + ")).join(" = "),
        Contains { cells: set, digits, exactly } => {
            let how_often = if *exactly { "exactly" } else { "at least" };
            format!("{} hold {}, each {how_often} as often as listed", cells(set), digits.iter().join(","))
        }
        CountDistinct { cell, cells: set } => format!("{cell} counts the different digits in {}", cells(set)),
        ChaosCount { cell, cells: set, offset } => {
            format!("{cell} counts those of {} that equal the first{}", cells(set), less(*offset))
        }
        ChaosArrow { cell, origin, arms, offset } => {
            let arms = arms.iter().map(|arm| cells(arm)).join("; ");
            format!("{cell} counts {origin} and the unbroken runs of its digit along {arms}{}", less(*offset))
        }
        _ => format!("{constraint:#}"),
    }
}

/// Whether [`spelled_out`] tells a player all that the constraint says.
pub(super) fn can_be_spelled_out(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Automaton { .. } | Constraint::Pairs { .. } | Constraint::AllPairs { .. } => false,
        Constraint::Table { allowed, .. } => allowed.len() <= MOST_ROWS,
        _ => part_count(constraint) <= MOST_PARTS && constraint.parts().iter().all(can_be_spelled_out),
    }
}

fn part_count(constraint: &Constraint) -> usize {
    constraint.parts().iter().map(part_count).sum::<usize>().max(1)
}
