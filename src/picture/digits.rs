//! Reads the figures of a grid, and doubts those that the network or their neighbours do not bear out.

use super::{
    findings::{Doubt, Findings},
    glyph::Glyph,
    ink::{Contents, Figure, Print},
    network::{Alphabet, Guess, guess},
    plane::mean,
};
use itertools::Itertools;

/// One printed digit is at least this like the others of its value.
const LEAST_LIKENESS: f32 = 0.88;
/// A likely digit that is this like a sure one, and more than like any other, is sure too.
const TWINS: f32 = 0.96;
/// So many figures are enough to tell which way is up.
const SAMPLE: usize = 14;

pub(super) struct Digit<'a> {
    pub contents: &'a Contents,
    pub figure: &'a Figure,
    pub guess: Guess,
}

/// The quarter turns clockwise that stand the figures upright, and whether any other turn reads nearly as well.
pub(super) fn turns(cells: &[Contents], print: &Print) -> (usize, bool) {
    let figures = Vec::from_iter(cells.iter().filter_map(|contents| contents.solid_figure(print)));
    let sample = figures.iter().step_by((figures.len() / SAMPLE).max(1));
    let mut glyphs = Vec::from_iter(sample.map(|figure| figure.glyph.clone()));
    let scores = [(); 4].map(|()| {
        let score = glyphs.iter().map(|glyph| guess(glyph, Alphabet::All).legibility.clamp(-5.0, 5.0)).sum::<f32>();
        glyphs = glyphs.iter().map(Glyph::turned).collect();
        score
    });
    let ranked = Vec::from_iter((0..4).sorted_by(|&a, &b| scores[b].total_cmp(&scores[a])));
    // Upside down, a 6 is a 9 and an 8 an 8. One other digit tells.
    let is_close = scores[ranked[0]] - scores[ranked[1]] < 6.0;
    (if is_close && ranked[1] == 0 { 0 } else { ranked[0] }, is_close)
}

/// The solid figures with what they seem to be. Faint ones are doubted if they look like digits at all.
pub(super) fn read<'a>(
    cells: &'a [Contents],
    print: &Print,
    alphabet: Alphabet,
    findings: &mut Findings,
) -> Vec<Digit<'a>> {
    let mut digits = Vec::new();
    for contents in cells {
        let Some(figure) = &contents.figure else { continue };
        let guess = guess(&figure.glyph, alphabet);
        if contents.solid_figure(print).is_some() {
            digits.push(Digit { contents, figure, guess });
        } else if may_be_faint_digit(figure, guess, print) {
            findings.doubt(Doubt::Faint, [contents.cell]);
        }
    }
    digits
}

/// The paler a mark is, the more it must look like a digit: paper has creases, and print on its back.
fn may_be_faint_digit(figure: &Figure, guess: Guess, print: &Print) -> bool {
    let is_placed = figure.mark.offset().length() < 0.2 && figure.mark.area.extent() as f32 <= 1.35 * print.height;
    let darkness = figure.mark.peak / print.peak;
    is_placed && (darkness > 0.33 || darkness > 0.22 && guess.legibility > 0.0 || guess.is_sure())
}

/// Networks that are trained alike err alike, so the second opinion is the grid's own: print repeats itself.
pub(super) fn check(givens: &[Digit], alphabet: Alphabet, findings: &mut Findings) {
    let soft = Vec::from_iter(givens.iter().map(|digit| digit.figure.glyph.softened()));
    for (at, digit) in givens.iter().enumerate() {
        let others = (0..givens.len()).filter(|&other| other != at && givens[other].guess.is_likely());
        let alike = others.map(|other| (givens[other].guess, soft[at].likeness(&soft[other])));
        let (same, different): (Vec<_>, Vec<_>) = alike.partition(|(guess, _)| guess.symbol == digit.guess.symbol);
        let [twin, stranger] = [&same, &different].map(|others| others.iter().map(|it| it.1).fold(0.0, f32::max));

        let has_sure_twin = same.iter().any(|&(guess, likeness)| guess.is_sure() && likeness > TWINS.max(stranger));
        let is_legible = digit.guess.is_sure() || digit.guess.is_likely() && has_sure_twin;
        let is_unlike = match same[..] {
            [] => stranger > 0.99,
            _ => mean(same.iter().map(|it| it.1)) < LEAST_LIKENESS || stranger > twin + 0.01,
        };
        if !is_legible || !digit.guess.symbol.is_some_and(|symbol| alphabet.has(symbol)) {
            findings.doubt(Doubt::Illegible, [digit.contents.cell]);
        } else if is_unlike {
            findings.doubt(Doubt::Unlike, [digit.contents.cell]);
        }
    }
}
