//! Overlapping grids that are written one after another, each with its own copy of the cells that it shares.

use crate::format::{
    draft::{Draft, Kind, Leftover},
    error::Invalid,
    maps::with_rules,
    record::Details,
    vocabulary::{Words, normal},
};
use crate::puzzle::{Arrangement, Cell, Grid, Puzzle, Rules};
use itertools::Itertools;
use std::{cmp::Ordering, sync::LazyLock};

pub(super) static ARRANGEMENTS: LazyLock<[(Arrangement, Rules); 10]> =
    LazyLock::new(|| Arrangement::ALL.map(|arrangement| (arrangement, arrangement.rules())));

/// Unrelated puzzles do not have so many givens in common where they would overlap, and no difference there.
const TELLING: usize = 4;

/// Above, level with or below the middle of the canvas; and left of, level with or right of it.
type Bearing = (Ordering, Ordering);

/// The arrangements that the leftovers allow, if they speak of any. A statement overrules a name.
pub(in crate::format) fn named(leftovers: &[Leftover]) -> Vec<Arrangement> {
    let mut variants = Vec::new();
    for leftover in leftovers {
        match leftover.kind {
            Kind::Arranged(arrangement) => return vec![arrangement],
            Kind::Claim(variant) | Kind::Name(variant, _) if variant.is_overlapping() => variants.push(variant),
            _ => {}
        }
    }
    if variants.is_empty() {
        return Vec::new();
    }
    let allowed = ARRANGEMENTS.iter().filter(|(_, rules)| variants.iter().all(|variant| variant.is_in(rules)));
    allowed.map(|(arrangement, _)| *arrangement).collect()
}

/// Where a label such as `top_left`, `NE` or `centre` puts its grid.
fn bearing(label: &str) -> Option<Bearing> {
    let label = normal(label).replace("grid", "");
    let says = |words: &'static str, letters: &'static str| Words(words).is_in(&label) || Words(letters).has(&label);
    let vertical = says("bottom lower south", "s sw se bl br").cmp(&says("top upper north", "n nw ne tl tr"));
    let horizontal = says("right east", "e ne se tr br").cmp(&says("left west", "w nw sw tl bl"));
    (vertical.is_ne() || horizontal.is_ne() || says("cent mid", "c")).then_some((vertical, horizontal))
}

/// One way to lay the grids on a canvas.
struct Order<'r> {
    rules: &'r Rules,
    /// The corner of each grid, as they are written.
    corners: Vec<Cell>,
    is_labelled: bool,
}

/// The order that the labels state, or else row order, with the middle grid in its place, first or last.
fn orders<'r>(rules: &'r Rules, labels: Option<&[Bearing]>) -> Vec<Order<'r>> {
    let geometry = rules.geometry();
    let own = |corner: &Cell| {
        ((2 * corner.row() + 9).cmp(&geometry.rows()), (2 * corner.column() + 9).cmp(&geometry.columns()))
    };
    let (all, order) = (geometry.corners(), |corners| Order { rules, corners, is_labelled: labels.is_some() });
    if let Some(labels) = labels {
        let corners = labels.iter().map(|label| all.iter().copied().find(|corner| own(corner) == *label));
        return corners.collect::<Option<_>>().map(order).into_iter().collect();
    }
    let (middle, outer): (Vec<Cell>, Vec<Cell>) =
        all.iter().partition(|it| own(it) == (Ordering::Equal, Ordering::Equal));
    [all.to_vec(), [&middle[..], &outer].concat(), [outer, middle].concat()].into_iter().unique().map(order).collect()
}

/// The grids on one canvas, and how well their shared cells match.
struct Overlay {
    grid: Result<Grid, Invalid>,
    agreements: usize,
    /// How many shared cells differ, if only in that one grid leaves them blank.
    differences: usize,
}

impl Order<'_> {
    fn overlay(&self, grids: &[&Grid]) -> Overlay {
        let geometry = self.rules.geometry();
        let mut first: Vec<Option<(usize, u8)>> = vec![None; geometry.cell_count()];
        let (mut agreements, mut differences, mut fault) = (0, 0, None);
        for (number, (corner, grid)) in (1..).zip(self.corners.iter().zip(grids)) {
            for (index, &digit) in grid.cells().iter().enumerate() {
                let cell = Cell::new((corner.row() + index / 9) as u8, (corner.column() + index % 9) as u8);
                let Some(slot) = geometry.index(cell).map(|at| &mut first[at]) else { continue };
                match *slot {
                    None => *slot = Some((number, digit)),
                    Some((_, held)) if held == digit => agreements += usize::from(digit != 0),
                    Some((_, 0)) => (*slot, differences) = (Some((number, digit)), differences + 1),
                    Some(_) if digit == 0 => differences += 1,
                    Some((other, held)) => {
                        differences += 1;
                        let own = Cell::at(index, 9);
                        let why = || {
                            format!("{cell} holds {held} in grid {other}, but {digit} in grid {number}, as its {own}")
                        };
                        fault = fault.or_else(|| Some(Invalid::at("", format!("the shared cell {}", why()))));
                    }
                }
            }
        }
        let digits = first.into_iter().map(|held| held.map_or(0, |(_, digit)| digit)).collect_vec();
        Overlay {
            grid: fault.map_or_else(|| Ok(Grid::from_ordinals(&geometry, &digits)), Err),
            agreements,
            differences,
        }
    }
}

/// Each puzzle that 9x9s make with no difference in their shared cells.
pub(super) fn exact_joins(parts: &[&Draft]) -> Vec<Puzzle> {
    let grids = parts.iter().flat_map(|part| &part.board).map(Puzzle::givens).collect_vec();
    let all = ARRANGEMENTS
        .iter()
        .filter(|(it, _)| it.corners().count() == grids.len())
        .flat_map(|(_, rules)| orders(rules, None));
    let exact = |order: Order| {
        let overlay = Some(order.overlay(&grids)).filter(|it| it.differences == 0)?;
        Puzzle::with_rules(overlay.grid.ok()?, order.rules.clone()).ok()
    };
    all.filter_map(exact).unique().collect()
}

/// The one puzzle that classic 9x9s make, if they are `told` to, or if names, labels or their shared givens link them.
pub(in crate::format) fn join(parts: &[&Draft], told: Option<Arrangement>) -> Option<Draft> {
    Arrangement::ALL.iter().find(|it| it.corners().count() == parts.len())?;
    let grids =
        parts.iter().map(|part| part.board.as_ref().ok().filter(|it| it.as_nine().is_some()).map(|it| it.givens()));
    let grids = grids.collect::<Option<Vec<&Grid>>>()?;
    let leftovers = parts.iter().flat_map(|part| part.leftovers.clone()).collect_vec();
    let is_told = told.is_some() || leftovers.iter().any(|it| matches!(it.kind, Kind::Arranged(_)));
    let named = told.map_or_else(|| named(&leftovers), |told| vec![told]);
    let labels = parts.iter().map(|part| bearing(part.details.id.as_deref()?)).collect::<Option<Vec<_>>>();
    let labels = labels.filter(|labels| labels.iter().all_unique());
    let allowed = ARRANGEMENTS
        .iter()
        .filter(|(it, _)| it.corners().count() == parts.len() && (named.is_empty() || named.contains(it)));
    let all = allowed.flat_map(|(_, rules)| orders(rules, labels.as_deref())).collect_vec();
    let best = all.iter().map(|order| (order, order.overlay(&grids)));
    let best = best.max_set_by_key(|(_, it)| (it.differences == 0, it.agreements));
    let (order, Overlay { grid, agreements, differences }) = best.first()?;
    let is_shown = *agreements >= TELLING * (1 + differences) && !parts.iter().all(|part| part.is_full());
    let is_sure = match best.iter().map(|(_, it)| &it.grid).all_equal() {
        _ if is_told && all.len() == 1 => true,
        is_alone if named.is_empty() => {
            is_alone && (is_shown || order.is_labelled && *agreements > 0 && *differences == 0)
        }
        is_alone => is_alone && (order.is_labelled || *differences == 0 || agreements > differences),
    };
    let board = match is_sure {
        true => grid.clone().and_then(|givens| with_rules(givens, order.rules.clone(), "")),
        false if is_told => {
            Err(Invalid::at("", format!("the shared cells do not show where each of these {} grids lies", parts.len()))
                .hinting("give both grids the digits that they share, or label the grids, as in \"top left\""))
        }
        false => return None,
    };
    let solutions = parts.iter().filter_map(|part| part.details.solution.clone()).collect_vec();
    let solution = (!solutions.is_empty()).then(|| {
        let written =
            solutions.iter().map(|it| it.as_ref().map_or_else(|it| it.written().into(), Grid::to_string)).join(" ");
        let full = solutions.iter().flatten().filter(|it| it.as_nine().is_some()).collect_vec();
        let lacking = || Err(Invalid::at("", "some of the grids have no solution that is a 9x9"));
        if full.len() == parts.len() { order.overlay(&full).grid } else { lacking() }
            .map_err(|it| it.written_as(&written))
    });
    let id = parts[0].details.id.clone().filter(|_| labels.is_none());
    let fields = parts.iter().flat_map(|part| part.details.fields.clone()).collect();
    let details = Details { id, fields, solution, is_scattered: true, ..Details::default() };
    Some(Draft { board, details, leftovers, is_shape_stated: false })
}
