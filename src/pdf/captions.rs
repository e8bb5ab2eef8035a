//! What the writing on a page says of each grid: its title, its captions, and clues around its edge.

use super::numbers::{Standing, numbers_in};
use super::text::{Phrase, UNKNOWN, Word, paragraphs};
use itertools::Itertools;
use kurbo::Rect;

/// The longest title, in characters.
const LONGEST_TITLE: usize = 100;

#[derive(Default)]
pub(super) struct Captions {
    pub title: Option<String>,
    pub texts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Above,
    Below,
    /// Beside its top or above that, as a heading at the margin is when the grid is centred.
    Left,
}

/// How far some writing stands on that side of a grid, if it is within the grid's width and close to it.
fn distance(writing: Rect, grid: Rect, side: Side) -> Option<f64> {
    let shared = writing.x1.min(grid.x1 + 0.1 * grid.width()) - writing.x0.max(grid.x0 - 0.1 * grid.width());
    let (is_within, reach) = (shared > 0.5 * writing.width().min(grid.width()), 0.2 * grid.height() + 30.0);
    let (above, below, middle) = (grid.y0 - writing.y1, writing.y0 - grid.y1, writing.center().y);
    match side {
        Side::Above => (is_within && middle < grid.y0 && above < reach).then_some(above),
        Side::Below => (is_within && middle > grid.y1 && below < reach).then_some(below),
        Side::Left => {
            let aside = (grid.x0 - writing.x1).max(0.0);
            let is_at_top = above < reach && writing.y0 < grid.y0 + 0.2 * grid.height();
            (writing.x0 < grid.x0 && aside < 2.0 * grid.width() && is_at_top).then_some(aside + above.max(0.0))
        }
    }
}

/// A phrase that may be a grid's title.
#[derive(Clone, Copy)]
struct Claim {
    phrase: usize,
    distance: f64,
    /// That of its plainest number. Having none is as good as having one within a word.
    rank: Standing,
}

fn claim(phrases: &[Phrase], ranks: &[Option<Standing>], grids: &[Rect], grid: Rect, side: Side) -> Option<Claim> {
    let claims = phrases.iter().zip(ranks).enumerate().filter_map(|(phrase, (Phrase { bounds, .. }, rank))| {
        let (rank, own) = ((*rank)?, distance(*bounds, grid, side)?);
        let is_nearest =
            grids.iter().filter_map(|&other| distance(*bounds, other, side)).all(|other| other >= own - 1.0);
        is_nearest.then_some(Claim { phrase, distance: own, rank })
    });
    let claims = claims.sorted_by(|one, other| one.distance.total_cmp(&other.distance)).collect_vec();
    // A page's header may have a number too, but it stands apart from the caption.
    let reach = claims.first().map(|nearest| nearest.distance + 3.0 * phrases[nearest.phrase].size)?;
    let best = claims.iter().filter(|claim| claim.distance <= reach).rev().max_by_key(|claim| claim.rank)?;
    let is_in_line =
        |claim: &&Claim| claim.rank == best.rank && claim.distance - best.distance < phrases[best.phrase].size / 2.0;
    claims
        .iter()
        .filter(is_in_line)
        .min_by(|one, other| phrases[one.phrase].bounds.x0.total_cmp(&phrases[other.phrase].bounds.x0))
        .copied()
}

/// The titles of a page all stand on one side of their grids, and each is a title of one grid only.
fn titles(phrases: &[Phrase], grids: &[Rect]) -> (Side, Vec<Option<usize>>) {
    let rank = |phrase: &Phrase| {
        let text = Some(phrase.text()).filter(|text| phrase.is_legible() && text.chars().count() <= LONGEST_TITLE)?;
        Some(numbers_in(&text).into_iter().map(|(_, standing)| standing).max().unwrap_or(Standing::Embedded))
    };
    let ranks = phrases.iter().map(rank).collect_vec();
    let [above, mut below, mut left] = [Side::Above, Side::Below, Side::Left]
        .map(|side| grids.iter().map(|&grid| claim(phrases, &ranks, grids, grid, side)).collect_vec());
    // A bare number far below the last grid is the page's, and words there are a footer.
    for claim in &mut below {
        claim.take_if(|claim| match claim.rank {
            Standing::Embedded => true,
            Standing::Alone => claim.distance > 1.5 * phrases[claim.phrase].size,
            Standing::Announced => false,
        });
    }
    // A bare number beside a grid is a row's, or a clue.
    for claim in &mut left {
        claim.take_if(|claim| claim.rank != Standing::Announced);
    }
    let merit = |claims: &[Option<Claim>]| claims.iter().flatten().map(|claim| claim.rank as usize).sum::<usize>();
    let is_nearer_its_upper = |lower: &Claim| {
        below.iter().flatten().any(|upper| upper.phrase == lower.phrase && upper.distance < lower.distance)
    };
    let is_below = merit(&below) > merit(&above)
        || merit(&below) == merit(&above) && above.iter().flatten().any(is_nearer_its_upper);
    let (side, claims) = if is_below { (Side::Below, below) } else { (Side::Above, above) };
    let (side, claims) = if merit(&left) > merit(&claims) { (Side::Left, left) } else { (side, claims) };
    let is_shared = |own: &Claim| claims.iter().flatten().filter(|other| other.phrase == own.phrase).count() > 1;
    (side, claims.iter().map(|claim| claim.filter(|claim| !is_shared(claim)).map(|claim| claim.phrase)).collect())
}

/// The captions of each grid. Writing that is not clearly of one grid goes to them all.
pub(super) fn of(phrases: &[Phrase], grids: &[Rect]) -> Vec<Captions> {
    let (side, titles) = titles(phrases, grids);
    let mut all = Vec::from_iter(
        titles.iter().map(|title| Captions { title: title.map(|at| phrases[at].text()), texts: Vec::new() }),
    );
    let others = (0..).zip(phrases).filter(|(at, _)| !titles.contains(&Some(*at))).map(|(_, phrase)| phrase);
    for (bounds, text) in paragraphs(others) {
        let nearness = |at: usize| {
            let grid = grids[at];
            let is_header = grids.iter().all(|other| bounds.y1 < other.y0)
                && titles[at].is_none_or(|title| bounds.y1 < phrases[title].bounds.y0);
            let is_within = bounds.x0 > grid.x0 - 0.15 * grid.width() && bounds.x1 < grid.x1 + 0.15 * grid.width();
            let gaps = [Side::Above, Side::Below]
                .map(|it| distance(bounds, grid, it).map(|gap| if it == side { gap } else { 1.5 * gap }));
            Some((at, gaps.into_iter().flatten().next().filter(|_| is_within && !is_header)?))
        };
        match (0..grids.len()).filter_map(nearness).min_by(|one, other| one.1.total_cmp(&other.1)) {
            Some((at, _)) => all[at].texts.push(text),
            None => all.iter_mut().for_each(|captions| captions.texts.push(text.clone())),
        }
    }
    all
}

/// Whether numbers or signs stand at the ends of a grid's rows or columns, as the clues of many variants do.
pub(super) fn has_outside_clues(phrases: &[Phrase], grid: Rect, (rows, columns): (usize, usize)) -> bool {
    let is_clue = |word: &Word| {
        word.text.chars().count() <= if word.text.contains(UNKNOWN) { 2 } else { 3 }
            && !word.text.contains(char::is_alphabetic)
    };
    // The digits may be listed under a grid, for the solver to cross off.
    let lists_digits = |phrase: &Phrase| phrase.words.iter().map(|it| it.text.parse().ok()).eq((1..=columns).map(Some));
    let clues = phrases.iter().filter(|phrase| phrase.words.iter().all(is_clue) && !lists_digits(phrase));
    let words = clues.flat_map(|phrase| &phrase.words);
    // Letters that cannot be read are told from clues by standing close together.
    let reach = 0.7 * grid.width() / columns as f64;
    let all = || phrases.iter().flat_map(|phrase| &phrase.words);
    let is_alone =
        |word: &Word| all().filter(|other| other.bounds.center().distance(word.bounds.center()) < reach).count() == 1;
    let mut has_sure_clue = false;
    let mut sides: [Vec<(usize, &str)>; 4] = Default::default();
    for word in words {
        let at = word.bounds.center();
        let (x, y) = ((at.x - grid.x0) / grid.width() * columns as f64, (at.y - grid.y0) / grid.height() * rows as f64);
        for (way, (along, count, across, depth)) in
            [(x, columns, y, rows), (y, rows, x, columns)].into_iter().enumerate()
        {
            let is_in_line = (0.0..count as f64).contains(&along) && (along.fract() - 0.5).abs() < 0.3;
            let end = [-across, across - depth as f64].iter().position(|gap| (0.0..1.1).contains(gap));
            // A title is flush with the grid or stands over its middle, and is not set squarely on one line of cells.
            let is_inset = word.bounds.x0 > grid.x0 + 0.2 * reach && word.bounds.x1 < grid.x1 - 0.2 * reach;
            let is_no_title = if way == 0 { is_inset && (along - count as f64 / 2.0).abs() > 0.3 } else { along > 1.0 };
            let is_square_on = is_in_line && (along.fract() - 0.5).abs() < 0.08 && !word.text.contains(UNKNOWN);
            has_sure_clue |= end.is_some() && is_square_on && is_no_title;
            end.filter(|_| is_in_line && (!word.text.contains(UNKNOWN) || is_alone(word)))
                .into_iter()
                .for_each(|end| sides[2 * way + end].push((along as usize, &word.text)));
        }
    }
    // Rows and columns may be numbered, and one number on a side may be the puzzle's or the page's.
    let is_numbering = |side: &[(usize, &str)]| {
        side.len() >= rows.min(columns) && side.iter().all(|(at, text)| text.parse() == Ok(at + 1))
    };
    let counts = sides.map(|side| if is_numbering(&side) { 0 } else { side.iter().map(|(at, _)| at).unique().count() });
    counts.iter().any(|&count| count >= if has_sure_clue { 1 } else { 2 })
        || counts[2] + counts[3] > 0 && counts.iter().sum::<usize>() >= 2
}
