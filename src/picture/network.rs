//! The classifier: a small convolutional network. `training/train.py` makes its weights.

use super::glyph::{Glyph, SIDE};
use std::sync::LazyLock;

/// The network's outputs. One more follows them, for anything else.
const SYMBOLS: &[u8] = b"0123456789ABCDEFG";
/// Each layer is a convolution without padding: kernel side, outputs, and whether 2x2 pooling follows.
const SHAPES: [(usize, usize, bool); 5] =
    [(5, 16, true), (3, 32, true), (3, 64, false), (3, 112, false), (1, SYMBOLS.len() + 1, false)];
/// Scores are logarithms of odds. These are 99 to 1 and 10 to 1.
const SURE: f32 = 4.6;
const LIKELY: f32 = 2.3;
/// Odds of 50 to 1 against a letter where none is expected: enough to make a blurred 8 of what might be a B.
const LETTER_HANDICAP: f32 = 3.9;

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| unpack(include_bytes!("weights.bin")));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alphabet {
    /// 1 to 9 are expected.
    Digits,
    All,
}

impl Alphabet {
    pub fn has(self, symbol: char) -> bool {
        self == Self::All || ('1'..='9').contains(&symbol)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    /// `None` for a shape that is no symbol.
    pub symbol: Option<char>,
    /// The best symbol's score over the next symbol's, and over that of no symbol.
    lead: f32,
    pub legibility: f32,
}

impl Guess {
    pub fn is_sure(self) -> bool {
        // The shapes that are no symbol include a small c.
        let is_letter = self.symbol.is_some_and(char::is_alphabetic);
        self.lead >= SURE && (is_letter || self.legibility >= SURE)
    }

    /// At odds of 10,000 to 1.
    pub fn is_certain(self) -> bool {
        self.lead.min(self.legibility) >= 2.0 * SURE
    }

    /// Whether the symbol is likely, provided that the shape is a symbol at all.
    pub fn leads(self) -> bool {
        self.lead >= LIKELY
    }

    pub fn is_likely(self) -> bool {
        self.is_sure() || self.lead.min(self.legibility) >= LIKELY
    }
}

pub(super) fn guess(glyph: &Glyph, alphabet: Alphabet) -> Guess {
    let (mut scores, mut side) = (glyph.pixels.values.clone(), SIDE);
    for layer in LAYERS.iter() {
        (scores, side) = layer.apply(&scores, side);
    }
    for (score, symbol) in scores.iter_mut().zip(SYMBOLS) {
        if !alphabet.has(char::from(*symbol)) {
            *score -= LETTER_HANDICAP;
        }
    }
    let mut ranked = Vec::from_iter(0..SYMBOLS.len());
    ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let (lead, legibility) = (scores[ranked[0]] - scores[ranked[1]], scores[ranked[0]] - scores[SYMBOLS.len()]);
    Guess { symbol: (legibility > 0.0).then(|| char::from(SYMBOLS[ranked[0]])), lead, legibility }
}

struct Layer {
    side: usize,
    inputs: usize,
    is_pooled: bool,
    biases: Vec<f32>,
    /// By row, column, input and output.
    kernel: Vec<f32>,
}

/// For each layer the file has a scale, the biases, and the kernel as multiples of the scale.
fn unpack(mut file: &[u8]) -> Vec<Layer> {
    let (mut layers, mut inputs) = (Vec::new(), 1);
    for (side, outputs, is_pooled) in SHAPES {
        let (floats, rest) = file.split_at(4 * (1 + outputs));
        let (kernel, rest) = rest.split_at(side * side * inputs * outputs);
        let floats = Vec::from_iter(floats.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        let kernel = kernel.iter().map(|&byte| f32::from(byte.cast_signed()) * floats[0]).collect();
        layers.push(Layer { side, inputs, is_pooled, biases: floats[1..].to_vec(), kernel });
        (file, inputs) = (rest, outputs);
    }
    layers
}

impl Layer {
    /// From a square of that side, by row, column and channel, to the next. Skipping what is negative is the ReLU.
    fn apply(&self, input: &[f32], input_side: usize) -> (Vec<f32>, usize) {
        let (outputs, span) = (self.biases.len(), self.side * self.inputs);
        let (places, pool) = (input_side + 1 - self.side, if self.is_pooled { 2 } else { 1 });
        let side = places / pool;
        let mut output = vec![f32::MIN; side * side * outputs];
        let mut sums = self.biases.clone();
        for (y, x) in itertools::iproduct!(0..places, 0..places) {
            sums.copy_from_slice(&self.biases);
            for (row, kernel) in self.kernel.chunks_exact(span * outputs).enumerate() {
                let values = &input[((y + row) * input_side + x) * self.inputs..][..span];
                for (&value, weights) in values.iter().zip(kernel.chunks_exact(outputs)) {
                    if value > 0.0 {
                        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += value * weight);
                    }
                }
            }
            let pooled = &mut output[(y / pool * side + x / pool) * outputs..][..outputs];
            pooled.iter_mut().zip(&sums).for_each(|(highest, &sum)| *highest = highest.max(sum));
        }
        (output, side)
    }
}
