//! Chains: suppose that a candidate is true or false, and follow what that forces.

mod branching;
mod links;
mod plus;
mod proof;
mod propagate;
mod simple;

pub(super) use branching::find as branching;
pub(super) use links::Links;
pub(super) use simple::find as simple;

use super::Score;

/// The base, plus a tenth for each of 4, 6, 8, 12, 16, 24, ... that is less than `size - 2`.
fn score(base: Score, size: usize) -> Score {
    let thresholds = (0..).map(|step| (4 + step % 2 * 2) << (step / 2));
    base.plus(thresholds.take_while(|threshold| threshold + 2 < size).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_threshold() {
        let added = |size| score(Score::from_tenths(0), size).tenths();
        for (tenths, last) in (0..).zip([6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194]) {
            assert_eq!((added(last), added(last + 1)), (tenths, tenths + 1));
        }
    }
}
