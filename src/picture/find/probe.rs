//! Whether a line runs along one side of a cell, and where exactly.

use crate::picture::{
    plane::{Point, mean},
    pyramid::Pyramid,
};
use std::cell::Cell;

/// A side is looked at in this many parts, of which all but one must show the same edge. Digits and text do not.
const PARTS: usize = 8;
/// The steps in a cell, and how many of them are searched on each side.
const STEPS: f32 = 40.0;
const REACH: usize = 13;
/// Both edges of a thick line lie within this many steps of its middle.
const HALF_WIDTH: usize = 5;
/// In grey levels over two steps.
const FAINTEST: f32 = 1.2;
/// Bounds the time that any picture takes. A grid takes about a thousand.
const MOST_PROBES: usize = 120_000;

#[derive(Clone, Copy)]
pub(super) struct Line {
    /// From where it was expected, in cells.
    pub offset: f32,
    pub strength: f32,
}

pub(super) struct Prober<'a> {
    pyramid: &'a Pyramid<'a>,
    probes: Cell<usize>,
}

impl<'a> Prober<'a> {
    pub fn new(pyramid: &'a Pyramid<'a>) -> Self {
        Self { pyramid, probes: Cell::new(0) }
    }

    pub fn is_spent(&self) -> bool {
        self.probes.get() > MOST_PROBES
    }

    /// The line, dark or light, or the step between two colours, near `from` to `to`. `across` is one cell sideways.
    pub fn line(&self, from: Point, to: Point, across: Point) -> Option<Line> {
        self.probes.set(self.probes.get() + 1);
        let is_seen =
            |share| [-0.1, 0.1].iter().any(|&by| self.pyramid.contains(from.towards(to, share) + across * by));
        if !is_seen(0.2) || !is_seen(0.8) {
            return None;
        }
        let edges = self.edges(from, to, across);
        let near = |step: usize| step.saturating_sub(HALF_WIDTH)..(step + HALF_WIDTH + 1).min(edges.len());
        let score = |step: usize| {
            let distance = step.abs_diff(REACH) as f32 / (REACH + 2) as f32;
            let tapered = near(step).map(|at| edges[at] * (HALF_WIDTH + 2 - at.abs_diff(step)) as f32);
            tapered.sum::<f32>() * (1.0 - distance * distance)
        };
        let (best, _) = (0..edges.len()).map(|step| (step, score(step))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let strength = near(best).map(|at| edges[at]).fold(0.0, f32::max);
        if strength < FAINTEST {
            return None;
        }
        let middle = mean(near(best).map(|at| edges[at] * at as f32)) / mean(near(best).map(|at| edges[at]));
        Some(Line { offset: (middle - REACH as f32) / STEPS, strength })
    }

    /// At each step across the side, the slope that nearly all of its length has.
    fn edges(&self, from: Point, to: Point, across: Point) -> [f32; 2 * REACH + 1] {
        let level = self.pyramid.level(across.length(), 52.0);
        let [from, to, across] = [from, to, across].map(|point| point * (1.0 / level.scale));
        let mut profiles = [[0.0; 2 * REACH + 3]; PARTS];
        for sample in 0..2 * PARTS {
            let on_side = from.towards(to, 0.14 + 0.72 * (sample as f32 + 0.5) / (2 * PARTS) as f32);
            for (step, level_sum) in profiles[sample / 2].iter_mut().enumerate() {
                let sideways = (step as f32 - (REACH + 1) as f32) / STEPS;
                *level_sum += level.grey.sample(on_side + across * sideways) / 2.0;
            }
        }
        std::array::from_fn(|step| {
            let slopes = profiles.each_ref().map(|profile| profile[step + 2] - profile[step]);
            second_lowest(slopes).max(second_lowest(slopes.map(|slope| -slope))).max(0.0)
        })
    }
}

fn second_lowest(values: [f32; PARTS]) -> f32 {
    let lowest_two = |(first, second): (f32, f32), value: f32| (first.min(value), second.min(first.max(value)));
    values.into_iter().fold((f32::MAX, f32::MAX), lowest_two).1
}
