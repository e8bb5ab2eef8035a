//! A booklet's sheets as PDF, with the fonts embedded and in one ink.

mod canvas;
mod error;
mod fonts;

pub use error::PrintError;

use super::contents::Booklet;
use super::layout::MM;
use super::sheet::{Board, Item, Sheet};
use crate::draw::drawing::Drawing;
use crate::draw::medium::{LEAST_TYPE, Medium};
use crate::draw::shapes::SIDE;
use canvas::Canvas;
use fonts::Fonts;
use krilla::geom::Rect;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::{Document, SerializeSettings};

const A4: (f32, f32) = (210.0 * MM, 297.0 * MM);

impl Booklet {
    /// The whole book as a PDF. With no trim size its pages are A4, and what is on them fits US Letter too.
    ///
    /// It fails on a title or a grade that its font cannot set. Unless the count for a page was chosen, it also fails on
    /// a puzzle that needs type under 7 points even on a page of its own.
    pub fn pdf(&self) -> Result<Vec<u8>, PrintError> {
        let fonts = Fonts::load().ok_or_else(|| PrintError::Failed("its fonts do not open".to_owned()))?;
        let used = self.paper.size();
        let (width, height) = if self.paper.trim.is_some() { used } else { A4 };
        let settings = PageSettings::from_wh(width, height).unwrap_or_default();
        let settings = settings.with_trim_box(Rect::from_xywh(0.0, 0.0, width, height));
        let mut document = Document::new_with(SerializeSettings { enable_tagging: false, ..Default::default() });
        let maker = concat!("ninefold ", env!("CARGO_PKG_VERSION")).to_owned();
        document.set_metadata(Metadata::new().title(self.title.clone()).creator(maker));
        for sheet in self.sheets() {
            let mut page = document.start_page_with(settings.clone());
            let mut canvas = Canvas::new(page.surface(), &fonts);
            canvas
                .within(((width - used.0) / 2.0, (height - used.1) / 2.0), 1.0, |canvas| self.print(&sheet, canvas))?;
        }
        document.finish().map_err(|error| PrintError::Failed(format!("{error:?}")))
    }

    fn print(&self, sheet: &Sheet, canvas: &mut Canvas) -> Result<(), PrintError> {
        for item in &sheet.items {
            match item {
                Item::Words(words) => canvas.words(words)?,
                &Item::Rule { left, y, width } => canvas.rule(left, y, width),
                Item::Board(board @ Board { entry, cell, .. }) => {
                    if self.per_page.is_none() && *cell < entry.least_cell {
                        let points = (LEAST_TYPE * cell / entry.least_cell * 10.0).floor() / 10.0;
                        return Err(PrintError::SmallType { puzzle: entry.number, points });
                    }
                    let (drawing, scale) = (Drawing::of(&board.picture(), Medium::Paper(*cell)), cell / SIDE as f32);
                    let margin = drawing.margin as f32 * scale;
                    canvas.within((board.left + margin, board.top + margin), scale, |canvas| {
                        canvas.shapes(&drawing.shapes)
                    })?;
                }
            }
        }
        Ok(())
    }
}
