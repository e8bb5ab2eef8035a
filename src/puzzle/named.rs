//! The rules that a name states in full, with nothing drawn.

use super::{BoardError, Cell, Constraint, Rules};
use itertools::{Itertools, iproduct};
use std::{fmt, str::FromStr};

/// A rule for the whole grid, as `--rule` names it. Where grids overlap, each has its own disjoint groups, windows and
/// diagonals.
///
/// ```
/// use ninefold::{NamedRule, Rules};
///
/// let rules = "windoku".parse::<NamedRule>()?.add_to(Rules::classic(9)?)?;
/// assert_eq!(rules.constraints().len(), 4);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NamedRule {
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// Cells that share a side never differ by 1, unless a Kropki dot stands between them.
    NonConsecutive,
    /// Cells at the same place in their boxes differ.
    DisjointGroups,
    /// The windows, which are shaped like boxes and lie one cell apart from the edge and each other, hold no repeat.
    Windoku,
    /// Both long diagonals hold no repeat.
    Diagonals,
}

impl NamedRule {
    /// All of them.
    pub const ALL: [Self; 6] =
        [Self::AntiKnight, Self::AntiKing, Self::NonConsecutive, Self::DisjointGroups, Self::Windoku, Self::Diagonals];

    /// Its name, such as `anti-knight`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::DisjointGroups => "disjoint-groups",
            Self::Windoku => "windoku",
            Self::Diagonals => "diagonals",
        }
    }

    /// The same rules with this one as well. Fails on a board where it means nothing, such as windoku on a jigsaw.
    pub fn add_to(self, rules: Rules) -> Result<Rules, BoardError> {
        let constraints = self.constraints(&rules)?;
        rules.with_constraints(constraints)
    }

    /// What it comes to beside those rules.
    pub(crate) fn constraints(self, rules: &Rules) -> Result<Vec<Constraint>, BoardError> {
        let geometry = rules.geometry();
        let (has_one_grid, (side, _)) = (geometry.corners().len() == 1, geometry.grid_shape());
        Ok(match self {
            Self::AntiKnight => vec![Constraint::AntiKnight {}],
            Self::AntiKing => vec![Constraint::AntiKing {}],
            Self::NonConsecutive => vec![Constraint::NoDifference { difference: 1, except: dotted_edges(rules) }],
            Self::DisjointGroups => match rules.box_shape().filter(|_| !has_one_grid) {
                Some((rows, columns)) => {
                    let group =
                        |(top, left)| iproduct!((top..side).step_by(rows), (left..side).step_by(columns)).collect();
                    in_each_grid(rules, iproduct!(0..rows, 0..columns).map(group).collect())
                }
                None => vec![Constraint::DisjointGroups {}],
            },
            Self::Windoku => windows(rules)?,
            Self::Diagonals if has_one_grid => vec![Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}],
            Self::Diagonals => {
                in_each_grid(rules, vec![(0..side).zip(0..side).collect(), (0..side).zip((0..side).rev()).collect()])
            }
        })
    }
}

fn dotted_edges(rules: &Rules) -> Vec<[Cell; 2]> {
    let dot = |constraint: &Constraint| match constraint {
        Constraint::Difference { cells, .. } | Constraint::Ratio { cells, .. } => Some(*cells),
        _ => None,
    };
    rules.constraints().iter().filter_map(dot).filter(|[cell, _]| cell.extra_number().is_none()).collect()
}

fn windows(rules: &Rules) -> Result<Vec<Constraint>, BoardError> {
    let Some((side, _)) = rules.box_shape().filter(|(rows, columns)| rows == columns) else {
        return Err(BoardError::new("windoku needs square boxes"));
    };
    let (height, width) = rules.geometry().grid_shape();
    if (height, width) != (side * side, side * side) {
        return Err(BoardError::new(format!("windoku with {side}x{side} boxes needs a grid of {0}x{0}", side * side)));
    }
    let starts = (0..side - 1).map(|window| 1 + window * (side + 1));
    let window = |(top, left): (usize, usize)| iproduct!(top..top + side, left..left + side).collect();
    Ok(in_each_grid(rules, iproduct!(starts.clone(), starts).map(window).collect()))
}

/// No repeats in each of the areas, which are rows and columns from a grid's corner.
fn in_each_grid(rules: &Rules, areas: Vec<Vec<(usize, usize)>>) -> Vec<Constraint> {
    let distinct = |(corner, area): (&Cell, &Vec<(usize, usize)>)| {
        let cell =
            |&(down, right): &(usize, usize)| Cell::new((corner.row() + down) as u8, (corner.column() + right) as u8);
        Constraint::Distinct { cells: area.iter().map(cell).collect() }
    };
    iproduct!(rules.geometry().corners(), &areas).map(distinct).collect()
}

impl fmt::Display for NamedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for NamedRule {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let known = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(&name.replace('_', "-")));
        known.ok_or_else(|| BoardError::new(format!("{name:?} is not one of {}", Self::ALL.iter().join(", "))))
    }
}
