//! One page: its grids in reading order, each with its captions.

use super::{
    captions::{self, Captions},
    figure::{Content, Figure, Page, in_reading_order},
    grid::{self, Drawn, Lattice, Shapes, Typed},
    ink::{Mark, Sheet, Turn, overlaps},
    limits::{Budget, Refusal},
    loose,
    pictures::{Barren, Pictures, Redraw},
    text,
};
use itertools::Itertools;
use kurbo::Rect;

/// What earlier pages have taught.
#[derive(Default)]
pub(super) struct Known {
    shapes: Shapes,
    barren: Barren,
}

pub(super) fn read(sheet: &Sheet, redraw: Redraw, known: &mut Known, budget: &mut Budget) -> Result<Page, Refusal> {
    let mut view = |turn: Turn, is_main: bool| {
        let turned = (turn != Turn::UPRIGHT).then(|| sheet.turned(turn.undoing()));
        View { sheet: turned.as_ref().unwrap_or(sheet), turn, is_main }.read(redraw, known, budget)
    };
    // Answers may be printed upside down, and a whole page sideways.
    let counts = sheet.marks.iter().filter_map(Mark::turn).counts();
    let mut turns = counts.iter().sorted_by_key(|&(turn, count)| (usize::MAX - count, turn)).map(|(&turn, _)| turn);
    let mut page = view(turns.next().unwrap_or(Turn::UPRIGHT), true)?;
    for turn in turns {
        let Page { figures, prose } = view(turn, false)?;
        page.figures.extend(figures);
        page.prose.extend(prose);
    }
    // Where all is outlines, only the shapes of the digits tell which way is up.
    let is_doubted = |figure: &Figure| matches!(&figure.content, Content::Drawn(drawn) if !drawn.doubtful.is_empty());
    let is_read = |figure: &Figure| matches!(&figure.content, Content::Drawn(drawn) if drawn.doubtful.is_empty() && drawn.unread.is_empty());
    let may_be_turned = page.figures.iter().any(|it| is_doubted(it) || matches!(it.content, Content::Refused(_)));
    if counts.is_empty() && may_be_turned && !page.figures.iter().any(is_read) && !sheet.lines.is_empty() {
        for turn in Turn::OTHERS {
            let turned = view(turn, true)?;
            if turned.figures.iter().any(is_read) && !turned.figures.iter().any(is_doubted) {
                return Ok(turned);
            }
        }
    }
    Ok(page)
}

/// The page turned so that some of its text is upright.
struct View<'s> {
    sheet: &'s Sheet,
    turn: Turn,
    /// Whether that is most of the text, so that what has no text of its own is read this way up.
    is_main: bool,
}

impl View<'_> {
    fn read(&self, redraw: Redraw, known: &mut Known, budget: &mut Budget) -> Result<Page, Refusal> {
        let sheet = self.sheet;
        let mut lattices = grid::lattices(sheet, budget)?;
        lattices.retain(|lattice| overlaps(lattice.frame(), sheet.paper));
        budget.glance(lattices.len().saturating_mul(3 * sheet.marks.len()))?;
        let is_outside = |mark: &&Mark| {
            lattices
                .iter()
                .all(|it| !it.frame().contains(mark.bounds.center()) || it.locate(mark.bounds.center()).is_none())
        };
        let mut outside =
            Vec::from_iter(sheet.marks.iter().filter(is_outside).filter(|mark| overlaps(mark.bounds, sheet.paper)));
        budget.glance(lattices.len().saturating_mul(64 * outside.len()))?;
        let typed = grid::typed_grids(&outside, &sheet.lines, budget)?;
        outside.retain(|mark| !typed.iter().any(|grid| grid.holds(mark)));
        let frames = Vec::from_iter(lattices.iter().map(Lattice::frame).chain(typed.iter().map(Typed::frame)));
        let phrases = text::cut_between(text::phrases(outside.iter().copied()), &frames);
        let figure = |frame: Rect, mut drawn: Result<Drawn, Refusal>, shape: Option<(usize, usize)>| {
            if let Ok(drawn) = &mut drawn
                && shape.is_some_and(|shape| captions::has_outside_clues(&phrases, frame, shape))
            {
                drawn.unread.push("numbers or signs around the grid".into());
            }
            Figure::new(frame, drawn.map_or_else(Content::Refused, Content::Drawn))
        };
        let mut figures = Vec::new();
        for lattice in lattices.iter().filter(|it| self.is_upright(it) && !grid::is_stationery(sheet, it)) {
            let drawn = grid::read(sheet, lattice, &mut known.shapes, budget);
            figures.push(figure(lattice.frame(), drawn, Some((lattice.rows(), lattice.columns()))));
        }
        for grid in &typed {
            figures.push(figure(
                grid.frame(),
                grid.read(&mut known.shapes, budget),
                (!grid.is_one_line()).then_some((9, 9)),
            ));
        }
        let mut pictures = Pictures::new(sheet, self.turn, redraw, &mut known.barren, budget);
        pictures.check_grounds(&mut figures)?;
        if self.is_main {
            pictures.add_scans(&mut figures)?;
        }
        let writing = || outside.iter().copied().filter(|mark| mark.is_text());
        let tilted = loose::tilted_digits(writing().filter(|_| self.is_main));
        if let Some(digits) = tilted.or_else(|| loose::loose_digits(&text::phrases(writing()))) {
            pictures.add_unruled(digits, &mut figures)?;
        }
        let mut figures = in_reading_order(figures);
        let mut grids =
            Vec::from_iter(figures.iter_mut().filter(|figure| !matches!(figure.content, Content::Illustration)));
        if grids.is_empty() {
            return Ok(Page {
                figures,
                prose: text::paragraphs(phrases.iter()).into_iter().map(|(_, text)| text).collect(),
            });
        }
        budget.glance(phrases.len().saturating_mul(grids.len()).saturating_mul(grids.len() + 16))?;
        let all = captions::of(&phrases, &Vec::from_iter(grids.iter().map(|figure| figure.bounds)));
        for (figure, Captions { title, texts }) in grids.iter_mut().zip(all) {
            budget.glance(texts.iter().map(String::len).sum())?;
            (figure.title, figure.texts) = (title, texts);
        }
        Ok(Page { figures, prose: Vec::new() })
    }

    fn is_upright(&self, lattice: &Lattice) -> bool {
        let frame = lattice.frame();
        let turns =
            self.sheet.marks.iter().filter(|mark| frame.contains(mark.bounds.center())).filter_map(Mark::turn).counts();
        // A tie goes to the upright text, so that such a grid is reported in each view and never in none.
        turns.values().max().map_or(self.is_main, |most| turns.get(&Turn::UPRIGHT) == Some(most))
    }
}
