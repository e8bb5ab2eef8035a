//! Finds the rectangles near a place without a look at all of them.

use crate::pdf::limits::{Budget, Refusal};
use itertools::iproduct;
use kurbo::Rect;

const SIDE: usize = 48;
/// A rectangle over more squares than this is near everything.
const MOST_SQUARES: usize = 4 * SIDE;

/// Numbered rectangles, sorted into squares of the page.
pub(in crate::pdf) struct Index {
    page: Rect,
    squares: Vec<Vec<u32>>,
    large: Vec<usize>,
    all: Vec<usize>,
}

impl Index {
    pub fn new(page: Rect) -> Self {
        Self { page, squares: vec![Vec::new(); SIDE * SIDE], large: Vec::new(), all: Vec::new() }
    }

    fn squares_under(&self, bounds: Rect) -> Option<impl Iterator<Item = usize> + use<>> {
        let square = |at: f64, from: f64, length: f64| (((at - from) / length * SIDE as f64) as usize).min(SIDE - 1);
        let [left, right] = [bounds.x0, bounds.x1].map(|x| square(x, self.page.x0, self.page.width()));
        let [top, bottom] = [bounds.y0, bounds.y1].map(|y| square(y, self.page.y0, self.page.height()));
        let squares = iproduct!(top..=bottom, left..=right).map(|(row, column)| row * SIDE + column);
        (squares.size_hint().0 <= MOST_SQUARES).then_some(squares)
    }

    /// Give the numbers in ascending order.
    pub fn insert(&mut self, number: usize, bounds: Rect, budget: &mut Budget) -> Result<(), Refusal> {
        self.all.push(number);
        let squares = self.squares_under(bounds);
        self.large.extend(squares.is_none().then_some(number));
        squares.into_iter().flatten().try_for_each(|square| {
            self.squares[square].push(number as u32);
            budget.glance(2)
        })
    }

    /// In ascending order: all that touch the bounds, and some that are merely close.
    pub fn near(&self, bounds: Rect, budget: &mut Budget) -> Result<Vec<usize>, Refusal> {
        let Some(squares) = self.squares_under(bounds) else {
            return budget.glance(self.all.len()).map(|()| self.all.clone());
        };
        budget.glance(self.large.len())?;
        let mut numbers = self.large.clone();
        for square in squares {
            budget.glance(1 + self.squares[square].len())?;
            numbers.extend(self.squares[square].iter().map(|&number| number as usize));
        }
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }
}
