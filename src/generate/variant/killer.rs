//! Fitting a killer's cages to a level: cut anew where the techniques get stuck, and merged while it is too easy.

use super::cages::{Cages, Style};
use super::givens::Givens;
use super::judge::{PROVING, open_cells};
use super::sketch::Sketch;
use crate::generate::random::Random;
use crate::generate::round::Stopped;
use crate::logic::{Level, Progress};
use itertools::Itertools;

/// How often cages are cut anew, for each digit, before the grid is given up.
const RECUTS: usize = 4;

fn style(level: Option<Level>) -> Style {
    match level {
        Some(Level::Easy) => Style { sizes: &[2, 2, 2, 2, 3, 3], telling: 100 },
        Some(Level::Medium) | None => Style { sizes: &[2, 2, 2, 2, 2, 3, 3, 3, 4], telling: 80 },
        Some(_) => Style { sizes: &[2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5], telling: 50 },
    }
}

/// Puts cages on `bare`, and returns the killer with its level, which may have missed the goal. Only an easy one gets
/// givens of its own accord.
pub fn cut(
    bare: &Sketch,
    goal: Option<Level>,
    givens: &Givens,
    random: &mut Random,
) -> Result<Option<(Sketch, Level)>, Stopped> {
    let (canvas, judge, style) = (givens.canvas, givens.judge, style(goal));
    let sketch = |cages: &Cages| bare.with_clues(&bare.rules, cages.constraints());
    let Some(mut cages) = Cages::new(canvas, &bare.solution, style, random) else { return Ok(None) };
    if goal == Some(Level::Easy) {
        let mut killer = sketch(&cages);
        let level = givens.add(&mut killer, Level::Easy, random)?;
        return Ok(Some((killer, level)));
    }

    let ceiling = goal.unwrap_or(PROVING).min(PROVING);
    let doubt = |progress: &Progress| progress.candidates.iter().map(|digits| digits.len()).sum::<usize>();
    let mut progress = judge.progress(&sketch(&cages), ceiling)?;
    for _ in 0..RECUTS * canvas.size {
        if progress.level.is_some() {
            break;
        }
        let Some(trial) = cages.recut(*random.pick(&open_cells(&progress)), style, random) else { continue };
        let further = judge.progress(&sketch(&trial), ceiling)?;
        if doubt(&further) <= doubt(&progress) {
            (cages, progress) = (trial, further);
        }
    }
    let Some(mut level) = progress.level else { return Ok(None) };

    if let Some(goal) = goal.filter(|&goal| level < goal) {
        let mut edges = canvas.edges().collect_vec();
        random.shuffle(&mut edges);
        for edge in edges {
            if level < goal
                && let Some(trial) = cages.merged(edge)
                && let Some(harder) = judge.level(&sketch(&trial), goal)?
            {
                (cages, level) = (trial, harder);
            }
        }
    }
    Ok(Some((sketch(&cages), level)))
}
