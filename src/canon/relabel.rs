//! Renames the digits of a puzzle.

use crate::puzzle::{Constraint, Digits, Grid, Puzzle, Rules};

/// Whether renaming the digits of a puzzle, and of its pencil marks, leaves it the same puzzle.
pub(super) fn keeps_rules(rules: &Rules) -> bool {
    rules.constraints().iter().all(|rule| rule.treats_digits_alike() || matches!(rule, Constraint::Marks { .. }))
}

/// Numbers the digits in the order in which they are first given.
pub(super) fn in_order_of_appearance(puzzle: &Puzzle) -> Puzzle {
    let (geometry, givens) = (puzzle.geometry(), puzzle.givens().ordinals());
    let marks = puzzle.rules().marks().unwrap_or_default();
    let mut digits = Vec::from_iter(geometry.digits());
    // Digits that are never given can differ only in where they are marked.
    digits.sort_by_cached_key(|&digit| {
        let first = givens.iter().position(|&given| given == geometry.ordinal(digit)).unwrap_or(usize::MAX);
        (first, marks.iter().map(|marks| !marks.contains(digit)).collect::<Vec<bool>>())
    });
    let mut labels = vec![0; digits.len()];
    for (label, digit) in (1..).zip(digits) {
        labels[usize::from(geometry.ordinal(digit)) - 1] = label;
    }
    relabelled(puzzle, givens, &labels)
}

/// The rules of `puzzle` over `ordinals`, with every ordinal `d` renamed to `labels[d - 1]`.
/// A puzzle whose rules no renaming keeps comes back as it is.
pub(super) fn relabelled(puzzle: &Puzzle, ordinals: &[u8], labels: &[u8]) -> Puzzle {
    let geometry = puzzle.geometry();
    let label = |ordinal: u8| if ordinal == 0 { 0 } else { labels[usize::from(ordinal) - 1] };
    let renamed = || {
        let mut rules = puzzle.rules().clone();
        if let Some(marks) = puzzle.rules().marks() {
            let rename = |digit: u8| geometry.digit(label(geometry.ordinal(digit)));
            let digits = marks.iter().map(|marks| marks.iter().filter_map(rename).collect::<Digits>()).collect();
            let unmarked = rules.retaining(|rule| !matches!(rule, Constraint::Marks { .. }));
            rules = unmarked.with_constraints([Constraint::Marks { digits }])?;
        }
        Puzzle::with_rules(Grid::from_ordinals(&geometry, &Vec::from_iter(ordinals.iter().copied().map(label))), rules)
    };
    if keeps_rules(puzzle.rules()) { renamed().expect("a renamed board is a board") } else { puzzle.clone() }
}
