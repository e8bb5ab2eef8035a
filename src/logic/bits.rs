//! Small sets as bit masks.

/// The set bits, lowest first.
#[inline]
pub(super) fn bits(mask: u32) -> impl Iterator<Item = usize> + Clone {
    let mut rest = mask;
    std::iter::from_fn(move || {
        let bit = (rest != 0).then(|| lowest(rest));
        rest &= rest.wrapping_sub(1);
        bit
    })
}

#[inline]
pub(super) fn lowest(mask: u32) -> usize {
    mask.trailing_zeros() as usize
}

#[inline]
pub(super) fn highest(mask: u32) -> usize {
    (mask | 1).ilog2() as usize
}

#[inline]
pub(super) fn count(mask: u32) -> usize {
    mask.count_ones() as usize
}

#[inline]
pub(super) fn several(mask: u32) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

#[inline]
pub(super) fn one(mask: u32) -> bool {
    (mask != 0) & !several(mask)
}

#[inline]
pub(super) fn two(mask: u32) -> bool {
    one(mask & mask.wrapping_sub(1))
}

pub(super) fn mask_of(members: impl IntoIterator<Item = usize>) -> u32 {
    members.into_iter().fold(0, |mask, member| mask | 1 << member)
}

/// The indices of the masks that have from 2 to `most` bits.
#[inline]
pub(super) fn narrow(masks: &[u32], most: usize) -> u32 {
    let fits = |mask: u32| several(mask) & (count(mask) <= most);
    masks.iter().enumerate().fold(0, |found, (index, &mask)| found | u32::from(fits(mask)) << index)
}

/// A search for `size` of the masks, out of the indices in `among`, that have at most `most` bits between them.
pub(super) struct Subsets<'a> {
    pub masks: &'a [u32],
    pub among: u32,
    pub size: usize,
    pub most: usize,
}

impl<'a> Subsets<'a> {
    /// Among the masks that have two bits or more.
    #[inline]
    pub fn new(masks: &'a [u32], size: usize, most: usize) -> Self {
        Self { masks, among: narrow(masks, most), size, most }
    }

    /// Offers the chosen indices and their union, by increasing mask of indices, until `visit` answers.
    #[inline]
    pub fn find<T>(&self, mut visit: impl FnMut(u32, u32) -> Option<T>) -> Option<T> {
        if count(self.among) < self.size {
            return None;
        }
        self.extend(self.among, self.size, 0, 0, &mut visit)
    }

    fn extend<T>(
        &self,
        among: u32,
        wanted: usize,
        chosen: u32,
        union: u32,
        visit: &mut impl FnMut(u32, u32) -> Option<T>,
    ) -> Option<T> {
        if wanted == 0 {
            return visit(chosen, union);
        }
        bits(among).skip(wanted - 1).find_map(|highest| {
            let union = Some(union | self.masks[highest]).filter(|&union| count(union) <= self.most)?;
            self.extend(among & ((1 << highest) - 1), wanted - 1, chosen | 1 << highest, union, visit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_go_by_increasing_mask_and_skip_wide_unions() {
        let mut seen = Vec::new();
        Subsets::new(&[0b011, 0b110, 0b101, 0b1, 0b11000, 0b011], 2, 3).find(|chosen, _| {
            seen.push(chosen);
            None::<()>
        });
        assert_eq!(seen, [0b11, 0b101, 0b110, 0b100001, 0b100010, 0b100100]);
    }
}
