//! A puzzle with its title, author, rules and solution as a link.

use crate::check::is_solution;
use crate::exchange::{About, Site, write_link};
use crate::format::{
    record::Details,
    vocabulary::{self, normal},
};
use crate::prose::{Ink, how_to_play};
use crate::puzzle::{Grid, Puzzle};
use crate::verify::{Disagreement, Verdict, Verifier};
use itertools::Itertools;
use std::fmt;

/// What links are written with.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    /// In place of each record's id.
    pub title: Option<String>,
    /// In place of each record's.
    pub author: Option<String>,
    /// What finds the solution for SudokuPad.
    pub verifier: Verifier,
}

/// SudokuPad tells a player who is done whether the grid is the link's solution, so that must be the only one.
pub(super) struct Answer {
    pub solution: Option<Grid>,
    pub flaw: Option<LinkFlaw>,
}

/// What the setter must know before sharing a link.
#[derive(Clone, Debug)]
pub enum LinkFlaw {
    /// The puzzle is unique, and the stated solution is not its own.
    WrongSolution,
    /// The puzzle was not found unique.
    NotUnique {
        /// What was found instead.
        verdict: Verdict,
        /// Whether the link has the stated solution, which fits.
        has_stated: bool,
    },
}

impl fmt::Display for LinkFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSolution => f.write_str("the stated solution is wrong, so the link has the true one"),
            Self::NotUnique { verdict, has_stated } => {
                let kept = if *has_stated { "only the stated solution" } else { "no solution" };
                write!(f, "the puzzle is {}, so its link has {kept}", verdict.name())
            }
        }
    }
}

impl LinkOptions {
    pub(super) fn answer(&self, puzzle: &Puzzle, details: &Details) -> Result<Answer, Disagreement> {
        let fitting = stated(details).filter(|stated| is_solution(puzzle, stated));
        Ok(match self.verifier.verify(puzzle)?.into_verdict() {
            Verdict::Unique(solution) => {
                let is_wrong = details.solution.is_some() && fitting.is_none();
                Answer { solution: Some(solution), flaw: is_wrong.then_some(LinkFlaw::WrongSolution) }
            }
            verdict => {
                let flaw = LinkFlaw::NotUnique { verdict, has_stated: fitting.is_some() };
                Answer { solution: fitting.cloned(), flaw: Some(flaw) }
            }
        })
    }

    pub(super) fn link(
        &self,
        site: Site,
        puzzle: &Puzzle,
        details: &Details,
        solution: Option<&Grid>,
    ) -> Result<String, String> {
        let under = |is_name: fn(&str) -> bool| {
            let texts = details.fields.iter().filter(|field| is_name(&normal(&field.name)) && !field.is_json);
            Some(texts.map(|field| &field.text).join("\n")).filter(|text| !text.trim().is_empty())
        };
        let author = self.author.clone().or_else(|| under(|name| matches!(name, "author" | "setter" | "by")));
        let mut prose = under(|name| vocabulary::is_rule_list(name) || vocabulary::is_instruction(name));
        if site == Site::SudokuPad {
            // A setter's own words may leave a rule out, such as that of a clue which was added since.
            let own = prose.unwrap_or_default();
            let ours =
                how_to_play(puzzle.rules(), Ink::Colour).into_iter().filter(|ours| !own.contains(ours)).join("\n");
            prose = Some([own, ours].iter().filter(|text| !text.is_empty()).join("\n\n"));
        }
        let (title, unread) = (self.title.as_deref().or(details.id.as_deref()), &details.unread);
        write_link(site, puzzle, &About { title, author: author.as_deref(), prose: prose.as_deref(), solution, unread })
    }
}

pub(super) fn stated(details: &Details) -> Option<&Grid> {
    details.solution.as_ref()?.as_ref().ok()
}
