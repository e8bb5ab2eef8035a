use serde::{Deserialize, Serialize};

/// A named group of cells beside the grid, such as the shading of each grid cell.
///
/// Extra cells hold the same digits as the grid, belong to no house and may stand in a constraint wherever a cell may.
/// They are numbered through all the groups of a board: `x1`, `x2` and so on, or [`Cell::extra`](super::Cell::extra).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraCells {
    name: String,
    count: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    columns: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    working: bool,
}

impl ExtraCells {
    /// That many cells in one row, which are part of the solution.
    pub fn new(name: impl Into<String>, count: usize) -> Self {
        Self { name: name.into(), count, columns: None, working: false }
    }

    /// The same cells in rows of that length, which says which of them share a side. The last row may be shorter.
    #[must_use]
    pub fn in_rows_of(self, columns: usize) -> Self {
        Self { columns: Some(columns).filter(|&columns| columns < self.count), ..self }
    }

    /// The same cells as mere working: they must be filled, but solutions that differ only in them count as one.
    #[must_use]
    pub fn working(self) -> Self {
        Self { working: true, ..self }
    }

    /// The group's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many cells it has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The length of its rows.
    pub fn columns(&self) -> usize {
        self.columns.unwrap_or(self.count)
    }

    /// Whether uniqueness ignores it.
    pub fn is_working(&self) -> bool {
        self.working
    }
}
