//! Equations added to and taken from each other.

use super::super::equation::Equation;

/// An equation with a coefficient for every cell. Its parts have only the coefficients 1 and -1, and each counts once
/// or a few times, so the limit on their number keeps it within `i16`.
#[derive(Clone)]
pub(super) struct Blend {
    pub coefficients: Vec<i16>,
    pub total: i64,
}

impl Blend {
    pub fn of<'a>(cell_count: usize, parts: impl IntoIterator<Item = &'a Equation>) -> Self {
        let mut blend = Self { coefficients: vec![0; cell_count], total: 0 };
        parts.into_iter().for_each(|part| blend.add(part, 1));
        blend
    }

    pub fn add(&mut self, part: &Equation, sign: i64) {
        part.terms.iter().for_each(|&(cell, times)| self.coefficients[cell] += (sign * times) as i16);
        self.total += sign * part.total;
    }

    /// The sign with which most terms of `part` would cancel one of these, and how many they are.
    pub fn cancelling(&self, part: &Equation) -> (i64, usize) {
        let [if_added, if_taken] = part.terms.iter().fold([0, 0], |[if_added, if_taken], &(cell, times)| {
            let product = i64::from(self.coefficients[cell]) * times;
            [if_added + usize::from(product < 0), if_taken + usize::from(product > 0)]
        });
        if if_added > if_taken { (1, if_added) } else { (-1, if_taken) }
    }

    pub fn term_count(&self) -> usize {
        self.coefficients.iter().map(|&times| u16::from(times != 0)).sum::<u16>().into()
    }

    pub fn equation(&self) -> Equation {
        let terms = self.coefficients.iter().enumerate().filter(|&(_, &times)| times != 0);
        Equation { terms: terms.map(|(cell, &times)| (cell, times.into())).collect(), total: self.total }
    }
}
