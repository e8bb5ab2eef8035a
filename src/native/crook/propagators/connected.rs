//! The cells that hold certain digits form one area. A walk from a cell that surely does finds those that it cannot
//! reach, which are out, and those without which it could not reach the other sure ones, which are in.

use super::super::lists::Lists;
use super::scratch::{Scratch, Visit, Walk};

const UNSEEN: u16 = u16::MAX;

pub(in super::super) struct Connected {
    pub neighbours: Lists<u16>,
    pub digits: u32,
    pub size: Option<usize>,
}

impl Connected {
    fn is_sure(&self, markup: u32) -> bool {
        markup & !self.digits == 0
    }

    pub(super) fn narrow(&self, markups: &mut [u32], scratch: &mut Scratch) -> Option<()> {
        let Some(root) = markups.iter().position(|&markup| self.is_sure(markup)) else {
            let possible = markups.iter().filter(|&markup| markup & self.digits != 0).count();
            return (possible >= self.size.unwrap_or(1)).then_some(());
        };
        if let Some(size) = self.size {
            self.strike_distant(markups, size, &mut scratch.walk)?;
        }
        let reached = self.walk_from(root, markups, &mut scratch.walk);
        let order = &scratch.walk.order;
        if let Some(stray) = (0..markups.len()).find(|&cell| order[cell] == UNSEEN && self.is_sure(markups[cell])) {
            // The smaller of the two parts is the likelier to have been shut in.
            if 2 * reached > markups.iter().filter(|&markup| markup & self.digits != 0).count() {
                self.walk_from(stray, markups, &mut scratch.walk);
            }
            let part = (0..markups.len()).filter(|&cell| scratch.walk.order[cell] != UNSEEN);
            let around = part.flat_map(|cell| self.neighbours.get(cell)).map(|&cell| usize::from(cell));
            scratch.culprits.extend(around.filter(|&cell| markups[cell] & self.digits == 0));
            return None;
        }
        let inside = if Some(reached) == self.size { self.digits } else { u32::MAX };
        for (markup, &order) in markups.iter_mut().zip(order) {
            *markup &= if order == UNSEEN { !self.digits } else { inside };
        }
        (reached >= self.size.unwrap_or(1)).then_some(())
    }

    /// Puts out the cells that lie further from all sure ones than the area has cells to spare.
    fn strike_distant(&self, markups: &mut [u32], size: usize, Walk { order, queue, .. }: &mut Walk) -> Option<()> {
        queue.clear();
        queue.extend((0..markups.len()).filter(|&cell| self.is_sure(markups[cell])).map(|cell| (cell, 0)));
        let (spare, mut next) = (size.checked_sub(queue.len())?, 0);
        order.clear();
        order.extend(markups.iter().map(|&markup| if self.is_sure(markup) { 0 } else { UNSEEN }));
        while let Some(&(cell, distance)) = queue.get(next).filter(|&&(_, distance)| distance < spare) {
            next += 1;
            for other in self.neighbours.get(cell).iter().map(|&other| usize::from(other)) {
                if order[other] == UNSEEN && markups[other] & self.digits != 0 {
                    order[other] = 0;
                    queue.push((other, distance + 1));
                }
            }
        }
        markups
            .iter_mut()
            .zip(order)
            .filter(|(_, order)| **order == UNSEEN)
            .for_each(|(markup, _)| *markup &= !self.digits);
        Some(())
    }

    /// Puts in the cells that alone join a sure one to `root`. Returns how many cells it reached.
    fn walk_from(&self, root: usize, markups: &mut [u32], Walk { order, path, .. }: &mut Walk) -> usize {
        order.clear();
        order.resize(markups.len(), UNSEEN);
        order[root] = 0;
        let (mut visit, mut seen) = (Visit { cell: root, neighbours_done: 0, earliest: 0, has_sure_cell: true }, 1);
        loop {
            if let Some(&next) = self.neighbours.get(visit.cell).get(visit.neighbours_done) {
                let cell = usize::from(next);
                visit.neighbours_done += 1;
                if order[cell] == UNSEEN && markups[cell] & self.digits != 0 {
                    path.push(visit);
                    visit =
                        Visit { cell, neighbours_done: 0, earliest: seen, has_sure_cell: self.is_sure(markups[cell]) };
                    order[cell] = seen;
                    seen += 1;
                }
                visit.earliest = visit.earliest.min(order[cell]);
            } else if let Some(parent) = path.pop() {
                if visit.has_sure_cell && visit.earliest >= order[parent.cell] {
                    markups[parent.cell] &= self.digits;
                }
                let has_sure_cell = parent.has_sure_cell || visit.has_sure_cell;
                visit = Visit { earliest: parent.earliest.min(visit.earliest), has_sure_cell, ..parent };
            } else {
                return seen.into();
            }
        }
    }
}
