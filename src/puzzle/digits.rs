use super::MAX_SIZE;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, ops};

/// The bit of the digit 0, which few boards have.
const ZERO: u32 = 1 << 30;

/// A set of digits at face value, such as the pencil marks of a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits(u32);

impl Digits {
    /// The set of no digits.
    pub const NONE: Self = Self(0);

    /// The digits from 1 to `size`.
    #[inline]
    pub const fn all(size: usize) -> Self {
        Self((1 << if size < MAX_SIZE { size } else { MAX_SIZE }) - 1)
    }

    /// The set of that one digit. Every number that no board has (over 25) becomes 32, which rules refuse.
    #[inline]
    pub const fn only(digit: u8) -> Self {
        let bit = digit.wrapping_sub(1);
        Self(if (bit as usize) < MAX_SIZE {
            1 << bit
        } else if digit == 0 {
            ZERO
        } else {
            1 << 31
        })
    }

    /// Bit 0 stands for the digit 1. The bits are of no use on a board that has the digit 0.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the digit is in the set.
    #[inline]
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    /// How many digits the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        // Each digit moves to the bit of its own number.
        let mut rest = u64::from(self.0 & !ZERO) << 1 | u64::from(self.0 & ZERO != 0);
        std::iter::from_fn(move || {
            let digit = (rest != 0).then(|| rest.trailing_zeros() as u8);
            rest &= rest.wrapping_sub(1);
            digit
        })
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

impl ops::BitOr for Digits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::BitAnd for Digits {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::Sub for Digits {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// As a list in ascending order.
impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Digits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<u8>::deserialize(deserializer).map(Self::from_iter)
    }
}
