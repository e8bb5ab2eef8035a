//! The HTML books that we write.
//!
//! Digits and numbers are taken from what the page shows. Rules are taken from each figure's `data-rules`, and hold
//! only if the figure is drawn just as those rules would be.

use super::{
    buffer::Buffer,
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, Medium, ReadError, quoted},
    record::{Details, Field, Frame},
    sink::{self, Sink},
};
use crate::draw::{CONTENT_CLASS, Picture, cell_at};
use crate::puzzle::{Cell, Grid, Puzzle};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::RangeInclusive;

/// In points.
const CELL_SIDES: RangeInclusive<f32> = 0.01..=2000.0;

pub(super) fn is_book(head: &str) -> bool {
    head.contains("name=\"generator\" content=\"ninefold ") && head.contains("<section class=\"sheet")
}

type Attributes = BTreeMap<String, String>;

/// A board on a page.
#[derive(Default)]
struct Figure {
    page: u64,
    /// The start of its caption.
    number: String,
    attributes: Attributes,
    /// What stands in the grid's cells, each with its point.
    digits: Vec<(Option<Cell>, String)>,
    /// A hash of all else that is drawn.
    ink: xxhash_rust::xxh3::Xxh3Default,
}

/// What the text that comes next belongs to.
#[derive(PartialEq)]
enum Within {
    Page,
    Caption,
    /// With that many groups open.
    Drawing(usize),
    Digits,
}

fn attributes(tag: &StartTag<usize>) -> Attributes {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    tag.attributes.iter().map(|(name, value)| (text(name), text(&value.value))).collect()
}

fn figures(source: &str) -> Vec<Figure> {
    let (mut figures, mut figure, mut within) = (Vec::new(), Figure::default(), Within::Page);
    let mut page = 0;
    // Spans are not needed, but tables are read with them, and a second tokenizer is slow to compile.
    for token in Tokenizer::new_with_emitter(source, DefaultEmitter::<usize>::new_with_span()).flatten() {
        match token {
            Token::StartTag(tag) => {
                let attributes = attributes(&tag);
                let is = |class: &str| attributes.get("class").is_some_and(|own| own == class);
                match (&tag.name[..], &within) {
                    (b"section", _) => page += 1,
                    (b"p", _) if is("number") => (figure.number, within) = (String::new(), Within::Caption),
                    (b"figure", _) => (figure.page, figure.attributes, within) = (page, attributes, Within::Drawing(0)),
                    (b"g", Within::Drawing(0)) if is(CONTENT_CLASS) => within = Within::Digits,
                    (b"text", Within::Digits) => {
                        let number = |name: &str| attributes.get(name)?.parse().ok();
                        figure.digits.push((number("x").zip(number("y")).and_then(cell_at), String::new()));
                    }
                    (name, Within::Drawing(_) | Within::Digits) => {
                        figure.ink.update(format!("{name:?}{attributes:?}").as_bytes());
                        if let (b"g", Within::Drawing(depth)) = (name, &mut within) {
                            *depth += 1;
                        }
                    }
                    _ => {}
                }
            }
            Token::EndTag(tag) => match (&tag.name[..], &within) {
                (b"p", Within::Caption) => within = Within::Page,
                (b"g", Within::Digits) => within = Within::Drawing(0),
                (b"g", &Within::Drawing(depth)) => within = Within::Drawing(depth.saturating_sub(1)),
                (b"figure", _) => {
                    figures.push(std::mem::take(&mut figure));
                    within = Within::Page;
                }
                _ => {}
            },
            Token::String(text) => {
                let text = String::from_utf8_lossy(&text.value);
                match (&within, figure.digits.last_mut()) {
                    (Within::Caption, _) => figure.number += &text,
                    (Within::Digits, Some((_, digit))) => *digit += text.trim(),
                    (Within::Drawing(_), _) => figure.ink.update(text.trim().as_bytes()),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    // A file that was cut short ends within a figure, which is then not what its rules draw.
    figures.extend(matches!(within, Within::Drawing(_) | Within::Digits).then_some(figure));
    figures
}

impl Figure {
    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    fn number(&self) -> &str {
        self.number.split('.').next().unwrap_or_default().trim()
    }

    /// The grid with the figure's digits written in.
    fn written_into(&self, mut grid: Grid) -> Result<Grid, String> {
        for (cell, text) in &self.digits {
            let cell = cell.ok_or_else(|| format!("{} stands outside the grid", quoted(text)))?;
            let digit = text.parse().map_err(|_| format!("{cell} holds {}, which is no digit", quoted(text)))?;
            if grid.get(cell).is_some() {
                return Err(format!("two digits stand in {cell}"));
            }
            grid.put(cell, Some(digit)).map_err(|error| error.to_string())?;
        }
        Ok(grid)
    }

    fn puzzle(&self) -> Result<Puzzle, String> {
        let (rules, side) = (self.get("data-rules"), self.get("data-cell").and_then(|side| side.parse().ok()));
        let Some((rules, side)) = rules.zip(side.filter(|side| CELL_SIDES.contains(side))) else {
            return Err("this figure does not state its rules; print the book to a PDF, and read that".into());
        };
        let bare = Puzzle::from_json(rules).map_err(|error| error.to_string())?;
        let givens = self.written_into(bare.givens().clone())?;
        let puzzle = Puzzle::with_rules(givens, bare.rules().clone()).map_err(|error| error.to_string())?;
        let redrawn = figures(&format!("<figure>{}</figure>", Picture::new(&puzzle).printed_svg(side)));
        if redrawn[0].ink.digest() != self.ink.digest() {
            let reason =
                "the drawing is not that of the rules stored with it: it was changed, or is from another release";
            return Err(format!("{reason}; print the book to a PDF, and read that"));
        }
        Ok(puzzle)
    }

    /// The draft of a puzzle, given the answers that have its number.
    fn draft(&self, answers: &[Figure]) -> Draft {
        let board = self.puzzle().map_err(|why| Invalid::at("", why));
        let solution = board.as_ref().ok().and_then(|puzzle| match answers {
            [] => None,
            [answer] => Some(answer.written_into(Grid::blank(&puzzle.geometry()))),
            _ => Some(Err(format!(
                "pages {} all have an answer with this number",
                answers.iter().map(|it| it.page).join(", ")
            ))),
        });
        let unread = self.get("data-unread").into_iter().flat_map(str::lines);
        let details = Details {
            id: Some(self.get("data-id").unwrap_or(self.number()).to_owned()),
            fields: Vec::from_iter(self.get("data-grade").map(|grade| Field::text("grade", grade))),
            solution: solution.map(|grid| grid.map_err(|why| Invalid::at("", why))),
            ..self.details()
        };
        let leftovers = unread.map(|words| Leftover::new(Kind::Unknown(words.to_owned()), "")).collect();
        Draft { board, details, leftovers, is_shape_stated: true }
    }

    fn details(&self) -> Details {
        Details { medium: Medium::Page(self.page), is_scattered: true, ..Details::default() }
    }
}

#[derive(Default)]
pub(super) struct Scanner {
    /// `None` until the file has been gone through.
    puzzles: Option<VecDeque<Figure>>,
    /// By their numbers, until a puzzle takes them.
    answers: HashMap<String, Vec<Figure>>,
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let Some(puzzles) = &mut self.puzzles else {
            let all = figures(buffer.whole("book")?).into_iter();
            let (answers, puzzles): (Vec<_>, Vec<_>) = all.partition(|figure| figure.get("class") == Some("answer"));
            self.answers = answers.into_iter().into_group_map_by(|answer| answer.number().to_owned());
            self.puzzles = Some(puzzles.into());
            sink.begin("a book of ninefold's", Frame::default);
            return Ok(true);
        };
        if let Some(figure) = puzzles.pop_front() {
            let answers = self.answers.remove(figure.number()).unwrap_or_default();
            sink.push_printed(decoder, figure.draft(&answers));
            return Ok(true);
        }
        for stray in
            self.answers.drain().flat_map(|(_, answers)| answers).sorted_by_key(|it| (it.page, it.number.clone()))
        {
            let invalid = Invalid::at("", format!("no puzzle has the number of the answer {}", quoted(stray.number())));
            sink.push_printed(decoder, Draft { details: stray.details(), ..invalid.into() });
        }
        Ok(false)
    }

    fn why_empty(&self) -> Option<String> {
        Some("this book has no grid".into())
    }
}
