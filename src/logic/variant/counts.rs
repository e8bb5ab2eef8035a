//! Rules about how often digits occur.

use crate::logic::bits::{bits, one};

/// Counting circles try every set of digits, so they are counted only on boards up to this size.
pub const MOST_COUNTED_DIGITS: usize = 12;

/// A digit d in one of the places is in exactly d of them. Says whether that can be.
pub fn narrow_circles(places: &[usize], masks: &mut [u32]) -> bool {
    let (mut sure, mut possible) = ([0; MOST_COUNTED_DIGITS], [0; MOST_COUNTED_DIGITS]);
    for mask in places.iter().map(|&place| masks[place]) {
        for digit in bits(mask) {
            possible[digit] += 1;
            sure[digit] += usize::from(one(mask));
        }
    }
    let digits_where = |holds: &dyn Fn(usize) -> bool| {
        (0..MOST_COUNTED_DIGITS).filter(|&digit| holds(digit)).fold(0_u32, |set, digit| set | 1 << digit)
    };
    let usable = digits_where(&|digit| (sure[digit]..=possible[digit]).contains(&(digit + 1)));
    let fits = |&set: &u32| {
        set & !usable == 0
            && bits(set).map(|digit| digit + 1).sum::<usize>() == places.len()
            && places.iter().all(|&place| masks[place] & set != 0)
    };
    let (in_some, in_all) = (0..=usable).filter(fits).fold((0, !0), |(some, all), set| (some | set, all & set));
    let complete = digits_where(&|digit| sure[digit] == digit + 1);
    let scarce = in_all & digits_where(&|digit| possible[digit] == digit + 1);
    for &place in places {
        let mask = masks[place] & if one(masks[place]) { in_some } else { in_some & !complete };
        masks[place] = if mask & scarce != 0 { mask & scarce } else { mask };
    }
    in_some != 0
}

/// The two sides hold the same digits. Gives the digits that each must hold because the other does.
pub fn narrow_same(sides: &[Vec<usize>; 2], masks: &mut [u32]) -> [u32; 2] {
    [(0, 1), (1, 0)].map(|(own, other)| {
        let theirs = sides[other].iter().map(|&place| masks[place]);
        let possible = theirs.clone().fold(0, |all, mask| all | mask);
        let needs = theirs.filter(|&mask| one(mask)).fold(0, |all, mask| all | mask);
        sides[own].iter().for_each(|&place| masks[place] &= possible);
        for digit in bits(needs) {
            let mut holders = sides[own].iter().copied().filter(|&place| masks[place] >> digit & 1 != 0);
            if let (Some(only), None) = (holders.next(), holders.next()) {
                masks[only] = 1 << digit;
            }
        }
        needs
    })
}
