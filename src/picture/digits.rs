//! Reads the figures of a grid, and doubts those that the network or their neighbours do not bear out.

use super::{
    findings::{Doubt, Findings},
    glyph::Glyph,
    ink::{Contents, Figure, Print},
    network::{Alphabet, Guess, guess},
    plane::mean,
};
use itertools::Itertools;

/// A digit is at least this like the others of its value and typeface, however it falls on the pixels.
const LEAST_LIKENESS: f32 = 0.93;
/// A likely digit that is this like a sure one, and more than like any other, is sure too.
const TWINS: f32 = 0.96;
/// A digit without twins may not be this like one of another value.
const SAME_SHAPE: f32 = 0.99;
/// So many figures are enough to tell which way is up.
const SAMPLE: usize = 14;

pub(super) struct Digit<'a> {
    pub contents: &'a Contents,
    pub figure: &'a Figure,
    pub guess: Guess,
}

/// The quarter turns clockwise that stand the figures upright, and whether any other turn reads nearly as well.
pub(super) fn turns(cells: &[Contents], print: &Print) -> (usize, bool) {
    /// No one figure's legibility counts for more, and the best turn must lead by more than that.
    const MOST_VOTE: f32 = 5.0;
    let figures = Vec::from_iter(cells.iter().filter_map(|contents| contents.solid_figure(print)));
    let sample = figures.iter().step_by((figures.len() / SAMPLE).max(1));
    let mut glyphs = Vec::from_iter(sample.map(|figure| figure.glyph.clone()));
    let scores = [(); 4].map(|()| {
        let score =
            glyphs.iter().map(|glyph| guess(glyph, Alphabet::All).legibility.clamp(-MOST_VOTE, MOST_VOTE)).sum::<f32>();
        glyphs = glyphs.iter().map(Glyph::turned).collect();
        score
    });
    let ranked = Vec::from_iter((0..4).sorted_by(|&a, &b| scores[b].total_cmp(&scores[a])));
    // Upside down, a 6 is a 9 and an 8 an 8. One other digit tells.
    let is_close = scores[ranked[0]] - scores[ranked[1]] < MOST_VOTE + 1.0;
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
    if figure.mark.peak < print.visible() {
        return is_placed && guess.is_certain();
    }
    is_placed && (darkness > 0.33 || darkness > 0.22 && guess.legibility > 0.0 || guess.is_sure())
}

/// Networks that are trained alike err alike, so the second opinion is the grid's own: print repeats itself.
pub(super) fn check(givens: &[Digit], alphabet: Alphabet, findings: &mut Findings) {
    let soft = Vec::from_iter(givens.iter().map(|digit| digit.figure.glyph.softened()));
    for (at, digit) in givens.iter().enumerate() {
        let (guess, kin) = (digit.guess, Kin::of(at, givens, &soft));
        let has_sure_twin = kin.sure_twin > TWINS.max(kin.stranger);
        let is_legible = guess.is_sure() || guess.leads() && has_sure_twin;
        // Blur makes a 6 much like an 8, and is not the same all over a photo.
        let is_borne_out = guess.is_certain() && kin.sure_twin > TWINS;
        let is_unlike = match kin.twins {
            None => kin.stranger > SAME_SHAPE,
            Some(twins) => twins < LEAST_LIKENESS || kin.stranger > kin.twin + 0.01 && !is_borne_out,
        };
        if !is_legible || !guess.symbol.is_some_and(|symbol| alphabet.has(symbol)) {
            findings.doubt(Doubt::Illegible, [digit.contents.cell]);
        } else if is_unlike {
            findings.doubt(Doubt::Unlike, [digit.contents.cell]);
        }
    }
}

/// How like the grid's other legible digits one digit is. Its twins are those of the same value.
struct Kin {
    /// The mean, if it has any twins.
    twins: Option<f32>,
    /// The best of its twins, of those of them that are sure, and of all other digits.
    twin: f32,
    sure_twin: f32,
    stranger: f32,
}

impl Kin {
    fn of(at: usize, givens: &[Digit], glyphs: &[Glyph]) -> Self {
        let others = (0..givens.len()).filter(|&other| other != at && givens[other].guess.is_likely());
        let alike = others.map(|other| (givens[other].guess, glyphs[at].likeness(&glyphs[other])));
        let (twins, strangers): (Vec<_>, Vec<_>) =
            alike.partition(|(guess, _)| guess.symbol == givens[at].guess.symbol);
        let sure_twins = Vec::from_iter(twins.iter().copied().filter(|(guess, _)| guess.is_sure()));
        let best = |others: &[(Guess, f32)]| others.iter().map(|it| it.1).fold(0.0, f32::max);
        Self {
            twins: (!twins.is_empty()).then(|| mean(twins.iter().map(|it| it.1))),
            twin: best(&twins),
            sure_twin: best(&sure_twins),
            stranger: best(&strangers),
        }
    }
}
