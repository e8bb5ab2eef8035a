//! Whether a part-filled board may still get its connected areas.

use crate::puzzle::{Digits, Grid};

/// The grid cells or one group of extra cells, by their places in board order.
struct Sheet {
    held: Vec<Option<u8>>,
    neighbours: Vec<Vec<usize>>,
}

impl Sheet {
    fn new(grid: &Grid, group: Option<&str>) -> Self {
        let geometry = grid.geometry();
        let places = group.and_then(|name| geometry.group(name)).map_or(0..geometry.grid_cell_count(), |(_, at)| at);
        let cells = places.clone().map(|place| geometry.cell(place));
        let beside = |cell| {
            let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
            steps
                .filter_map(|(down, right)| Some(geometry.index(geometry.step(cell, down, right)?)? - places.start))
                .collect()
        };
        Self { held: cells.clone().map(|cell| grid.get(cell)).collect(), neighbours: cells.map(beside).collect() }
    }

    /// Whether one area, of that size if there is one, can hold all the `members` and otherwise only open cells.
    fn may_join(&self, members: &[usize], is_open: impl Fn(usize) -> bool, size: Option<u32>) -> bool {
        let (least, most) = size.map_or((1, usize::MAX), |size| (size as usize, size as usize));
        let Some(&first) = members.first() else {
            return (0..self.held.len()).filter(|&at| is_open(at)).count() >= least;
        };
        let (mut reached, mut is_reached, mut next) = (vec![first], vec![false; self.held.len()], 0);
        is_reached[first] = true;
        while let Some(&from) = reached.get(next) {
            for &to in &self.neighbours[from] {
                if !is_reached[to] && (members.contains(&to) || members.len() < most && is_open(to)) {
                    is_reached[to] = true;
                    reached.push(to);
                }
            }
            next += 1;
        }
        members.len() <= most && reached.len() >= least && members.iter().all(|&member| is_reached[member])
    }

    fn holding(&self, digits: Digits) -> Vec<usize> {
        (0..self.held.len()).filter(|&at| self.held[at].is_some_and(|digit| digits.contains(digit))).collect()
    }
}

pub(super) fn may_connect(grid: &Grid, group: Option<&str>, digits: Digits, size: Option<u32>) -> bool {
    let sheet = Sheet::new(grid, group);
    sheet.may_join(&sheet.holding(digits), |at| sheet.held[at].is_none(), size)
}

pub(super) fn may_divide(grid: &Grid, group: &str, size: u32) -> bool {
    let (sheet, geometry) = (Sheet::new(grid, None), grid.geometry());
    let labels = Sheet { held: Sheet::new(grid, Some(group)).held, neighbours: sheet.neighbours };
    let past_the_last = usize::from(geometry.lowest()) + labels.held.len() / size as usize;
    // Any blank might bring in the next label.
    let mut next = usize::from(geometry.lowest());
    for label in labels.held.iter().map(|held| held.map(usize::from)) {
        if label.is_some_and(|label| label > next || label >= past_the_last) {
            return false;
        }
        next += usize::from(label.is_none_or(|label| label == next));
    }
    (geometry.lowest()..past_the_last as u8).all(|label| {
        let members = labels.holding(Digits::only(label));
        let digits = Vec::from_iter(members.iter().filter_map(|&at| sheet.held[at]));
        let is_open = |at: usize| labels.held[at].is_none() && sheet.held[at].is_none_or(|own| !digits.contains(&own));
        Digits::from_iter(digits.iter().copied()).len() == digits.len()
            && labels.may_join(&members, is_open, Some(size))
    })
}
