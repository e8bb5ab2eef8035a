//! One spelling for each constraint, so that equal rules compare equal however they were listed.

use super::{Cell, Constraint};

/// Adds a valid constraint to a list of constraints that must all hold. An `And` adds its parts, and an `Or` of one
/// branch adds that.
pub(super) fn add_normalised(all: &mut Vec<Constraint>, mut constraint: Constraint) {
    match constraint {
        Constraint::And { of } => of.into_iter().for_each(|part| add_normalised(all, part)),
        Constraint::Or { of } => all.extend(either(of)),
        _ => {
            normalise(&mut constraint);
            all.push(constraint);
        }
    }
}

/// What must all hold for one of the branches to hold.
fn either(stated: Vec<Constraint>) -> Vec<Constraint> {
    let mut branches = Vec::new();
    for branch in stated {
        let mut parts = Vec::new();
        add_normalised(&mut parts, branch);
        sort_as_set(&mut parts);
        match <[Constraint; 1]>::try_from(parts) {
            Ok([Constraint::Or { of }]) => branches.extend(of),
            Ok([only]) => branches.push(only),
            Err(parts) if parts.is_empty() => return Vec::new(),
            Err(parts) => branches.push(Constraint::And { of: parts }),
        }
    }
    sort_as_set(&mut branches);
    match <[Constraint; 1]>::try_from(branches) {
        Ok([Constraint::And { of }]) => of,
        Ok([only]) => vec![only],
        Err(branches) => vec![Constraint::Or { of: branches }],
    }
}

fn normalise(constraint: &mut Constraint) {
    use Constraint::*;
    match constraint {
        MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => {}
        Cage(_) | Marks { .. } | Odd { .. } | Even { .. } => {}
        ColumnIndex { .. } | RowIndex { .. } | BoxIndex { .. } => {}
        Candidates { .. } | AntiTaxicab {} | NoTies {} | Connected { .. } | Chaos { .. } | Or { .. } | And { .. } => {}
        // The direction of these is part of their meaning, or says where their clue is drawn.
        GreaterThan { .. } | Thermo { .. } | SlowThermo { .. } | Arrow { .. } => {}
        LittleKiller { .. } | Sandwich { .. } | XSum { .. } | Skyscraper { .. } | FullRank { .. } => {}
        Regex { .. } | Automaton { .. } => {}

        Distinct { cells } | CountingCircles { cells } | Minimum { cells } | Maximum { cells } => cells.sort_unstable(),
        Difference { cells, .. } | Ratio { cells, .. } | Xv { cells, .. } => cells.sort_unstable(),
        NoDifference { except, .. } | NoRatio { except, .. } | NoXv { except, .. } => {
            except.iter_mut().for_each(|edge| edge.sort_unstable());
            sort_as_set(except);
        }
        Whisper { cells, .. }
        | Renban { cells }
        | Nabner { cells }
        | Palindrome { cells }
        | Between { cells }
        | Lockout { cells, .. }
        | RegionSum { cells }
        | Zipper { cells }
        | DoubleArrow { cells }
        | Modular { cells, .. }
        | Entropic { cells } => start_at_lesser_end(cells),
        Pairs { allowed, .. } | AllPairs { allowed, .. } => sort_as_set(allowed),
        Sum { cells, coefficients, .. } => {
            if coefficients.iter().all(|&coefficient| coefficient == 1) {
                coefficients.clear();
                cells.sort_unstable();
            } else {
                sort_together(cells, coefficients);
            }
        }
        Quadruple { cells, digits } => {
            cells.sort_unstable();
            digits.sort_unstable();
        }
        Clone { cells, copy } => {
            if copy.iter().min() < cells.iter().min() {
                std::mem::swap(cells, copy);
            }
            sort_together(cells, copy);
        }
        Table { allowed, .. } => sort_as_set(allowed),
        Contains { cells, digits, .. } => {
            cells.sort_unstable();
            digits.sort_unstable();
        }
        CountDistinct { cells, .. } => sort_as_set(cells),
        ChaosCount { cells, .. } => cells[1..].sort_unstable(),
        ChaosArrow { arms, .. } => {
            arms.retain(|arm| !arm.is_empty());
            arms.sort_unstable();
        }
        SameValues { groups } | EqualSum { groups } => {
            groups.iter_mut().for_each(|group| group.sort_unstable());
            groups.sort_unstable();
        }
    }
}

pub(super) fn sort_as_set<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}

fn start_at_lesser_end(cells: &mut [Cell]) {
    if cells.iter().rev().lt(cells.iter()) {
        cells.reverse();
    }
}

fn sort_together<T: Ord>(cells: &mut Vec<Cell>, partners: &mut Vec<T>) {
    let mut pairs: Vec<(Cell, T)> = cells.drain(..).zip(partners.drain(..)).collect();
    pairs.sort_unstable();
    (*cells, *partners) = pairs.into_iter().unzip();
}
