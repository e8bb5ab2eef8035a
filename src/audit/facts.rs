//! The content of a finding, kept apart so that serde stays out of the public API.

use super::cause::Cause;
use super::kind::Kind;
use super::packed::Packed;
use super::position::Order;
use super::problem::{Cells, Problem};
use crate::diagnose::Suggestions;
use crate::format::{AnswerKey, Record};
use crate::puzzle::{Grid, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Facts {
    pub position: Order,
    pub source: String,
    pub subject: Subject,
    pub fault: Fault,
}

/// What a finding says about its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Subject {
    pub line: u64,
    pub id: Option<Box<str>>,
    pub puzzle: Option<Packed>,
    pub extras: Option<Box<Extras>>,
}

/// What few records have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Extras {
    pub medium: Medium,
    pub unread: Vec<String>,
}

/// What a record's line is of. The first two are stored just as an optional name of a cell is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Medium {
    Text,
    SheetCell(String),
    /// With where its answer is printed, in words and as a page.
    Page {
        answer: Option<(String, u64)>,
        seen: Option<Box<Seen>>,
    },
    Picture(Box<Seen>),
}

/// The best reading of digits that were told by their shapes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seen {
    pub board: Packed,
    pub doubtful: Cells,
}

/// A problem, with its cause and its repairs where those are known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fault {
    pub problem: Problem,
    pub cause: Option<Box<Cause>>,
    pub repairs: Option<Box<Repairs>>,
}

/// The repairs of a puzzle, the likeliest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Repairs {
    pub texts: Vec<String>,
    /// The list as `verify` prints it. It is kept as text, since postcard cannot hold a JSON value.
    pub json: String,
    pub is_complete: bool,
    /// The puzzle after the first repair, and the cells that it changes.
    pub likeliest: Option<(Packed, Cells)>,
    /// Whether the first repair leads to the stated solution.
    pub restores_stated: bool,
}

impl Facts {
    /// The hash of a stated solution that belongs to some other puzzle, until that puzzle is found.
    pub fn ownerless_solution(&self) -> Option<u64> {
        match self.fault.cause.as_deref() {
            Some(&Cause::OtherPuzzle { hash, owner: None }) => Some(hash),
            _ => None,
        }
    }
}

impl Subject {
    pub fn of(record: &Record) -> Self {
        let doubtful = || record.doubtful().iter().copied().collect();
        let seen =
            record.board_as_seen().map(|board| Box::new(Seen { board: Packed::new(board), doubtful: doubtful() }));
        let medium = match (record.page(), record.answer_key(), seen) {
            (None, _, Some(seen)) => Medium::Picture(seen),
            (None, _, None) => record.sheet_cell().map_or(Medium::Text, Medium::SheetCell),
            (Some(_), Some(AnswerKey::Printed(answer)), seen) => {
                Medium::Page { answer: Some((answer.to_string(), answer.page)), seen }
            }
            (Some(_), _, seen) => Medium::Page { answer: None, seen },
        };
        let extras = Extras { medium, unread: record.unread().to_vec() };
        Self {
            line: record.line(),
            id: record.id().map(Into::into),
            puzzle: record.puzzle().ok().map(Packed::new),
            extras: (extras.medium != Medium::Text || !extras.unread.is_empty()).then(|| Box::new(extras)),
        }
    }
}

impl Fault {
    /// A typo that leaves a puzzle unique has a kind of its own only where repairs were asked for, since a program
    /// that did not ask knows it as a wrong solution.
    pub fn kind(&self) -> Kind {
        match (self.problem.kind(), self.cause.as_deref(), &self.repairs) {
            (Kind::WrongSolution, Some(Cause::PuzzleTypo { .. }), Some(_)) => Kind::WrongGiven,
            (kind, ..) => kind,
        }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { problem, cause: None, repairs: None }
    }
}

impl Repairs {
    pub fn new(suggestions: &Suggestions, stated: Option<&Grid>, record: &Record) -> Self {
        let state = |mended: &Puzzle| record.statement_of(mended);
        let ranked = suggestions.ranked(stated);
        let first = ranked.first();
        Self {
            texts: ranked.iter().map(ToString::to_string).collect(),
            json: Value::from_iter(ranked.iter().map(|repair| repair.to_json(&state))).to_string(),
            is_complete: suggestions.is_complete(),
            likeliest: first
                .map(|repair| (Packed::new(repair.puzzle()), repair.changes().iter().map(|&(cell, _)| cell).collect())),
            restores_stated: first.is_some_and(|repair| repair.leads_to(stated)),
        }
    }
}
