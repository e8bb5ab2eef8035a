//! The writing outside the grids, as words and phrases.

use super::ink::{Mark, Turn};
use kurbo::{Point, Rect};

/// Stands for a glyph with no known character, or for a shape that may be an outlined letter.
pub(super) const UNKNOWN: char = '\u{fffd}';
/// A larger shape, in points, is no letter.
const LARGEST_LETTER: f64 = 40.0;

pub(super) struct Word {
    pub text: String,
    pub bounds: Rect,
}

/// Words on one line with no wide gap between them.
pub(super) struct Phrase {
    pub words: Vec<Word>,
    pub bounds: Rect,
    /// The size of its type.
    pub size: f64,
}

impl Phrase {
    pub fn text(&self) -> String {
        Vec::from_iter(self.words.iter().map(|word| word.text.as_str())).join(" ")
    }

    pub fn is_legible(&self) -> bool {
        let letters = || self.words.iter().flat_map(|word| word.text.chars());
        letters().filter(|&letter| letter == UNKNOWN).count() * 4
            < letters().filter(|letter| letter.is_alphanumeric()).count()
    }
}

/// Where a letter starts and where the next one would, and the size of its type.
fn measure(mark: &Mark) -> (f64, f64, f64) {
    let (bounds, by_height) = (mark.bounds, 1.5 * mark.bounds.height());
    let Some(glyph) = mark.outline().filter(|outline| outline.is_text) else {
        return (bounds.x0, bounds.x1 + 0.1 * by_height, by_height);
    };
    let [start, end] = [0.0, glyph.face.advance].map(|x| (glyph.transform * Point::new(x, 0.0)).x);
    // The em of a Type 3 font may be anything.
    let em = 1000.0 * glyph.transform.determinant().abs().sqrt();
    (
        start.min(bounds.x0),
        end.max(bounds.x1),
        if em > by_height / 3.0 && em < 20.0 * by_height { em } else { by_height },
    )
}

/// Programs write text in the order in which it is read, at least within a line.
pub(super) fn phrases<'s>(marks: impl Iterator<Item = &'s Mark>) -> Vec<Phrase> {
    let is_letter = |mark: &&Mark| match mark.outline() {
        Some(outline) if outline.is_text => mark.turn() == Some(Turn::UPRIGHT),
        shape => shape.is_some() && mark.bounds.size().max_side() < LARGEST_LETTER,
    };
    let (mut phrases, mut last): (Vec<Phrase>, _) = (Vec::new(), (Rect::ZERO, 0.0));
    for mark in marks.filter(is_letter) {
        let ((start, end, size), bounds) = (measure(mark), mark.bounds);
        // Type that is filled and then stroked comes twice, a run at a time.
        let repeats = |phrase: &Phrase| phrase.bounds.contains_rect(bounds) && bounds.x0 <= last.0.x0 + 0.01;
        if phrases.last().is_some_and(repeats) && mark.text().is_some() {
            continue;
        }
        let (word, gap) = (Word { text: mark.text().map_or(UNKNOWN.into(), spelled_out), bounds }, start - last.1);
        let continues = |phrase: &&mut Phrase| {
            let size = size.max(phrase.size);
            (bounds.center().y - phrase.bounds.center().y).abs() < 0.6 * size
                && (-0.5 * size..1.2 * size).contains(&gap)
        };
        match phrases.last_mut().filter(continues) {
            Some(phrase) => {
                (phrase.bounds, phrase.size) = (phrase.bounds.union(bounds), phrase.size.max(size));
                match phrase.words.last_mut().filter(|_| gap < 0.15 * phrase.size) {
                    Some(open) => {
                        (open.text, open.bounds) =
                            (std::mem::take(&mut open.text) + &word.text, open.bounds.union(bounds))
                    }
                    None => phrase.words.push(word),
                }
            }
            None => phrases.push(Phrase { words: vec![word], bounds, size }),
        }
        last = (bounds, end);
    }
    phrases
}

/// Cuts each phrase that runs from above one grid to above the next, where a word starts flush with that grid.
pub(super) fn cut_between(phrases: Vec<Phrase>, grids: &[Rect]) -> Vec<Phrase> {
    let mut all = Vec::new();
    for Phrase { mut words, size, .. } in phrases {
        let is_flush = |word: &Word, grid: &Rect| (word.bounds.x0 - grid.x0).abs() < 0.3 * size;
        let ends = |word: &Word, grid: &Rect| (word.bounds.x1 - grid.x1).abs() < 0.5 * size;
        let is_cut =
            |pair: &[Word]| grids.iter().any(|it| ends(&pair[0], it)) && grids.iter().any(|it| is_flush(&pair[1], it));
        while let Some(first) = words.first().map(|word| word.bounds) {
            let rest = words.split_off(words.windows(2).position(is_cut).map_or(words.len(), |before| before + 1));
            let bounds = words.iter().fold(first, |all, word| all.union(word.bounds));
            all.push(Phrase { words: std::mem::replace(&mut words, rest), bounds, size });
        }
    }
    all
}

/// Without the signs that only typesetters use.
fn spelled_out(text: &str) -> String {
    match text {
        "\u{ad}" | "\u{2010}" | "\u{2011}" => "-",
        "ﬀ" => "ff",
        "ﬁ" => "fi",
        "ﬂ" => "fl",
        other => other,
    }
    .into()
}

/// Joins each line to the one above, if it goes on from that.
pub(super) fn paragraphs<'p>(phrases: impl Iterator<Item = &'p Phrase>) -> Vec<(Rect, String)> {
    let (mut paragraphs, mut above): (Vec<(Rect, String)>, Option<&Phrase>) = (Vec::new(), None);
    for phrase in phrases.filter(|phrase| phrase.is_legible()) {
        let goes_on = above.is_some_and(|above| {
            let (upper, lower) = (above.bounds, phrase.bounds);
            let is_alike = (above.size / phrase.size - 1.0).abs() < 0.05;
            // A line that had room for the next word was ended on purpose, as a heading is.
            let is_full = upper.width() + phrase.words[0].bounds.width() + 2.0 * phrase.size > lower.width();
            is_alike
                && is_full
                && upper.x0 < lower.x1
                && lower.x0 < upper.x1
                && (-0.3..1.0).contains(&((lower.y0 - upper.y1) / phrase.size))
        });
        match paragraphs.last_mut().filter(|_| goes_on) {
            Some((bounds, text)) => {
                *bounds = bounds.union(phrase.bounds);
                text.extend([" ", &phrase.text()]);
            }
            None => paragraphs.push((phrase.bounds, phrase.text())),
        }
        above = Some(phrase);
    }
    paragraphs
}
