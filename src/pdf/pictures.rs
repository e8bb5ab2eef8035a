//! The pictures and scans on a page, with whatever is drawn over them.

use super::{
    figure::{Content, Figure},
    ink::{Canvas, Colour, Form, Mark, Sheet, Turn, overlaps},
    limits::{Budget, MAX_PIXELS, Refusal},
};
use crate::picture::{self, Reading};
use image::{DynamicImage, GrayImage};
use kurbo::Rect;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A picture with a shorter side, in points, is too small to hold a grid.
const SMALLEST: f64 = 72.0;
/// The longest side of what is read, in pixels.
const LONGEST: f64 = 4_000.0;
/// Pixels to the point, where no picture has a resolution of its own.
const USUAL_SCALE: f64 = 3.0;
const STEPS_A_LOOK: usize = 60_000;

/// Draws the page once more, with its pictures decoded.
pub(super) type Redraw<'r> = &'r mut dyn FnMut(&mut Budget) -> Result<Sheet, Refusal>;

/// The pictures that were looked at and held nothing. A logo or a border may be on every page.
#[derive(Default)]
pub(super) struct Barren {
    gridless: HashSet<u64>,
    plain: HashSet<u64>,
}

pub(super) struct Pictures<'p> {
    sheet: &'p Sheet,
    turn: Turn,
    redraw: &'p mut dyn FnMut(&mut Budget) -> Result<Sheet, Refusal>,
    decoded: Option<Sheet>,
    barren: &'p mut Barren,
    budget: &'p mut Budget,
}

/// Which marks are painted.
#[derive(Clone, Copy, PartialEq)]
enum Layers {
    Pictures,
    /// A correction may be pasted over a scan.
    FromThePicturesUp,
    All,
}

struct Scan {
    grids: Vec<Figure>,
    /// Whether it is dark ink on light paper, and so no illustration.
    is_paper: bool,
}

impl<'p> Pictures<'p> {
    pub fn new(
        sheet: &'p Sheet,
        turn: Turn,
        redraw: Redraw<'p>,
        barren: &'p mut Barren,
        budget: &'p mut Budget,
    ) -> Self {
        Self { sheet, turn, redraw, decoded: None, barren, budget }
    }

    /// A picture behind a drawn grid is unread, unless it is no more than a tint.
    pub fn check_grounds(&mut self, figures: &mut [Figure]) -> Result<(), Refusal> {
        const SIDE: f64 = 600.0;
        const STEEPEST: u8 = 20;
        for Figure { content, bounds, .. } in figures {
            let Content::Drawn(drawn) = content else { continue };
            if !drawn.lies_on_picture || self.barren.plain.contains(&self.key(*bounds)) {
                continue;
            }
            let Canvas { tones, width, height, .. } =
                self.paint(*bounds, SIDE / bounds.size().max_side(), Layers::Pictures)?;
            let edges = |step| {
                tones
                    .iter()
                    .zip(tones.iter().skip(step))
                    .filter(|(one, other)| one.abs_diff(**other) > STEEPEST)
                    .count()
            };
            // The end of one row is beside the start of the next.
            if edges(3) <= 3 * height && edges(3 * width) == 0 {
                self.barren.plain.insert(self.key(*bounds));
            } else {
                drawn.unread.push("a picture behind the grid".into());
            }
        }
        Ok(())
    }

    /// Adds what each picture shows.
    pub fn add_scans(&mut self, figures: &mut Vec<Figure>) -> Result<(), Refusal> {
        for area in self.areas()? {
            let is_drawn_on = |area: Rect, figure: &Figure| {
                matches!(figure.content, Content::Drawn(_)) && area.contains(figure.bounds.center())
            };
            let is_ground = figures.iter().any(|figure| is_drawn_on(area, figure));
            let is_page = area.area() > 0.6 * self.sheet.paper.area() && !is_ground;
            let key = self.key(area);
            // A grid that fills its picture has the paper around it.
            let margined = area.inflate(0.03 * area.width(), 0.03 * area.height());
            let scan = match self.barren.gridless.contains(&key) {
                true => Ok(Scan { grids: Vec::new(), is_paper: false }),
                false => self.scan(margined, if is_ground { Layers::Pictures } else { Layers::FromThePicturesUp }),
            };
            let content = match scan {
                Err(why) => Content::Refused(why),
                Ok(Scan { mut grids, .. }) if !grids.is_empty() => {
                    grids.retain(|grid| !figures.iter().any(|figure| is_drawn_on(grid.bounds, figure)));
                    // Lines that are drawn over a picture of the digits have been taken for an empty grid.
                    figures.retain(|figure| grids.iter().all(|grid| !grid.bounds.contains(figure.bounds.center())));
                    figures.extend(grids);
                    continue;
                }
                Ok(scan) if is_page && scan.is_paper => {
                    Content::Refused("the page is a scan or a picture, in which no grid was found".into())
                }
                Ok(_) => {
                    self.barren.gridless.insert(key);
                    Content::Illustration
                }
            };
            figures.push(Figure::new(area, content));
        }
        Ok(())
    }

    /// Adds the grids of digits around which no lines were found, such as one of tiles, by looking at them.
    pub fn add_unruled(&mut self, digits: Rect, figures: &mut Vec<Figure>) -> Result<(), Refusal> {
        let is_known = |area: Rect| {
            figures.iter().any(|it| !matches!(it.content, Content::Illustration) && it.bounds.contains(area.center()))
        };
        if is_known(digits) {
            return Ok(());
        }
        let margin = 0.3 * digits.size().max_side();
        let mut grids = self.scan(digits.inflate(margin, margin).intersect(self.sheet.paper), Layers::All)?.grids;
        grids.retain(|grid| overlaps(grid.bounds, digits) && !is_known(grid.bounds));
        if !grids
            .iter()
            .map(|grid| grid.bounds)
            .reduce(|all, one| all.union(one))
            .is_some_and(|all| all.contains_rect(digits))
        {
            let why = "digits stand as in a Sudoku, but no whole grid of lines is drawn around them";
            grids.push(Figure::new(digits, Content::Refused(why.into())));
        }
        figures.extend(grids);
        Ok(())
    }

    /// The places of the pictures that are large enough. A scan may come in strips or tiles.
    fn areas(&mut self) -> Result<Vec<Rect>, Refusal> {
        let mut areas: Vec<Rect> = Vec::new();
        for mark in self.sheet.marks.iter().filter(|mark| mark.is_picture()) {
            self.budget.glance(areas.len())?;
            let touching = areas.extract_if(.., |area| overlaps(area.inflate(0.5, 0.5), mark.bounds));
            let joined = touching.fold(mark.bounds, |all, area| all.union(area));
            areas.push(joined);
        }
        let on_paper = areas.into_iter().map(|area| area.intersect(self.sheet.paper));
        Ok(on_paper.filter(|area| area.size().min_side() >= SMALLEST).collect())
    }

    /// What tells the pictures in an area from those in any other.
    fn key(&self, area: Rect) -> u64 {
        let mut hasher = DefaultHasher::new();
        for mark in self.sheet.marks.iter().filter(|mark| overlaps(mark.bounds, area)) {
            if let Form::Picture { key, .. } = mark.form {
                let Rect { x0, y0, x1, y1 } = mark.bounds - area.origin().to_vec2();
                (key, self.turn, [x0, y0, x1, y1, area.width(), area.height()].map(|length| length as i64))
                    .hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn decode(&mut self) -> Result<(), Refusal> {
        if self.decoded.is_none() {
            self.decoded = Some((self.redraw)(self.budget)?.turned(self.turn.undoing()));
        }
        Ok(())
    }

    /// `scale` is in pixels to the point.
    fn paint(&mut self, area: Rect, scale: f64, layers: Layers) -> Result<Canvas, Refusal> {
        self.decode()?;
        let sheet = self.decoded.as_ref().unwrap_or(self.sheet);
        let lines = Vec::from_iter(sheet.lines.iter().map(|line| {
            let (form, colour) = (
                Form::Bar { is_dashed: line.is_dashed },
                Colour { rgb: Some([255 - line.contrast; 3]), ..Colour::PAPER },
            );
            Mark { form, bounds: line.bounds, colour, is_solid: true, is_obscured: false }
        }));
        let marks = sheet.marks.iter().chain(&lines).filter(|mark| overlaps(mark.bounds, area));
        let marks = marks.skip_while(|mark| layers != Layers::All && !mark.is_picture());
        let mut canvas = Canvas::new(area, scale);
        self.budget.spend(canvas.tones.len() / 64 + sheet.marks.len() / 8)?;
        for mark in marks.filter(|mark| layers != Layers::Pictures || mark.is_picture()) {
            if matches!(mark.form, Form::Picture { pixels: None, .. }) {
                let limit = MAX_PIXELS / 1_000_000;
                return Err(format!(
                    "a picture is damaged, or the page's pictures are over the limit of {limit} megapixels"
                ));
            }
            self.budget.spend(1 + canvas.cost(mark) / 64)?;
            canvas.draw(mark, mark.colour.lightness());
        }
        Ok(canvas)
    }

    fn scan(&mut self, area: Rect, layers: Layers) -> Result<Scan, Refusal> {
        self.decode()?;
        let resolution = |mark: &Mark| match &mark.form {
            Form::Picture { pixels: Some(pixels), .. } if overlaps(mark.bounds, area) => {
                Some(1.0 / pixels.transform.determinant().abs().sqrt())
            }
            _ => None,
        };
        let finest = self.decoded.iter().flat_map(|sheet| &sheet.marks).filter_map(resolution).reduce(f64::max);
        let scale =
            finest.filter(|_| layers != Layers::All).unwrap_or(USUAL_SCALE).min(LONGEST / area.size().max_side());
        let Canvas { width, height, tones, .. } = self.paint(area, scale, layers)?;
        self.budget.spend(STEPS_A_LOOK)?;
        let is_paper = tones.iter().filter(|&&tone| tone > 190).count() * 4 > tones.len() * 3;
        let grey = GrayImage::from_raw(width as u32, height as u32, tones).unwrap_or_default();
        let placed = |reading: Reading| {
            let [left, top, right, bottom] = reading.bounds.map(|pixels| f64::from(pixels) / scale);
            Figure::new(Rect::new(left, top, right, bottom) + area.origin().to_vec2(), Content::Scanned(reading))
        };
        let readings = picture::read(&DynamicImage::from(grey).into_rgb8());
        Ok(Scan { grids: readings.into_iter().filter(|reading| !is_ornament(reading)).map(placed).collect(), is_paper })
    }
}

/// A logo is too coarse to be a puzzle, and a grid on a cover lies in steep perspective. Neither can be read for sure.
fn is_ornament(reading: &Reading) -> bool {
    const COARSEST: f32 = 150.0;
    let [left, top, right, bottom] = reading.bounds;
    let (shorter, longer) = ((right - left).min(bottom - top), (right - left).max(bottom - top));
    reading.grid.as_ref().is_ok_and(|seen| seen.doubt.is_some()) && (longer < COARSEST || longer > 1.5 * shorter)
}
