//! Reads one lattice as a board. Every mark in it is a digit, a border, a cage or a ground, or else it is unread.

use super::{
    cages,
    digits::{Speller, Word, Writing},
    grounds::Grounds,
    houses::{self, Regions},
    lattice::{Lattice, Place},
    shapes::Shapes,
    unread::{Unread, cell, named},
};
use crate::pdf::{
    ink::{Form, Mark, Sheet, overlaps},
    limits::{Budget, Refusal},
};
use crate::puzzle::{Cage, Cell, Geometry, NamedRule};
use itertools::Itertools;
use kurbo::Rect;
use std::collections::{HashMap, HashSet};

/// A grid that is drawn with lines, or typed.
pub(crate) struct Drawn {
    pub geometry: Geometry,
    /// What stands in each cell, in row order.
    pub symbols: Vec<String>,
    /// The rows and columns of a box, or else each cell's region, if the lines show either.
    pub boxes: Option<(usize, usize)>,
    pub regions: Option<Vec<usize>>,
    pub cages: Vec<Cage>,
    /// The ink that is not explained, in words.
    pub unread: Vec<String>,
    /// The rules whose usual sign is drawn, as shaded diagonals are.
    pub signs_of: Vec<NamedRule>,
    /// Whether digits were told by their shapes, and the cells in which that failed.
    pub is_by_shape: bool,
    pub doubtful: Vec<Cell>,
    pub(in crate::pdf) lies_on_picture: bool,
}

impl Drawn {
    /// A grid in which nothing else is drawn.
    pub(super) fn of_symbols(geometry: Geometry, symbols: Vec<String>) -> Self {
        Self {
            geometry,
            symbols,
            boxes: None,
            regions: None,
            cages: Vec::new(),
            unread: Vec::new(),
            signs_of: Vec::new(),
            is_by_shape: false,
            doubtful: Vec::new(),
            lies_on_picture: false,
        }
    }
}

/// The marks within a lattice, sorted by what they may be.
#[derive(Default)]
struct Contents<'s> {
    outlines: Vec<&'s Mark>,
    /// Lines, dashes and dots, which may be of cages.
    strays: Vec<Rect>,
    grounds: Grounds,
}

impl<'s> Contents<'s> {
    fn new(sheet: &'s Sheet, lattice: &Lattice, budget: &mut Budget) -> Result<Self, Refusal> {
        let (frame, pitch) = (lattice.frame(), lattice.pitch());
        let mut contents = Self { strays: lattice.strays.iter().map(|line| line.bounds).collect(), ..Self::default() };
        budget.glance(sheet.marks.len())?;
        for mark in sheet.marks.iter().filter(|mark| overlaps(mark.bounds, frame)) {
            let (size, cell) = (mark.bounds.size(), lattice.cell((0, 0)));
            let fits_a_cell = size.width < 1.1 * cell.width() && size.height < 1.1 * cell.height();
            match &mark.form {
                Form::Outline(glyph) if glyph.is_text && fits_a_cell => contents.outlines.push(mark),
                Form::Outline(_) if size.max_side() < 0.11 * pitch => contents.strays.push(mark.bounds),
                Form::Outline(_) if fits_a_cell && size.width < 0.8 * cell.width() => contents.outlines.push(mark),
                // The rounded corner of a cage.
                Form::Curve { is_dashed: true, .. } if size.max_side() < 0.22 * pitch => {}
                _ => {
                    let corners = mark.outline().map_or(1, |outline| outline.face.path.elements().len());
                    budget.glance(16 + lattice.cells_under(mark.bounds, 0.0).count() * 5 * corners)?;
                    contents.grounds.add(lattice, mark);
                }
            }
        }
        Ok(contents)
    }
}

pub(in crate::pdf) fn read(
    sheet: &Sheet,
    lattice: &Lattice,
    shapes: &mut Shapes,
    budget: &mut Budget,
) -> Result<Drawn, Refusal> {
    let margin = 0.15 * lattice.pitch();
    if !sheet.paper.inflate(margin, margin).contains_rect(lattice.frame()) {
        return Err("the grid runs off its page".into());
    } else if lattice.runs_on() {
        return Err("the grid's lines run on past its last cells, so it seems cut off".into());
    }
    budget.spend(lattice.rows() * lattice.columns() * 2)?;
    let (Contents { outlines, mut strays, grounds }, mut unread) =
        (Contents::new(sheet, lattice, budget)?, Unread::default());
    let regions = regions(lattice, &grounds, &mut unread);
    let geometry = houses::geometry(lattice, regions.as_ref())?;
    let Writing { digits, small_print } = Writing::new(lattice, &outlines, strays.len() >= 4, &mut unread);
    let obscured =
        Vec::from_iter(digits.iter().chain(&small_print).filter(|word| word.marks.iter().any(|it| it.is_obscured)));
    if !obscured.is_empty() {
        let cells = named(obscured.iter().map(|word| word.place));
        return Err(format!("what stands in {cells} is partly covered, cut off, very faint or missing from its font"));
    }
    let mut speller = Speller::new(&digits, shapes, budget)?;
    let (mut symbols, mut doubtful, mut sums) = (HashMap::new(), Vec::new(), Vec::new());
    for word in &digits {
        match speller.spell(word)? {
            Some(symbol) => _ = symbols.insert(word.place, symbol),
            None => doubtful.push(word.place),
        }
    }
    for word in &small_print {
        let is_number = |text: &String| text.bytes().all(|byte| byte.is_ascii_digit());
        match speller.spell(word)?.filter(is_number).and_then(|text| text.parse::<u32>().ok()) {
            Some(sum) => sums.push((word.place, sum)),
            None => unread.add("small print or a mark", [word.place]),
        }
    }
    let is_by_shape = speller.has_used_shapes;
    if !is_by_shape {
        // Among digits that are text, a shape that is none is a mark.
        unread
            .add("a mark", doubtful.extract_if(.., |place| digits.iter().any(|it| it.place == *place && !is_text(it))));
    }
    // An outlined digit may be stroked as well as filled, and a sum may have a backing.
    let traced = Vec::from_iter(digits.iter().filter(|word| !is_text(word) && symbols.contains_key(&word.place)));
    let is_traced =
        |ink: Rect| traced.iter().any(|word| word.bounds.inflate(margin / 3.0, margin / 3.0).contains_rect(ink));
    let backs = |ink: Rect, word: &Word| ink.contains(word.bounds.center()) && ink.height() < 0.4 * lattice.pitch();
    budget.glance((strays.len() + sheet.marks.len() / 8) * traced.len())?;
    strays.retain(|&ink| !is_traced(ink));
    grounds.check_marks(|_, ink| is_traced(ink) || small_print.iter().any(|word| backs(ink, word)), &mut unread);
    budget.spend(strays.len())?;
    let cages = cages::read(lattice, &strays, &mut sums, &mut unread);
    unread.add("small digits", sums.iter().map(|&(place, _)| place));
    check_styles(lattice, &digits, &mut unread);
    unread
        .add("a mark on a line", lattice.cells().filter(|&place| lattice.sides(place).iter().any(|edge| edge.bulges)));
    let givens: HashSet<Place> = digits.iter().map(|word| word.place).collect();
    let whole = vec![lattice.cells().collect()];
    let shaded = grounds.check_shading(lattice, regions.as_ref().unwrap_or(&whole), &givens, &mut unread);
    let signs_of = shaded.into_iter().chain(grounds.check_diagonals(lattice, &mut unread)).collect();
    if symbols.is_empty() && cages.is_empty() {
        let is_bare = outlines.is_empty() && strays.is_empty();
        return Err(if is_bare { "the grid is empty" } else { "the grid holds no digit that can be read" }.into());
    }
    let boxes = regions.as_ref().and_then(houses::box_shape);
    let labels = |regions: Regions| {
        (0..).zip(regions).flat_map(|(label, cells)| cells.into_iter().map(move |place| (place, label))).sorted()
    };
    Ok(Drawn {
        geometry,
        symbols: lattice.cells().map(|place| symbols.remove(&place).unwrap_or_default()).collect(),
        regions: regions.filter(|_| boxes.is_none()).map(|regions| labels(regions).map(|(_, label)| label).collect()),
        boxes,
        cages,
        unread: unread.in_words(),
        signs_of,
        is_by_shape: is_by_shape || !doubtful.is_empty(),
        doubtful: doubtful.into_iter().map(cell).collect(),
        lies_on_picture: grounds.lies_on_picture(),
    })
}

fn is_text(word: &Word) -> bool {
    word.marks.iter().all(|mark| mark.is_text())
}

/// The regions that thick lines mark out, or where all lines are alike, the cells' colours.
fn regions(lattice: &Lattice, grounds: &Grounds, unread: &mut Unread) -> Option<Regions> {
    let thresholds = houses::thresholds(lattice);
    let Some(&clearest) = thresholds.first() else {
        return houses::between(lattice, |one, _, other| grounds.differ(one, other));
    };
    let is_thick = |place: Place, side: usize, threshold: f64| lattice.sides(place)[side].weight > threshold;
    let regions = thresholds
        .iter()
        .find_map(|&threshold| houses::between(lattice, |place, side, _| is_thick(place, side, threshold)));
    if regions.is_none() {
        let has_border = |&place: &Place| {
            [1, 3].into_iter().any(|side| lattice.neighbours(place)[side].is_some() && is_thick(place, side, clearest))
        };
        unread.add("thick lines that mark out neither boxes nor regions", lattice.cells().filter(has_border));
    }
    regions
}

/// A second colour among the digits of a puzzle is that of a player, or of a rule.
fn check_styles(lattice: &Lattice, digits: &[Word], unread: &mut Unread) {
    const ALIKE: u8 = 60;
    let colour = |word: &Word| word.marks[0].colour;
    let Some(darkest) = digits.iter().map(colour).min_by_key(|colour| colour.lightness()) else { return };
    let others = digits.iter().filter(|word| colour(word) != darkest && colour(word).contrast(darkest) > ALIKE);
    unread.add(
        "digits in a second colour",
        others.map(|word| word.place).filter(|_| digits.len() < lattice.cells().count()),
    );
}
