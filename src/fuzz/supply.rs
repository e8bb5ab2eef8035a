//! The boards that a solver is given, in rounds with one of each kind.

use super::board::{Board, Oracle, parse};
use super::error::Error;
use super::options::{Claim, Options};
use crate::generate::{Defect, Draft, Specimens};
use crate::puzzle::{Puzzle, symbol};
use std::collections::VecDeque;

/// A well-known 9x9 with 17 clues, the fewest that there can be. Its first row solves to 987654321.
const SEVENTEEN: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
/// A name for all the kinds whose verdict is `invalid`.
const MALFORMED: &str = "malformed";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Easy,
    Hard,
    SeventeenClues,
    Flawed(Defect),
}

impl Kind {
    fn all() -> impl Iterator<Item = Self> {
        let defects = Defect::EXTRA.iter().chain(Defect::ALL).copied().map(Self::Flawed);
        // The first board that hangs a solver stands for its class, so the plainest clash comes early.
        let first = [Self::Easy, Self::Hard, Self::Flawed(Defect::FirstCellClash)];
        first.into_iter().chain(defects.filter(move |kind| !first.contains(kind))).chain([Self::SeventeenClues])
    }

    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Hard => "hard",
            Self::SeventeenClues => "seventeen-clues",
            Self::Flawed(defect) => defect.name(),
        }
    }

    fn is_called(self, name: &str) -> bool {
        name == self.name() || name == MALFORMED && matches!(self, Self::Flawed(it) if it.verdict() == "invalid")
    }

    /// Whether there is only one board of this kind.
    fn is_single(self) -> bool {
        matches!(self, Self::Flawed(Defect::EmptyBoard | Defect::EmptyLine))
    }
}

/// The names that [`Options::skip`] takes: each kind of board, and `malformed` for all that are not boards at all.
pub fn board_kinds() -> Vec<&'static str> {
    Kind::all().map(Kind::name).chain([MALFORMED]).collect()
}

pub(super) struct Supply {
    oracle: Oracle,
    seed: u64,
    /// Made on first use, since a replay needs none.
    specimens: Option<Specimens>,
    kinds: Vec<Kind>,
    ready: VecDeque<Board>,
    rounds: usize,
}

impl Supply {
    pub fn new(options: &Options, oracle: Oracle) -> Result<Self, Error> {
        if let Some(name) = options.skip.iter().find(|name| !board_kinds().contains(&name.as_str())) {
            return Err(Error::Refused(format!("{name:?} is not one of {}", board_kinds().join(", "))));
        }
        let kinds = Kind::all().filter(|kind| !options.skip.iter().any(|name| kind.is_called(name))).collect();
        Ok(Self { oracle, seed: options.seed, specimens: None, kinds, ready: VecDeque::new(), rounds: 0 })
    }

    /// The next board, unless no kind is left that yields one. `wanted` says how many more will be asked for.
    pub fn next(&mut self, wanted: u64, patient: &Oracle) -> Result<Option<Board>, Error> {
        const BARREN_BATCHES: usize = 20;
        for _ in 0..BARREN_BATCHES {
            if !self.ready.is_empty() || self.kinds.is_empty() {
                break;
            }
            self.refill(wanted, patient)?;
        }
        Ok(self.ready.pop_front())
    }

    /// Makes no more boards of this kind.
    pub fn retire(&mut self, name: &str) {
        self.kinds.retain(|kind| kind.name() != name);
        self.ready.retain(|board| board.kind != name);
    }

    /// A board that any solver should manage.
    pub fn plain(&mut self, patient: &Oracle) -> Result<Board, Error> {
        let easy = Draft::Board(self.specimens(patient)?.easy());
        patient.label_one(Kind::Easy.name(), easy)?.ok_or_else(|| Error::Refused("no board could be verified".into()))
    }

    fn specimens(&mut self, patient: &Oracle) -> Result<&mut Specimens, Error> {
        let specimens = match self.specimens.take() {
            Some(specimens) => specimens,
            None => Specimens::new(&patient.rules, self.seed, &patient.verifier)?,
        };
        Ok(self.specimens.insert(specimens))
    }

    /// Classic 9x9s are verified far faster in bulk.
    fn refill(&mut self, wanted: u64, patient: &Oracle) -> Result<(), Error> {
        let batch = if self.oracle.rules.size() == 9 { wanted.min(512) as usize } else { 1 };
        let (mut drafts, oracle) = (Vec::new(), self.oracle.clone());
        for _ in 0..batch.div_ceil(self.kinds.len()) {
            let (kinds, is_first) = (self.kinds.clone(), self.rounds == 0);
            // One long count finds a cap, and more would only be slow.
            let counts_far = self.rounds == 2 && oracle.claim == Claim::Count && oracle.rules.size() <= 9;
            let specimens = self.specimens(patient)?;
            specimens.change_model();
            for kind in kinds {
                let draft = match (is_first.then(|| landmark(kind, &oracle)).flatten(), kind) {
                    (Some(puzzle), _) => Some(Draft::Board(puzzle)),
                    (_, Kind::Easy) => Some(Draft::Board(specimens.easy())),
                    (_, Kind::Hard) => Some(Draft::Board(specimens.hard())),
                    (_, Kind::SeventeenClues) => seventeen(&oracle).map(|it| Draft::Board(specimens.disguised(&it))),
                    (_, Kind::Flawed(Defect::ManySolutions)) if counts_far => {
                        Some(Draft::Board(oracle.past_usual_caps(specimens.easy())?))
                    }
                    (_, Kind::Flawed(defect)) => specimens.with(defect, &oracle.verifier)?,
                };
                drafts.extend(draft.map(|draft| (kind.name(), draft)));
            }
            self.kinds.retain(|kind| !kind.is_single());
            self.rounds += 1;
        }
        self.ready.extend(oracle.label(drafts)?.into_iter().flatten().filter(|board| !board.is_beyond(oracle.claim)));
        Ok(())
    }
}

fn seventeen(oracle: &Oracle) -> Option<Puzzle> {
    parse(SEVENTEEN, &oracle.rules).filter(|puzzle| puzzle.as_nine().is_some())
}

/// The board of a kind that people try first, and so know on sight.
fn landmark(kind: Kind, oracle: &Oracle) -> Option<Puzzle> {
    let size = oracle.rules.size();
    let line = match kind {
        Kind::Flawed(Defect::FirstCellClash) => format!("11{}", ".".repeat(size * size - 2)),
        Kind::Flawed(Defect::OneDigit) => char::from(symbol(size.div_ceil(2) as u8)).to_string().repeat(size * size),
        Kind::SeventeenClues => return seventeen(oracle),
        _ => return None,
    };
    parse(&line, &oracle.rules)
}
