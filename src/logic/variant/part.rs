//! A piece of a clue, with the method that narrows it. Its cells are *places*: indices into the cells of the clue.

use super::{
    bench::Bench,
    counts,
    sum::Sum,
    tables::{self, PairTable, TripleTable},
    trial::Trial,
    walk::Walk,
};
use crate::logic::bits::count;
use crate::puzzle::Machine;

/// A `group` is the index of the clue's group for which the part says what digits it must hold.
pub enum Part {
    Only {
        place: usize,
        digits: u32,
    },
    Pair {
        places: [usize; 2],
        table: PairTable,
        must_differ: bool,
        group: usize,
    },
    Triple {
        places: [usize; 3],
        table: TripleTable,
        must_differ: [bool; 3],
        group: usize,
    },
    Rows {
        places: Vec<usize>,
        rows: Vec<Vec<u8>>,
        group: usize,
    },
    Runs {
        read: Vec<Option<usize>>,
        machine: Machine,
    },
    Sum(Sum),
    Walk(Walk),
    Circles(Vec<usize>),
    Same {
        sides: [Vec<usize>; 2],
        groups: [usize; 2],
    },
    /// All the parts of at least one branch hold.
    Any(Vec<Vec<Part>>),
    Trial(Trial),
}

/// Narrows by each part until none rules out any more. Says whether they may all be obeyed.
pub fn narrow_all(parts: &[Part], masks: &mut [u32], bench: &mut Bench) -> bool {
    let left = |masks: &[u32]| masks.iter().map(|&mask| count(mask)).sum::<usize>();
    // These leave only digits that are in a whole way, so a second pass would find nothing.
    let is_final = matches!(parts, [Part::Sum(_) | Part::Walk(_) | Part::Trial(_)]);
    loop {
        let before = left(masks);
        bench.work += 6 * parts.len() as u64;
        if !parts.iter().all(|part| part.narrow(masks, bench)) {
            return false;
        }
        if is_final || left(masks) == before || parts.len() > 100 && bench.deadline.passed() {
            return true;
        }
    }
}

/// Whether each place keeps a digit. A place may come twice.
fn keep(masks: &mut [u32], places: &[usize], kept: &[u32]) -> bool {
    places.iter().zip(kept).all(|(&place, kept)| {
        masks[place] &= kept;
        masks[place] != 0
    })
}

impl Part {
    /// Whether it may be obeyed. If so, no mask is left empty.
    fn narrow(&self, masks: &mut [u32], bench: &mut Bench) -> bool {
        match self {
            Self::Only { place, digits } => keep(masks, &[*place], &[*digits]),
            Self::Pair { places, table, must_differ, group } => {
                let kept;
                (kept, bench.needs[*group]) = table.narrow(places.map(|place| masks[place]), *must_differ);
                keep(masks, places, &kept)
            }
            Self::Triple { places, table, must_differ, group } => {
                let given = places.map(|place| masks[place]);
                bench.work += (count(given[0]) * count(given[1])) as u64;
                let kept;
                (kept, bench.needs[*group]) = table.narrow(given, *must_differ);
                keep(masks, places, &kept)
            }
            Self::Rows { places, rows, group } => {
                let kept;
                bench.work += (rows.len() * places.len()) as u64;
                (kept, bench.needs[*group]) = tables::narrow_rows(rows, places, masks);
                keep(masks, places, &kept)
            }
            Self::Runs { read, machine } => {
                bench.work += (read.len() * (machine.moves().len() + machine.state_count() + 20)) as u64;
                let Some(kept) = tables::narrow_runs(machine, read, masks) else { return false };
                read.iter().zip(kept).all(|(place, kept)| keep(masks, place.as_slice(), &[kept]))
            }
            Self::Sum(sum) => sum.narrow(masks, bench),
            Self::Walk(walk) => walk.narrow(masks, bench),
            Self::Circles(places) => {
                bench.work += 500;
                counts::narrow_circles(places, masks) && !masks.contains(&0)
            }
            Self::Same { sides, groups } => {
                let needs = counts::narrow_same(sides, masks);
                groups.iter().zip(needs).for_each(|(&group, needs)| bench.needs[group] = needs);
                !masks.contains(&0)
            }
            Self::Any(branches) => narrow_any(branches, masks, bench),
            Self::Trial(trial) => trial.narrow(masks, bench),
        }
    }
}

fn narrow_any(branches: &[Vec<Part>], masks: &mut [u32], bench: &mut Bench) -> bool {
    // What one branch needs is not what the choice needs.
    let needs = bench.needs.clone();
    let mut in_some = None;
    for branch in branches {
        let mut own = masks.to_vec();
        bench.work += own.len() as u64;
        if narrow_all(branch, &mut own, bench) {
            let all = in_some.get_or_insert_with(|| vec![0; own.len()]);
            all.iter_mut().zip(own).for_each(|(all, own)| *all |= own);
        }
    }
    bench.needs = needs;
    let Some(kept) = in_some else { return false };
    masks.copy_from_slice(&kept);
    true
}
