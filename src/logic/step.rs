//! One step of an explanation: what it does, why, and its picture.

use super::{
    House, Score, Technique,
    deduction::{Account, Case, Effect, Sketch},
    position::{Candidate, Position},
    words,
};
use crate::{
    draw::{Picture, Tone},
    puzzle::{Cell, Digits, Grid, Puzzle},
};
use itertools::Itertools;
use std::fmt;

/// One step towards a solution. It prints as plain words, over several lines if it has cases.
#[derive(Clone, Debug)]
pub struct Step {
    kind: Kind,
    score: Option<Score>,
    cells: Vec<Cell>,
    digits: Digits,
    houses: Vec<House>,
    placements: Vec<(Cell, u8)>,
    eliminations: Vec<(Cell, u8)>,
    picture: Picture,
    pub(super) title: String,
    pub(super) opening: String,
    pub(super) cases: Vec<ToldCase>,
    pub(super) closing: String,
    /// What to write in or rub out.
    pub(super) action: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Technique(Technique, Score),
    /// By name, a move of Crook's algorithm or a look at the solution.
    Other(&'static str),
}

#[derive(Clone, Debug)]
pub(super) struct ToldCase {
    pub heading: String,
    pub lines: Vec<String>,
    /// Only where a step has several chains, which would be a tangle in one picture.
    pub picture: Option<Picture>,
}

impl Step {
    /// `at` is the position before the step.
    pub(super) fn new(puzzle: &Puzzle, at: &Position, kind: Kind, effect: Option<&Effect>, account: Account) -> Self {
        let (placed, removed, action) = match effect {
            Some(&Effect::Place(placed)) => {
                (vec![placed], &[][..], format!("Place {} in {}.", words::digit(placed.digit), at.cell(placed.cell)))
            }
            Some(Effect::Remove(removed)) => {
                (Vec::new(), &removed[..], format!("Remove {}.", at.removal_list(removed)))
            }
            None => (Vec::new(), &[][..], String::new()),
        };
        let (placements, eliminations) = (named(at, &placed), named(at, removed));
        let sketches = || account.cases.iter().map(|case| &case.sketch).chain([&account.sketch]);
        let involved = || sketches().flat_map(|sketch| sketch.first.iter().chain(&sketch.second));
        let cells = involved().map(|candidate| candidate.cell).chain(account.cells.iter().copied());
        let cells: Vec<Cell> = cells.sorted().dedup().map(|cell| at.board.cell(cell)).collect();

        let markup = markup(puzzle, at);
        let has_one_case = account.cases.len() == 1;
        let shown = sketches().skip(if has_one_case { 0 } else { account.cases.len() });
        let picture = shown
            .fold(markup.clone(), |picture, sketch| draw(picture, at, sketch))
            .mark(cells.iter().copied(), Tone::Focus)
            .mark(placements.iter().map(|&(cell, _)| cell), Tone::Placed)
            .mark_candidates(placements.iter().copied(), Tone::Placed)
            .mark_candidates(eliminations.iter().copied(), Tone::Wrong);
        let tell = |Case { heading, lines, sketch }: &Case| ToldCase {
            heading: heading.clone(),
            lines: lines.clone(),
            picture: (!has_one_case && !sketch.links.is_empty()).then(|| draw(markup.clone(), at, sketch)),
        };

        let (name, score) = match kind {
            Kind::Technique(Technique::Colouring, _) => (Technique::Colouring.title(), None),
            Kind::Technique(technique, score) => (technique.title(), puzzle.as_nine().map(|_| score)),
            Kind::Other(name) => (words::capitalised(&name.replace('-', " ")), None),
        };
        let notes = account.variety.iter().cloned().chain(score.map(|score| score.to_string())).join(", ");
        Self {
            kind,
            score,
            digits: involved().chain(&placed).map(|candidate| candidate.digit as u8 + 1).collect(),
            houses: account.houses.iter().map(|&house| at.house(house)).collect(),
            cases: account.cases.iter().map(tell).collect(),
            title: if notes.is_empty() { name } else { format!("{name} ({notes})") },
            opening: account.text,
            closing: account.closing,
            cells,
            placements,
            eliminations,
            picture,
            action,
        }
    }

    /// Orders steps under any rules, also where they have no [`Self::score`].
    pub(super) fn difficulty(&self) -> Option<(Score, Technique)> {
        match self.kind {
            Kind::Technique(technique, score) => Some((score, technique)),
            Kind::Other(_) => None,
        }
    }

    /// The technique; `None` for the moves of Crook's algorithm, and for a digit that a hint reveals.
    pub fn technique(&self) -> Option<Technique> {
        self.difficulty().map(|(_, technique)| technique)
    }

    /// The technique's name, or else `markup`, `singleton`, `preemptive-set`, `guess`, `backtrack` or `reveal`.
    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Technique(technique, _) => technique.name(),
            Kind::Other(name) => name,
        }
    }

    /// The step's Explainer rating; `None` unless the puzzle is a classic 9x9 and the technique is on the scale.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The cells of the pattern or the chains, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The digits of the pattern or the chains.
    pub fn digits(&self) -> Digits {
        self.digits
    }

    /// The houses that the pattern lies in.
    pub fn houses(&self) -> &[House] {
        &self.houses
    }

    /// The digits that it fills in. Each also leaves the cells that see it, which is not listed.
    pub fn placements(&self) -> &[(Cell, u8)] {
        &self.placements
    }

    /// The candidates that it removes, in reading order.
    pub fn eliminations(&self) -> &[(Cell, u8)] {
        &self.eliminations
    }

    /// The grid with all its candidates just before the step, and the step marked on it.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences = |parts: [&str; 2]| parts.into_iter().filter(|part| !part.is_empty()).join(" ");
        f.write_str(&sentences([&format!("{}:", self.title), &self.opening]))?;
        for case in &self.cases {
            write!(f, "\n{}", case.heading)?;
            case.lines.iter().try_for_each(|line| write!(f, "\n  {line}"))?;
        }
        match sentences([&self.closing, &self.action]) {
            ending if ending.is_empty() => Ok(()),
            ending => write!(f, "{}{ending}", if self.cases.is_empty() { ' ' } else { '\n' }),
        }
    }
}

/// The digits filled in so far.
pub(super) fn grid(puzzle: &Puzzle, at: &Position) -> Grid {
    Grid::from_ordinals(&puzzle.geometry(), &at.grid)
}

/// The position with its candidates and nothing marked.
pub(super) fn markup(puzzle: &Puzzle, at: &Position) -> Picture {
    let candidates: Vec<Digits> = at.board.cells().map(|cell| Digits::from_bits(at.candidates(cell))).collect();
    Picture::new(puzzle).filled(&grid(puzzle, at)).candidates(&candidates)
}

fn draw(picture: Picture, at: &Position, sketch: &Sketch) -> Picture {
    let picture = picture
        .mark_candidates(named(at, &sketch.second), Tone::Alternate)
        .mark_candidates(named(at, &sketch.first), Tone::Focus);
    sketch.links.iter().fold(picture, |picture, &(from, to, is_strong)| {
        let (from, to) = (name(at, from), name(at, to));
        if is_strong { picture.link(from, to) } else { picture.weak_link(from, to) }
    })
}

fn name(at: &Position, candidate: Candidate) -> (Cell, u8) {
    (at.board.cell(candidate.cell), candidate.digit as u8 + 1)
}

fn named(at: &Position, candidates: &[Candidate]) -> Vec<(Cell, u8)> {
    candidates.iter().map(|&candidate| name(at, candidate)).collect()
}
