//! Holds the constraints of one puzzle to the limits on all of them together.

use super::size::{DEEPEST_NESTING, MOST_CELLS_NAMED, MOST_CELLS_NAMED_IF_PLAIN, MOST_EXTRA_CELLS, MOST_UNROLLED};
use super::{BoardError, Constraint};

/// What the constraints of one puzzle ask of the engines' tables.
#[derive(Default)]
pub(super) struct Budget {
    cells_named: usize,
    unrolled: usize,
}

impl Budget {
    /// This comes before anything else walks through the constraint, since it also bounds the nesting.
    pub fn spend(&mut self, constraint: &Constraint) -> Result<(), BoardError> {
        self.spend_at(constraint, 0).map_err(BoardError::new)
    }

    fn spend_at(&mut self, constraint: &Constraint, depth: usize) -> Result<(), String> {
        let cells = if let Constraint::Or { of } | Constraint::And { of } = constraint {
            if depth == DEEPEST_NESTING {
                return Err(format!("\"or\" and \"and\" stand more than {DEEPEST_NESTING} deep"));
            }
            of.iter().try_for_each(|part| self.spend_at(part, depth + 1))?;
            usize::from(of.is_empty())
        } else if let Constraint::Connected { .. } = constraint {
            // It names no cell, and may reach as many as a group has.
            MOST_EXTRA_CELLS
        } else {
            constraint.cells().len()
        };
        let size = match constraint {
            Constraint::Table { allowed, .. } => allowed.len(),
            Constraint::Regex { pattern, .. } => pattern.size(),
            Constraint::Automaton { machine, .. } => machine.size(),
            _ => 0,
        };
        let breaks = if let Constraint::Automaton { segments, .. } = constraint { segments.len() } else { 1 };
        self.cells_named += cells;
        self.unrolled = self.unrolled.saturating_add(size.saturating_mul((cells + breaks).saturating_sub(1)));
        if self.unrolled > MOST_UNROLLED {
            return Err(format!("the machines, patterns and tables, times their cells, exceed {MOST_UNROLLED} steps"));
        }
        self.names_at_most(MOST_CELLS_NAMED)
    }

    pub fn suits_plain_rules(&self) -> Result<(), BoardError> {
        self.names_at_most(MOST_CELLS_NAMED_IF_PLAIN).map_err(BoardError::new)
    }

    fn names_at_most(&self, most: usize) -> Result<(), String> {
        if self.cells_named > most {
            Err(format!("the constraints name more than {most} cells in all"))
        } else {
            Ok(())
        }
    }
}
