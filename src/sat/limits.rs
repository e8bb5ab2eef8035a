//! How large a formula may be, and why one was given up.

/// The size of the largest formula, in literals. varisat needs about half a gigabyte to hold it.
pub(super) const LARGEST_FORMULA: usize = 20_000_000;

/// A variable takes about as much memory as this many literals.
pub(super) const LITERALS_A_VARIABLE: usize = 8;

/// Steps that are tried and then dropped cost time but no memory, so they count for less than literals.
pub(super) const STEPS_A_LITERAL: usize = 8;

/// Why a formula was not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abandoned {
    TooLarge,
    OutOfTime,
}

pub(super) type Encoded<T = ()> = Result<T, Abandoned>;
