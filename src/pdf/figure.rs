//! What is found on a page.

use super::{grid::Drawn, limits::Refusal};
use crate::picture::Reading;
use kurbo::Rect;

/// What stands on a page and is a grid, or may be one.
pub(crate) struct Figure {
    pub content: Content,
    pub title: Option<String>,
    /// Its other captions, and the writing that is of the whole page.
    pub texts: Vec<String>,
    pub(super) bounds: Rect,
}

pub(crate) enum Content {
    Drawn(Drawn),
    Scanned(Reading),
    /// Why it cannot be read.
    Refused(String),
    /// A picture in which no grid was found, and that does not look like a scan.
    Illustration,
}

#[derive(Default)]
pub(crate) struct Page {
    pub figures: Vec<Figure>,
    /// The paragraphs of a page that has no grid.
    pub prose: Vec<String>,
}

impl Figure {
    pub(super) fn new(bounds: Rect, content: Content) -> Self {
        Self { content, title: None, texts: Vec::new(), bounds }
    }
}

impl Page {
    pub(super) fn refused(why: Refusal) -> Self {
        Self { figures: vec![Figure::new(Rect::ZERO, Content::Refused(why))], prose: Vec::new() }
    }
}

/// Row by row, and from left to right in each.
pub(super) fn in_reading_order(mut figures: Vec<Figure>) -> Vec<Figure> {
    figures.sort_by(|one, other| one.bounds.y0.total_cmp(&other.bounds.y0));
    let mut start = 0;
    while let Some(first) = figures.get(start).map(|figure| figure.bounds) {
        let length = 1 + figures[start + 1..].iter().take_while(|figure| figure.bounds.y0 < first.center().y).count();
        figures[start..start + length].sort_by(|one, other| one.bounds.x0.total_cmp(&other.bounds.x0));
        start += length;
    }
    figures
}
