//! Renames the digits of a puzzle.

use crate::puzzle::{Constraint, Digits, Grid, Puzzle, Rules};

/// Whether renaming the digits of a puzzle, and of its pencil marks, leaves it the same puzzle.
pub(super) fn keeps_rules(rules: &Rules) -> bool {
    // TODO(D): other boards and kinds can be relabelled too.
    rules.is_plain()
        && rules.constraints().iter().all(|rule| rule.treats_digits_alike() || matches!(rule, Constraint::Marks { .. }))
}

/// Numbers the digits in the order in which they are first given.
pub(super) fn in_order_of_appearance(puzzle: &Puzzle) -> Puzzle {
    if !puzzle.is_plain() {
        return puzzle.clone(); // TODO(D)
    }
    let givens = puzzle.givens().cells();
    let marks = puzzle.rules().marks().unwrap_or_default();
    let mut digits: Vec<u8> = (1..=puzzle.size() as u8).collect();
    // Digits that are never given can differ only in where they are marked.
    digits.sort_by_cached_key(|&digit| {
        let first = givens.iter().position(|&given| given == digit).unwrap_or(usize::MAX);
        (first, marks.iter().map(|marks| !marks.contains(digit)).collect::<Vec<bool>>())
    });
    let mut labels = vec![0; digits.len()];
    for (label, digit) in (1..).zip(digits) {
        labels[usize::from(digit) - 1] = label;
    }
    relabelled(puzzle, givens, &labels)
}

/// The rules of `puzzle` over `cells`, with every digit `d` renamed to `labels[d - 1]`.
/// A puzzle whose rules no renaming keeps comes back as it is.
pub(super) fn relabelled(puzzle: &Puzzle, cells: &[u8], labels: &[u8]) -> Puzzle {
    let label = |digit: u8| if digit == 0 { 0 } else { labels[usize::from(digit) - 1] };
    let renamed = || {
        let mut rules = puzzle.rules().clone();
        if let Some(marks) = puzzle.rules().marks() {
            let digits = marks.iter().map(|marks| marks.iter().map(label).collect::<Digits>()).collect();
            let unmarked = rules.retaining(|rule| !matches!(rule, Constraint::Marks { .. }));
            rules = unmarked.with_constraints([Constraint::Marks { digits }])?;
        }
        Puzzle::with_rules(Grid::from_cells(&cells.iter().copied().map(label).collect::<Vec<u8>>())?, rules)
    };
    if keeps_rules(puzzle.rules()) { renamed().expect("a renamed board is a board") } else { puzzle.clone() }
}
