//! A board with every size known.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use num_bigint::BigInt;

use super::Square;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    /// The coordinates 0..n.
    Finite(u64),
    /// Every integer, negative ones too.
    Infinite,
}

impl Side {
    pub fn finite(self) -> Option<u64> {
        match self {
            Self::Finite(length) => Some(length),
            Self::Infinite => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    None,
    /// The left and right edges are joined.
    Cylinder,
    /// All opposite edges are joined.
    Torus,
}

impl Wrap {
    /// Whether the two ends of `axis` are joined. The columns of a line are its only axis.
    pub fn joins(self, axis: usize, dimension: usize) -> bool {
        self == Self::Torus || self == Self::Cylinder && axis == usize::from(dimension > 1)
    }
}

/// Axis 0 counts rows from the top, and axis 1 columns from the left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    sides: Vec<Side>,
    triangle: bool,
    wrap: Wrap,
    holes: BTreeSet<Square>,
    walls: bool,
}

impl Board {
    pub fn new(sides: Vec<Side>, triangle: bool, wrap: Wrap) -> Result<Self> {
        let board = Self { sides, triangle, wrap, holes: BTreeSet::new(), walls: false };
        if triangle && wrap != Wrap::None {
            return Err(Error::input("a triangle has no opposite edges for --wrap to join"));
        }
        if (0..board.dimension()).any(|axis| board.wraps(axis) && board.sides[axis] == Side::Infinite) {
            return Err(Error::input("an infinite side has no edges for --wrap to join"));
        }
        Ok(board)
    }

    /// A finite box without holes.
    pub fn of_sides(sides: &[u64], wrap: Wrap) -> Self {
        let sides = sides.iter().copied().map(Side::Finite).collect();
        Self { sides, triangle: false, wrap, holes: BTreeSet::new(), walls: false }
    }

    /// The board with more holes, each of which is one of its squares or holes.
    #[must_use]
    pub fn without(mut self, holes: impl IntoIterator<Item = Square>) -> Self {
        self.holes.extend(holes);
        self
    }

    /// The corner of the board that is at most `side` long on the first `axes` axes, and 1 on the others.
    #[must_use]
    pub fn cropped(&self, side: u64, axes: usize) -> Self {
        let crop = |(axis, &own): (usize, &Side)| Side::Finite(if axis < axes { side } else { 1 }).min(own);
        let corner = Self {
            sides: self.sides.iter().enumerate().map(crop).collect(),
            holes: BTreeSet::new(),
            ..*self
        };
        let holes = self.holes.iter().filter(|hole| corner.encloses(hole)).cloned().collect_vec();
        corner.without(holes)
    }

    #[must_use]
    pub fn with_walls(self, walls: bool) -> Self {
        Self { walls, ..self }
    }

    pub fn dimension(&self) -> usize {
        self.sides.len()
    }

    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// The sides, unless one is infinite.
    pub fn finite_sides(&self) -> Option<Vec<u64>> {
        self.sides.iter().map(|side| side.finite()).collect()
    }

    pub fn is_triangle(&self) -> bool {
        self.triangle
    }

    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    pub fn wraps(&self, axis: usize) -> bool {
        self.wrap.joins(axis, self.dimension())
    }

    pub fn holes(&self) -> &BTreeSet<Square> {
        &self.holes
    }

    /// Whether riders stop at holes.
    pub fn has_walls(&self) -> bool {
        self.walls
    }

    /// Whether every cell of the box is a square. The box may be wrapped or infinite.
    pub fn is_box(&self) -> bool {
        !self.triangle && self.holes.is_empty()
    }

    /// The number of squares, unless it is infinite.
    pub fn square_count(&self) -> Option<BigInt> {
        if self.sides.contains(&Side::Finite(0)) {
            return Some(BigInt::ZERO);
        }
        let sides = self.finite_sides()?;
        let cells = if self.triangle {
            BigInt::from(sides[0]) * (sides[0] + 1) / 2
        } else {
            sides
                .iter()
                .counts()
                .into_iter()
                .map(|(&side, axes)| BigInt::from(side).pow(axes as u32))
                .product::<BigInt>()
        };
        Some(cells - self.holes.len())
    }

    /// Whether `cell` is a square or a hole.
    pub fn encloses(&self, cell: &[i64]) -> bool {
        let within =
            |(&at, side): (&i64, &Side)| side.finite().is_none_or(|side| (0..side as i64).contains(&at));
        cell.iter().zip(&self.sides).all(within) && !(self.triangle && cell[1] > cell[0])
    }

    /// Whether `cell` is a square.
    pub fn contains(&self, cell: &[i64]) -> bool {
        self.encloses(cell) && !self.holes.contains(cell)
    }

    /// Where `vector` leads from `cell`: a square or a hole, or `None` past the edge.
    ///
    /// On an infinite axis the caller keeps the coordinates within an `i64`.
    pub fn step(&self, cell: &[i64], vector: &[i64]) -> Option<Square> {
        let along = |axis: usize| match self.sides[axis] {
            Side::Finite(side) if self.wraps(axis) => (cell[axis] + vector[axis]).rem_euclid(side as i64),
            _ => cell[axis] + vector[axis],
        };
        Some((0..self.dimension()).map(along).collect::<Square>()).filter(|to| self.encloses(to))
    }

    /// The squares in reading order, the last axis running fastest. An infinite board lists none.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let axes = self.sides.iter().map(|side| 0..side.finite().unwrap_or(0) as i64);
        axes.multi_cartesian_product().filter(|cell| self.contains(cell))
    }
}

impl fmt::Display for Board {
    /// The outline, as the command line takes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |side: &Side| side.finite().map_or("inf".into(), |side| side.to_string());
        match self.dimension() {
            _ if self.triangle => write!(f, "triangle:{}", name(&self.sides[0])),
            dimension @ (1 | 4..) if self.sides.iter().all_equal() => {
                write!(f, "{}^{dimension}", name(&self.sides[0]))
            }
            _ => write!(f, "{}", self.sides.iter().map(name).format("x")),
        }
    }
}
