//! Aligned pair and triple exclusion: try every way to fill two or three cells against the cells that see them all.

use crate::logic::{
    Technique,
    bits::{bits, count, several},
    deduction::{Account, Case, Deduction, Effect},
    ladder::Ladder,
    position::{Candidate, Position},
    words,
};
use itertools::Itertools;

pub fn find(position: &Position, technique: Technique, ladder: &Ladder) -> Option<Deduction> {
    let board = &position.board;
    let size = if technique == Technique::AlignedPair { 2 } else { 3 };
    let is_small: Vec<bool> =
        board.cells().map(|cell| (2..=size).contains(&count(position.candidates(cell)))).collect();
    let of_cell = |cell: usize| match position.candidates(cell) {
        0 => Vec::new(),
        _ => board.peers(cell).iter().copied().filter(|&peer| is_small[peer]).collect(),
    };
    let excluders: Vec<Vec<usize>> = board.cells().map(of_cell).collect();
    let listed: Vec<usize> = board.cells().filter(|&cell| excluders[cell].len() >= 2).collect();
    let (mut of_pair, mut of_triple) = (Vec::new(), Vec::new());
    listed.iter().enumerate().take_while(|_| !ladder.is_late()).find_map(|(index, &second)| {
        listed[..index].iter().find_map(|&first| {
            narrow_to(&mut of_pair, position, &excluders[first], second)?;
            if size == 2 {
                return step(position, technique, &[first, second], &of_pair);
            }
            let remaining = excluders[second].iter().filter(|&&cell| !board.sees(first, cell));
            let mut thirds = excluders[first].iter().chain(remaining).filter(|&&cell| cell != first && cell != second);
            thirds.find_map(|&third| {
                narrow_to(&mut of_triple, position, &of_pair, third)?;
                step(position, technique, &[first, second, third], &of_triple)
            })
        })
    })
}

/// Keeps the excluders that see `cell` too; `None` unless two remain.
#[inline]
fn narrow_to(kept: &mut Vec<usize>, position: &Position, excluders: &[usize], cell: usize) -> Option<()> {
    kept.clear();
    kept.extend(excluders.iter().filter(|&&excluder| position.board.sees(cell, excluder)));
    (kept.len() >= 2).then_some(())
}

fn step(position: &Position, technique: Technique, base: &[usize], excluders: &[usize]) -> Option<Deduction> {
    let surviving = survivors(position, base, excluders)?;
    let removed: Vec<Candidate> =
        base.iter().zip(surviving).flat_map(|(&cell, kept)| position.among([cell], !kept)).collect();
    let (base, excluders) = (base.to_vec(), excluders.to_vec());
    Some(Deduction::new(technique, Effect::remove(removed.clone())?, move |at| {
        account(at, &base, &excluders, &removed)
    }))
}

/// For each base cell, the candidates that appear in some surviving way; `None` when all do.
fn survivors(position: &Position, base: &[usize], excluders: &[usize]) -> Option<[u32; 3]> {
    let (&last, rest) = base.split_last()?;
    // A pair is searched as a triple whose first cell holds a digit that no other cell has.
    let (first, second) = (rest.len().checked_sub(2).map(|index| rest[index]), *rest.last()?);
    let all = [
        first.map_or(1 << 31, |cell| position.candidates(cell)),
        position.candidates(second),
        position.candidates(last),
    ];
    let clash =
        |cell: Option<usize>, other| if cell.is_some_and(|cell| position.board.sees(cell, other)) { !0 } else { 0 };
    let clashes = [clash(first, second), clash(first, last), clash(Some(second), last)];
    let mut kept = [0; 3];
    for a in bits(all[0]).map(|digit| 1 << digit) {
        for b in bits(all[1] & !(a & clashes[0])).map(|digit| 1 << digit) {
            let banned = excluders.iter().fold(a & clashes[1] | b & clashes[2], |banned, &excluder| {
                let left = position.candidates(excluder) & !(a | b);
                banned | if left == 0 { !0 } else { left * u32::from(!several(left)) }
            });
            if all[2] & !banned != 0 {
                kept = [kept[0] | a, kept[1] | b, kept[2] | all[2] & !banned];
            }
        }
    }
    (kept != all).then(|| if first.is_some() { kept } else { [kept[1], kept[2], 0] })
}

fn account(at: &Position, base: &[usize], excluders: &[usize], removed: &[Candidate]) -> Account {
    let mut used = Vec::new();
    let mut case = |&gone: &Candidate| {
        let others = base.iter().filter(|&&cell| cell != gone.cell).map(|&cell| at.among([cell], !0));
        let lines = others.multi_cartesian_product().filter_map(|way| {
            let whole: Vec<Candidate> = way.iter().copied().chain([gone]).collect();
            let clash = |(a, b): (&Candidate, &Candidate)| a.digit == b.digit && at.board.sees(a.cell, b.cell);
            let digits = whole.iter().fold(0, |digits, candidate| digits | 1 << candidate.digit);
            let mut pairs = whole.iter().enumerate().flat_map(|(i, a)| whole[..i].iter().map(move |b| (b, a)));
            let fault = match pairs.find(|&pair| clash(pair)) {
                Some((a, b)) => {
                    format!("{} see each other and hold the same digit", at.cell_list([a.cell, b.cell], "and"))
                }
                None => {
                    let emptied = *excluders.iter().find(|&&cell| at.candidates(cell) & !digits == 0)?;
                    used.push(emptied);
                    format!("nothing is left for {}", at.with_marks([emptied]))
                }
            };
            Some(format!("If {}, {fault}.", words::list(way.iter().map(|&candidate| at.is(candidate)), "and")))
        });
        Case { heading: format!("Suppose {}.", at.is(gone)), lines: lines.collect(), ..Case::default() }
    };
    let cases = removed.iter().map(&mut case).collect();
    let used: Vec<usize> = used.into_iter().sorted().dedup().collect();
    let (cells, seen) = (at.with_marks(base.iter().copied()), at.cell_list(used.clone(), "and"));
    Account::new(format!("Try the ways to fill {cells}, each of which sees {seen}."))
        .pattern(at.among(base.iter().copied(), !0))
        .beside(at.among(used, !0))
        .cases(cases, "Every one of these ways fails.".into())
}
