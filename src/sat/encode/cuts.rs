//! Clauses against a model in which an area or a region falls apart.

use super::encoder::Bit;
use itertools::Itertools;
use varisat::Lit;

/// Cells that must be joined by sides. They are numbered within their group.
pub(in crate::sat) enum Joined {
    /// Those that are inside form one area.
    Area { neighbours: Vec<Vec<usize>>, inside: Vec<Bit> },
    /// Each cell lies in an area of `size` cells, which are those that it is together with.
    Regions { neighbours: Vec<Vec<usize>>, together: Vec<Vec<Bit>>, size: usize },
}

impl Joined {
    /// Clauses that every solution satisfies and the model does not. There are none just if the model is joined up.
    pub fn cuts(&self, model: &[Lit]) -> Vec<Vec<Lit>> {
        let is_true = |bit: Bit| match bit {
            Bit::Known(truth) => truth,
            Bit::Open(literal) => {
                let at = model.binary_search_by_key(&literal.var(), |value| value.var());
                at.is_ok_and(|at| model[at].is_positive()) == literal.is_positive()
            }
        };
        let cuts = match self {
            Self::Area { neighbours, inside } => cut_area(neighbours, inside, &is_true),
            Self::Regions { neighbours, together, size } => cut_regions(neighbours, together, *size, &is_true),
        };
        // Each bit of a cut is false in the model, so those that are known are of no use.
        let open = |bit: Bit| if let Bit::Open(literal) = bit { Some(literal) } else { None };
        cuts.into_iter().map(|cut| cut.into_iter().filter_map(open).collect()).collect()
    }
}

/// If a cell of one piece and a cell of another are inside, so is a cell of the wall between them.
fn cut_area(neighbours: &[Vec<usize>], inside: &[Bit], is_true: &dyn Fn(Bit) -> bool) -> Vec<Vec<Bit>> {
    let pieces = pieces(neighbours, &|from, to| is_true(inside[from]) && is_true(inside[to]));
    let pieces = pieces.into_iter().filter(|piece| is_true(inside[piece[0]])).collect_vec();
    let surest = |piece: &[usize]| *piece.iter().find(|&&cell| inside[cell] == Bit::Known(true)).unwrap_or(&piece[0]);
    let weight = |piece: &&Vec<usize>| (inside[surest(piece)] == Bit::Known(true), piece.len());
    let mut cuts = Vec::new();
    for piece in &pieces {
        let Some(other) = pieces.iter().filter(|other| other[0] != piece[0]).max_by_key(weight) else { break };
        let (around, far) = (border(neighbours, piece), surest(other));
        let beyond = flood(neighbours, far, &|_, to| around.binary_search(&to).is_err());
        let wall = border(neighbours, &beyond).into_iter().map(|cell| inside[cell]);
        cuts.push(wall.chain([!inside[surest(piece)], !inside[far]]).collect());
    }
    cuts
}

/// A piece that is too small for a region shares each cell's region with some cell around it.
fn cut_regions(
    neighbours: &[Vec<usize>],
    together: &[Vec<Bit>],
    size: usize,
    is_true: &dyn Fn(Bit) -> bool,
) -> Vec<Vec<Bit>> {
    let mut cuts = Vec::new();
    for piece in pieces(neighbours, &|from, to| is_true(together[from][to])) {
        if piece.len() < size {
            let around = border(neighbours, &piece);
            cuts.extend(piece.iter().map(|&cell| around.iter().map(|&other| together[cell][other]).collect()));
        }
    }
    cuts
}

/// All the cells, parted so that each piece is joined by links.
fn pieces(neighbours: &[Vec<usize>], is_linked: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let (mut pieces, mut is_placed) = (Vec::new(), vec![false; neighbours.len()]);
    for start in 0..neighbours.len() {
        if !is_placed[start] {
            let piece = flood(neighbours, start, is_linked);
            piece.iter().for_each(|&cell| is_placed[cell] = true);
            pieces.push(piece);
        }
    }
    pieces
}

fn flood(neighbours: &[Vec<usize>], start: usize, is_linked: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut reached, mut is_reached, mut done) = (vec![start], vec![false; neighbours.len()], 0);
    is_reached[start] = true;
    while let Some(&cell) = reached.get(done) {
        for &next in &neighbours[cell] {
            if !is_reached[next] && is_linked(cell, next) {
                is_reached[next] = true;
                reached.push(next);
            }
        }
        done += 1;
    }
    reached
}

/// The other cells that share a side with the piece, in ascending order.
fn border(neighbours: &[Vec<usize>], piece: &[usize]) -> Vec<usize> {
    let mut is_border = vec![false; neighbours.len()];
    piece.iter().flat_map(|&cell| &neighbours[cell]).for_each(|&cell| is_border[cell] = true);
    piece.iter().for_each(|&cell| is_border[cell] = false);
    is_border.into_iter().positions(|is_border| is_border).collect()
}
