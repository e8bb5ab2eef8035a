//! The crossings of a grid's lines.

use crate::picture::plane::{Point, median, quantile};
use itertools::iproduct;

/// Rows of crossings, at least two each way. Columns run clockwise of rows, as on a page.
#[derive(Clone)]
pub(in crate::picture) struct Lattice {
    pub(super) nodes: Vec<Vec<Point>>,
}

impl Lattice {
    pub fn rows(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn columns(&self) -> usize {
        self.nodes[0].len() - 1
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.rows(), self.columns())
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Point; 4] {
        let (rows, columns) = self.shape();
        [self.nodes[0][0], self.nodes[0][columns], self.nodes[rows][columns], self.nodes[rows][0]]
    }

    pub fn centre(&self) -> Point {
        self.at(self.rows() as f32 / 2.0, self.columns() as f32 / 2.0)
    }

    /// The mean side of a cell, in pixels.
    pub fn pitch(&self) -> f32 {
        let [a, b, c, d] = self.corners();
        ((c - a).cross(d - b).abs() / (2 * self.rows() * self.columns()) as f32).sqrt()
    }

    pub fn contains(&self, point: Point) -> bool {
        let corners = self.corners();
        (0..4).all(|side| (corners[(side + 1) % 4] - corners[side]).cross(point - corners[side]) >= 0.0)
    }

    /// The point that many cells down and across, which may lie outside.
    pub fn at(&self, down: f32, across: f32) -> Point {
        let (row, column) = ((down as usize).min(self.rows() - 1), (across as usize).min(self.columns() - 1));
        let along = |line: &[Point]| line[column].towards(line[column + 1], across - column as f32);
        along(&self.nodes[row]).towards(along(&self.nodes[row + 1]), down - row as f32)
    }

    /// The same crossings, numbered as if the picture had made a quarter turn clockwise.
    pub fn turned(&self) -> Self {
        let column = |column: usize| self.nodes.iter().rev().map(|line| line[column]).collect();
        Self { nodes: (0..=self.columns()).map(column).collect() }
    }

    /// The turn whose rows run most nearly from left to right.
    pub(super) fn upright(mut self) -> Self {
        for _ in 0..3 {
            let [a, b, c, d] = self.corners();
            let along = (b - a) + (c - d);
            if along.x >= along.y.abs() {
                break;
            }
            self = self.turned();
        }
        self
    }

    /// The places of the upright lines and of the level ones, if they are that, as in a screenshot.
    pub fn straight_lines(&self) -> Option<[Vec<f32>; 2]> {
        let lefts = Vec::from_iter((0..=self.columns()).map(|at| median(self.nodes.iter().map(|line| line[at].x))));
        let tops = Vec::from_iter(self.nodes.iter().map(|line| median(line.iter().map(|node| node.y))));
        let places = iproduct!(0..tops.len(), 0..lefts.len());
        let strays =
            places.map(|(row, column)| (self.nodes[row][column] - Point::new(lefts[column], tops[row])).length());
        (quantile(strays, 0.7) < 0.02 * self.pitch()).then_some([lefts, tops])
    }

    /// With each cell cut into `parts` each way.
    pub(super) fn divided(&self, parts: usize) -> Self {
        let node = |row: usize, column: usize| self.at(row as f32 / parts as f32, column as f32 / parts as f32);
        let line = |row| (0..=parts * self.columns()).map(|column| node(row, column)).collect();
        Self { nodes: (0..=parts * self.rows()).map(line).collect() }
    }
}
