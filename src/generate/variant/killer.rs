//! Fitting a killer's cages to a level: cut anew where the techniques get stuck, and merged while it is too easy.

use super::cages::{Cages, Style};
use super::filler::Filler;
use super::givens::Givens;
use super::judge::{PROVING, open_cells};
use super::sketch::Sketch;
use crate::generate::random::Random;
use crate::generate::round::Stopped;
use crate::logic::{Level, Progress};
use itertools::Itertools;

/// How often cages are cut anew, for each digit, before the grid is given up.
const RECUTS: usize = 4;
/// Above this size, so few killers are easy or medium by their cages alone that those get givens.
const LARGEST_WITHOUT_GIVENS: usize = 9;

fn style(level: Level) -> Style {
    match level {
        Level::Easy => Style { sizes: &[2, 2, 2, 2, 2, 2, 3, 3, 3, 4], telling: 100, has_footholds: true },
        Level::Medium => Style { sizes: &[2, 2, 2, 3, 3, 3, 4, 4], telling: 0, has_footholds: true },
        _ => Style { sizes: &[2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5], telling: 20, has_footholds: false },
    }
}

/// Puts cages on `bare`, and returns the killer with its level, which may fall short of the goal.
pub fn cut(
    bare: &Sketch,
    goal: Level,
    givens: &Givens,
    filler: &Filler,
    random: &mut Random,
) -> Result<Option<(Sketch, Level)>, Stopped> {
    let (canvas, judge, ceiling) = (givens.canvas, givens.judge, goal.min(PROVING));
    let is_large = canvas.size > LARGEST_WITHOUT_GIVENS;
    let style = style(if is_large { Level::Easy } else { goal });
    let sketch = |cages: &Cages| bare.with_clues(&bare.rules, cages.constraints());
    let Some(mut cages) = Cages::new(canvas, filler, &bare.solution, style, random) else { return Ok(None) };
    if is_large && goal < Level::Hard {
        let mut killer = sketch(&cages);
        let level = givens.add(&mut killer, goal, random)?;
        return Ok(Some((killer, level)));
    }

    let doubt = |progress: &Progress| progress.candidates.iter().map(|digits| digits.len()).sum::<usize>();
    let mut progress = judge.progress(&sketch(&cages), ceiling)?;
    // For an easy killer, a new grid is quicker than mending a bad start.
    if goal == Level::Easy && 3 * open_cells(&progress).len() > canvas.cells.len() {
        return Ok(None);
    }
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

    if level < goal {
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
