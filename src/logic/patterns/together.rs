//! Two clues together: a way to fill one goes if it leaves no way to obey the other, or no digit for some cell.

use crate::logic::{
    Technique,
    bits::{bits, count},
    deduction::{Account, Deduction, Effect},
    memo::Memo,
    position::{Candidate, Position},
    variant::{Clue, Source},
    words,
};
use itertools::Itertools;
use std::sync::Arc;

/// The first clue may have this many empty cells, and this many ways to fill them.
const MOST_EMPTY: usize = 6;
const MOST_WAYS: usize = 200;
const MOST_WAYS_LISTED: usize = 4;

/// What is known of one clue from earlier steps. A count of candidates stands for the state of a clue, as it only falls.
#[derive(Default)]
pub struct Known {
    candidates: usize,
    /// Empty if there are too many.
    ways: Vec<Vec<Candidate>>,
    /// The clues that it touches or sees, each with the count of both when they last gave no step.
    partners: Option<Vec<(usize, usize)>>,
}

/// `known` has an entry for each clue.
pub fn find(position: &Position, memo: &mut Memo, known: &mut Vec<Known>) -> Option<Deduction> {
    let clues = &position.board.clues;
    known.resize_with(clues.len(), Known::default);
    let mut firsts = clues.iter().zip(known).filter(|(clue, _)| !matches!(clue.source, Source::TwoCells(_)));
    firsts.find_map(|(first, known)| {
        let empty = first.cells.iter().copied().filter(|&cell| position.grid[cell] == 0).collect_vec();
        if !(2..=MOST_EMPTY).contains(&empty.len()) || memo.bench.is_spent() || memo.bench.deadline.passed() {
            return None;
        }
        let candidates = position.candidate_count(&empty);
        if std::mem::replace(&mut known.candidates, candidates) != candidates {
            known.ways.clear();
            if add_ways(position, memo, first, &empty, &mut Vec::new(), &mut known.ways).is_none() {
                known.ways.clear();
            }
        }
        if known.ways.is_empty() {
            return None;
        }
        if let Some(found) = with_a_cell(position, memo, first, &known.ways) {
            return Some(found);
        }
        for (second, quiet) in known.partners.get_or_insert_with(|| partners(position, memo, first)) {
            let both = candidates + position.candidate_count(&clues[*second].cells);
            memo.bench.work += 10;
            if both != *quiet
                && let Some(found) = with_a_clue(position, memo, [first, &clues[*second]], &known.ways)
            {
                return Some(found);
            }
            *quiet = both;
        }
        None
    })
}

fn partners(position: &Position, memo: &mut Memo, first: &Clue) -> Vec<(usize, usize)> {
    let board = &position.board;
    let mut is_near = vec![false; board.cells().len()];
    first.cells.iter().flat_map(|cell| board.peers(*cell).iter().chain([cell])).for_each(|&cell| is_near[cell] = true);
    memo.bench.work += 10 * board.clues.len() as u64;
    let near =
        board.clues.iter().filter(|clue| clue.number != first.number && clue.cells.iter().any(|&at| is_near[at]));
    near.map(|clue| (clue.number, 0)).collect()
}

/// Adds the ways to go on from `chosen`; `None` if there are too many.
fn add_ways(
    position: &Position,
    memo: &mut Memo,
    clue: &Clue,
    empty: &[usize],
    chosen: &mut Vec<Candidate>,
    ways: &mut Vec<Vec<Candidate>>,
) -> Option<()> {
    let masks = clue.cells.iter().map(|&cell| position.digits_after(cell, chosen)).collect_vec();
    memo.bench.work += 40;
    let outcome = memo.look_at(clue, &masks);
    let Some(&cell) = empty.get(chosen.len()) else {
        if !outcome.is_broken() {
            ways.push(chosen.clone());
        }
        return (ways.len() <= MOST_WAYS).then_some(());
    };
    for digit in bits(outcome.kept[clue.cells.iter().position(|&other| other == cell)?]) {
        chosen.push(Candidate { cell, digit });
        add_ways(position, memo, clue, empty, chosen, ways).filter(|()| !memo.bench.is_spent())?;
        chosen.pop();
    }
    Some(())
}

/// The digits of each empty cell in those ways.
fn digits_in<'a>(ways: impl IntoIterator<Item = &'a Vec<Candidate>>) -> [u32; MOST_EMPTY] {
    let mut used = [0; MOST_EMPTY];
    ways.into_iter().for_each(|way| used.iter_mut().zip(way).for_each(|(used, own)| *used |= 1 << own.digit));
    used
}

fn with_a_cell(position: &Position, memo: &mut Memo, clue: &Arc<Clue>, ways: &[Vec<Candidate>]) -> Option<Deduction> {
    let all = digits_in(ways);
    let is_at_risk = |&cell: &usize| {
        let seen = ways[0].iter().zip(all).filter(|(own, _)| position.board.sees(cell, own.cell));
        let (cells, digits) = seen.fold((0, 0), |(cells, digits), (_, used)| (cells + 1, digits | used));
        count(position.candidates(cell)) <= cells && position.candidates(cell) & !digits == 0
    };
    memo.bench.work += (position.empty * 2 * ways[0].len()) as u64;
    position.empty_cells().filter(|cell| !clue.cells.contains(cell)).filter(is_at_risk).find_map(|cell| {
        memo.bench.work += (ways.len() * 4 * ways[0].len()) as u64;
        let kept = digits_in(ways.iter().filter(|way| position.digits_after(cell, way) != 0));
        let failing = (kept != all).then(|| ways.iter().filter(|way| position.digits_after(cell, way) == 0))?;
        let harm = format!("no digit for {}", position.with_marks([cell]));
        let cells = ways[0].iter().map(|own| own.cell).zip(kept).chain([(cell, position.candidates(cell))]);
        step(position, position.demand(clue), harm, failing.cloned().collect(), cells.collect())
    })
}

fn with_a_clue(
    position: &Position,
    memo: &mut Memo,
    [first, second]: [&Clue; 2],
    ways: &[Vec<Candidate>],
) -> Option<Deduction> {
    let before = second.cells.iter().map(|&cell| position.digits(cell)).collect_vec();
    let (mut ours, mut theirs, mut failing) = ([0; MOST_EMPTY], vec![0; before.len()], Vec::new());
    let mut masks = Vec::new();
    for way in ways {
        if theirs == before && way.iter().zip(ours).all(|(own, used)| used >> own.digit & 1 != 0) {
            continue;
        }
        masks.clear();
        masks.extend(second.cells.iter().map(|&cell| position.digits_after(cell, way)));
        memo.bench.work += (2 * masks.len() * way.len()) as u64;
        let outcome = memo.look_at(second, &masks);
        if outcome.is_broken() {
            failing.push(way);
        } else {
            theirs.iter_mut().zip(outcome.kept).for_each(|(all, own)| *all |= own);
            ours.iter_mut().zip(way).for_each(|(used, own)| *used |= 1 << own.digit);
        }
    }
    let cells = ways[0].iter().map(|own| own.cell).zip(ours).chain(second.cells.iter().copied().zip(theirs));
    let cells = cells.filter(|&(cell, _)| position.grid[cell] == 0).collect_vec();
    cells.iter().find(|&&(cell, kept)| position.candidates(cell) & !kept != 0)?;
    let opening = format!("{} {}", position.demand(first), position.demand(second));
    let harm = "no way to obey the second clue".to_owned();
    step(
        position,
        opening,
        harm,
        failing.into_iter().cloned().collect(),
        cells.into_iter().unique_by(|cell| cell.0).collect(),
    )
}

/// `cells` are the empty cells of both, each with the digits that it keeps.
fn step(
    position: &Position,
    opening: String,
    harm: String,
    mut failing: Vec<Vec<Candidate>>,
    cells: Vec<(usize, u32)>,
) -> Option<Deduction> {
    let removed = cells.iter().flat_map(|&(cell, kept)| position.among([cell], !kept)).collect_vec();
    // A failing way is worth naming only if it has a candidate that goes.
    failing.retain(|way| way.iter().any(|own| removed.contains(own)));
    Some(Deduction::new(Technique::TwoClues, Effect::remove(removed)?, move |at| {
        let (cells, kept): (Vec<usize>, Vec<u32>) = cells.into_iter().unzip();
        let digits = |way: &Vec<Candidate>| way.iter().map(|own| words::digit(own.digit)).join("-");
        let reason = match failing.len() {
            1..=MOST_WAYS_LISTED => {
                let filled = at.cell_list(failing[0].iter().map(|own| own.cell), "and");
                format!("{} in {filled} would leave {harm}.", words::list(failing.iter().map(digits), "or"))
            }
            0 => "Fill the first clue in each possible way, and see what each leaves for the second.".into(),
            _ => {
                let filled = at.cell_list(failing[0].iter().map(|own| own.cell), "and");
                format!("Try the ways to fill {filled}, and drop those that leave {harm}.")
            }
        };
        let outcome = match kept.contains(&0) {
            true => "No way is left.".into(),
            false if failing.is_empty() => format!("In every case, {}.", at.narrowed(&cells, &kept, 0)),
            false => format!("In every way that is left, {}.", at.narrowed(&cells, &kept, 0)),
        };
        let pattern = cells.iter().zip(&kept).flat_map(|(&cell, &kept)| at.among([cell], kept)).collect();
        Account::new(format!("{opening} {reason} {outcome}")).pattern(pattern).cells(cells)
    }))
}
