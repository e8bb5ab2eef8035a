//! `convert --mend`: each puzzle as one of its suggestions would leave it.

use crate::cli::shared::status::Failure;
use crate::cli::shared::terminal::{self, place, plural};
use ninefold::internal::Fault;
use ninefold::{Job, Record, Repair, Verdict, Verifier, VerifyJob};
use std::convert::Infallible;

/// One of the suggestions that `verify --suggest` lists.
#[derive(Clone)]
pub enum Choice {
    /// Its place in the list, from 1.
    Place(usize),
    Words(String),
}

impl std::str::FromStr for Choice {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.trim().parse().map_or_else(|_| Self::Words(text.to_owned()), Self::Place))
    }
}

impl Choice {
    /// The record with the chosen repair made, or as it is if it needs none. `None` if it has no such repair.
    pub fn mend(&self, verifier: &Verifier, record: &Record) -> Result<Option<Record>, Failure> {
        let report = VerifyJob::new().conflicts(false).suggest(true).report(verifier, record);
        let verified = match report.result() {
            Ok((_, verified)) => verified,
            Err(Fault::Disagreement(disagreement)) => return Err(disagreement.clone().into()),
            Err(fault) => return Err(Failure::new(format!("{}: {}", place(record), fault.reason()))),
        };
        let repairs = verified.suggestions();
        if repairs.is_empty() && matches!(verified.verdict(), Verdict::Unique(_)) {
            return Ok(Some(record.clone()));
        }
        let Some(repair) = self.among(repairs) else {
            let (verdict, count) = (verified.verdict().name(), plural(repairs.len() as u64, "suggestion"));
            terminal::error(format_args!(
                "{}: left out: it is {verdict} and has {count}, but not that one; `verify --suggest` lists them",
                place(record)
            ));
            return Ok(None);
        };
        terminal::remark(format_args!("{}: mended: {repair}", place(record)));
        Ok(Some(record.mended(repair.puzzle(), repair.solution())))
    }

    fn among<'a>(&self, repairs: &'a [Repair]) -> Option<&'a Repair> {
        let plain = |text: &str| text.to_lowercase().replace([' ', ','], "");
        match self {
            Self::Place(place) => repairs.get(place.checked_sub(1)?),
            Self::Words(words) => repairs.iter().find(|repair| plain(&repair.to_string()) == plain(words)),
        }
    }
}
