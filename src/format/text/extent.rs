//! Where one grid ends and the next begins, among rows that may be short, missing or surplus.

use std::{cmp::Reverse, ops::Range};

/// A line that may be a row.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Its place among the lines.
    pub entry: usize,
    pub width: usize,
    /// How strongly it is set off from the item before.
    pub gap: u8,
}

pub(super) const BORDER: u8 = 1;
pub(super) const EMPTY_LINE: u8 = 4;
/// How many odd lines above a grid may be its heading.
const HEADING: usize = 4;

/// Consecutive items, taken as rows of grids of one size.
pub(super) struct Rows<'a> {
    pub items: &'a [Item],
    pub size: usize,
    /// Whether more items follow that are out of sight.
    pub open: bool,
}

impl Rows<'_> {
    fn is_tiny(&self, item: &Item) -> bool {
        item.width * 2 < self.size || item.width < 3
    }

    fn is_exact(&self, start: usize) -> bool {
        self.items.get(start..start + self.size).is_some_and(|rows| rows.iter().all(|row| row.width == self.size))
    }

    /// Whether the `size` items from `start` end where a grid can end.
    fn is_closed(&self, start: usize) -> bool {
        let size = self.size;
        let Some((rows, rest)) = self.items[start.min(self.items.len())..].split_at_checked(size) else { return false };
        let Some(next) = rest.first() else { return true };
        let inner = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        if next.gap > inner
            || self.is_exact(start) && next.width != size && (inner == 0 || next.gap > 0 || self.is_tiny(next))
        {
            return true;
        }
        let breaks: Vec<usize> = (1..size).filter(|&row| rows[row].gap == inner).collect();
        let banded = breaks.iter().copied().chain([size]).eq((breaks[0]..=size).step_by(breaks[0]));
        let following = rest.iter().take_while(|item| item.gap <= inner && !self.is_tiny(item)).count();
        let whole_grids = following % size == 0 && !(self.open && following == rest.len());
        match next.gap {
            gap if gap == inner && breaks.len() == size - 1 => whole_grids,
            0 => banded && whole_grids,
            gap => banded || gap == inner && breaks.len() == 1,
        }
    }

    fn is_grid(&self, start: usize) -> bool {
        self.is_exact(start) && self.is_closed(start)
    }

    /// The items of the first grid, and whether its outline alone proves it one.
    ///
    /// `is_ruler` tells a line of column numbers, and `repeats` counts the clashes among some items.
    pub fn first_grid(
        &self,
        is_ruler: impl Fn(&Item) -> bool,
        repeats: impl Fn(&[Item]) -> usize,
    ) -> (Range<usize>, bool) {
        let size = self.size;
        let odd = self.items.iter().take_while(|item| item.width != size).count();
        let wide = self.items[..odd].iter().filter(|item| item.width >= 4).count();
        if odd <= HEADING && wide <= 2 {
            let ruled = self.items.get(odd).is_some_and(&is_ruler);
            if let Some(start) = [odd, odd + usize::from(ruled)].into_iter().find(|&start| self.is_grid(start)) {
                return (start..start + size, true);
            }
        }
        let start = self.items.iter().take(HEADING).take_while(|item| self.is_tiny(item)).count();
        let length = if self.is_closed(start) { size } else { self.broken_length(start, repeats) };
        (start..start + length, false)
    }

    /// How many items belong to a grid that does not end where it should, so that those after it do not shift.
    fn broken_length(&self, start: usize, repeats: impl Fn(&[Item]) -> usize) -> usize {
        let (size, items) = (self.size, &self.items[start..]);
        let gap = |length: usize| items.get(length).filter(|next| !self.is_tiny(next)).map_or(u8::MAX, |next| next.gap);
        let cuts = (1..=items.len().min(size + size / 2)).filter(|&length| gap(length) > 0);
        let best = |&length: &usize| (gap(length), Reverse(length.abs_diff(size)));
        if let Some(length) = cuts.clone().filter(|&length| self.is_grid(start + length)).max_by_key(best) {
            return length;
        }
        if let Some(length) = cuts.max_by_key(best).filter(|&length| gap(length) > BORDER) {
            return length;
        }
        // Nothing parts these grids, so only the clashes that a wrong cut would cause can show the right one.
        let clashes = |length: usize| items[length.min(items.len())..].chunks(size).take(2).map(&repeats);
        let shifted = clashes(size).next().is_some_and(|count| count > 0);
        let mended =
            |&length: &usize| shifted && items.len() >= length + size && clashes(length).all(|count| count == 0);
        [size - 1, size + 1].into_iter().find(mended).unwrap_or(size).min(items.len())
    }
}
