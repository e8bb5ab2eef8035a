//! The overlapping grids that have a name.

use super::{BoardError, Cell, Geometry, Rules};
use itertools::Itertools;
use std::{fmt, str::FromStr};

/// The side of each grid of an arrangement.
pub(super) const SIDE: usize = 9;

/// A way to overlap 9x9 grids, as `--arrangement` names it. [`Geometry::overlapping`] takes any other.
///
/// ```
/// let samurai: ninefold::Arrangement = "samurai".parse()?;
/// assert_eq!(samurai.rules().geometry().grid_cell_count(), 369);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Arrangement {
    /// Four grids that each share a corner box with a fifth, on 21x21.
    Samurai,
    /// Two grids that share a box, the second below and to the right, on 15x15.
    Twodoku,
    /// Two grids that share a box, the second above and to the right, on 15x15.
    TwodokuNe,
    /// Four grids that fill 12x12.
    Butterfly,
    /// Five grids in a cross, on 15x15.
    Flower,
    /// Four grids in a ring, on 21x21.
    Sohei,
    /// Four grids that turn about a fifth, on 21x21.
    Windmill,
    /// Eight grids, on 21x33.
    Gattai8,
    /// Eleven grids, on 21x45.
    Shogun,
    /// Thirteen grids, on 33x33.
    Sumo,
}

impl Arrangement {
    /// All of them.
    pub const ALL: [Self; 10] = {
        use Arrangement::*;
        [Samurai, Twodoku, TwodokuNe, Butterfly, Flower, Sohei, Windmill, Gattai8, Shogun, Sumo]
    };

    /// Its name, such as `twodoku-ne`.
    pub const fn name(self) -> &'static str {
        self.definition().0
    }

    /// Its name, and each row in which grids start with the columns in which they do.
    const fn definition(self) -> (&'static str, &'static [(u8, &'static [u8])]) {
        const THREE: &[u8] = &[0, 12, 24];
        const FOUR: &[u8] = &[0, 12, 24, 36];
        match self {
            Self::Samurai => ("samurai", &[(0, &[0, 12]), (6, &[6]), (12, &[0, 12])]),
            Self::Twodoku => ("twodoku", &[(0, &[0]), (6, &[6])]),
            Self::TwodokuNe => ("twodoku-ne", &[(0, &[6]), (6, &[0])]),
            Self::Butterfly => ("butterfly", &[(0, &[0, 3]), (3, &[0, 3])]),
            Self::Flower => ("flower", &[(0, &[3]), (3, &[0, 3, 6]), (6, &[3])]),
            Self::Sohei => ("sohei", &[(0, &[6]), (6, &[0, 12]), (12, &[6])]),
            Self::Windmill => ("windmill", &[(0, &[3]), (3, &[12]), (6, &[6]), (9, &[0]), (12, &[9])]),
            Self::Gattai8 => ("gattai8", &[(0, THREE), (6, &[6, 18]), (12, THREE)]),
            Self::Shogun => ("shogun", &[(0, FOUR), (6, &[6, 18, 30]), (12, FOUR)]),
            Self::Sumo => ("sumo", &[(0, THREE), (6, &[6, 18]), (12, THREE), (18, &[6, 18]), (24, THREE)]),
        }
    }

    /// The top left cell of each grid, in row order.
    pub fn corners(self) -> impl Iterator<Item = Cell> {
        self.definition().1.iter().flat_map(|&(row, columns)| columns.iter().map(move |&column| Cell::new(row, column)))
    }

    /// Its cells, with the digits 1 to 9.
    pub fn geometry(self) -> Geometry {
        Geometry::overlapping(SIDE, self.corners()).expect("every arrangement fits the canvas")
    }

    /// The classic rules in each of its grids.
    pub fn rules(self) -> Rules {
        Rules::classic_on(self.geometry()).expect("a 9x9 has boxes")
    }

    /// The arrangement of a board's grids, if it has a name.
    pub fn of(geometry: &Geometry) -> Option<Self> {
        let fits = |known: &Self| known.corners().eq(geometry.corners().iter().copied());
        Self::ALL.into_iter().find(fits).filter(|_| geometry.grid_shape() == (SIDE, SIDE))
    }
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Arrangement {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(&name.replace('_', "-")));
        known.ok_or_else(|| BoardError::new(format!("{name:?} is not one of {}", Self::ALL.iter().join(", "))))
    }
}
