//! Every method against plain stepping and elimination in rationals, on seeded random problems.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::Zero;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::method::Method;
use super::*;
use crate::ErrorKind;
use crate::algebra::modular::Modulus;
use crate::chess::Wrap;

const LEAPERS: [&str; 8] =
    ["knight", "knight", "king", "wazir", "fers", "camel+wazir", "distance:4", "dabbaba+knight"];
const LOPSIDED: [&str; 3] = ["steps:0,1;1,1", "steps:1,2;2,1", "steps:0,1;1,0;1,1"];
const RIDERS: [&str; 5] = ["rook", "bishop", "queen", "nightrider", "hyperrook"];

#[derive(Debug)]
struct Problem {
    board: Board,
    piece: Piece,
    legal: bool,
    goal: Goal,
    paths: bool,
    /// Squares to start from, which on an infinite board are those near the origin.
    squares: Vec<Square>,
}

fn integer(number: usize) -> BigRational {
    BigInt::from(number).into()
}

impl Problem {
    fn random(random: &mut ChaCha8Rng, longest: u64, may_be_infinite: bool) -> Self {
        loop {
            let dimension = *[1, 2, 2, 2, 2, 3].choose(random).unwrap();
            let longest = if dimension == 3 { longest.isqrt() + 1 } else { longest };
            let (common, triangle) =
                (random.random_range(1..=longest), dimension == 2 && random.random_ratio(1, 6));
            let side = |_| match random.random_range(0..6) {
                0 | 1 if !triangle => Side::Finite(random.random_range(1..=longest)),
                2 if !triangle && may_be_infinite => Side::Infinite,
                _ => Side::Finite(common),
            };
            let sides = (0..dimension).map(side).collect_vec();
            let wrap = *[Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus].choose(random).unwrap();
            let Ok(board) = Board::new(sides.clone(), triangle, wrap) else { continue };
            let cells = sides.iter().map(|side| side.finite().map_or(-2..3, |side| 0..side as i64));
            let mut squares =
                cells.multi_cartesian_product().filter(|cell| board.contains(cell)).collect_vec();
            let holes = *[0, 0, 0, 1, 2, 4].choose(random).unwrap();
            let holes = squares.choose_multiple(random, holes).cloned().collect_vec();
            let board = board.without(holes).with_walls(random.random());
            squares.retain(|square| board.contains(square));
            let (legal, paths) = random.random();
            let pieces = *[&LEAPERS[..], &LEAPERS, &LOPSIDED, &RIDERS].choose(random).unwrap();
            let piece: Piece = pieces.choose(random).unwrap().parse().unwrap();
            let Some(target) = squares.choose(random).cloned() else { continue };
            let goal =
                [Goal::Stay, Goal::Leave, Goal::Reach(target), Goal::Return].choose(random).unwrap().clone();
            if Walker::new(&board, &piece, legal, &Settings::default()).is_ok()
                && !(legal && goal == Goal::Leave)
            {
                return Self { board, piece, legal, goal, paths, squares };
            }
        }
    }

    /// Where each choice leads, with `None` for leaving.
    fn choices(&self, moves: &Moves, from: &Square) -> Vec<Option<Square>> {
        if !self.legal {
            let landing = |leap: &Vec<i64>| self.board.step(from, leap).filter(|to| self.board.contains(to));
            return moves.leaps.iter().map(landing).collect();
        }
        let targets = moves.targets(&self.board, from).into_iter().map(Some).collect_vec();
        if targets.is_empty() && !self.paths { vec![Some(from.clone())] } else { targets }
    }

    /// The answers for 0 to `last` moves, by pushing the distribution forwards from `start`.
    fn plain(&self, start: &Square, last: u64) -> Vec<BigRational> {
        let moves = self.piece.moves(self.board.dimension()).unwrap();
        let (mut here, mut left) = (BTreeMap::from([(start.clone(), integer(1))]), integer(0));
        let mut answers = Vec::new();
        loop {
            answers.push(match &self.goal {
                Goal::Stay => here.values().sum(),
                Goal::Leave => left.clone(),
                Goal::Reach(target) => here.get(target).cloned().unwrap_or_default(),
                Goal::Return => here.get(start).cloned().unwrap_or_default(),
            });
            if answers.len() as u64 > last {
                return answers;
            }
            for (square, mass) in std::mem::take(&mut here) {
                let choices = self.choices(&moves, &square);
                let share = if self.paths { mass } else { mass / integer(choices.len()) };
                for choice in choices {
                    *choice.map_or(&mut left, |to| here.entry(to).or_default()) += &share;
                }
            }
        }
    }

    fn plain_mean(&self, last: u64) -> Vec<BigRational> {
        let each = self.squares.iter().map(|start| self.plain(start, last)).collect_vec();
        let divisor = integer(if self.paths { 1 } else { each.len() });
        (0..=last as usize)
            .map(|k| each.iter().map(|terms| &terms[k]).sum::<BigRational>() / &divisor)
            .collect()
    }

    /// The answers for each of `moves`, and within them for each start.
    fn fast(
        &self,
        starts: &Starts,
        moves: &[u64],
        modulus: Option<u64>,
        method: Option<Method>,
    ) -> Vec<Vec<BigRational>> {
        let (settings, mut rows) = (Settings::default(), Vec::new());
        let tally =
            Tally { starts, goal: &self.goal, paths: self.paths, modulus: modulus.map(Modulus), moves };
        let walker = Walker::new(&self.board, &self.piece, self.legal, &settings).unwrap();
        let mut keep = |counts: Vec<Count>| {
            rows.push(counts.iter().map(|count| count.reduced(&settings)).try_collect()?);
            Ok(())
        };
        walker.count_by(&tally, method, &mut keep).unwrap();
        rows
    }

    /// The expected time, by Gauss–Jordan elimination over the squares in reach. It is infinite if the
    /// equations are singular, or if the piece can fall off on its way to a target.
    fn plain_time(&self, start: &Square) -> Option<BigRational> {
        let moves = self.piece.moves(self.board.dimension()).unwrap();
        let target = match &self.goal {
            Goal::Reach(target) => Some(target),
            Goal::Return => Some(start),
            _ => None,
        };
        let (mut squares, mut rows) = (vec![start.clone()], Vec::new());
        while let Some(square) = squares.get(rows.len()).cloned() {
            let choices = self.choices(&moves, &square);
            let mut row = vec![integer(0); self.squares.len() + 1];
            (row[rows.len()], row[self.squares.len()]) = (integer(choices.len()), integer(choices.len()));
            (target.is_none() || !choices.contains(&None)).then_some(())?;
            for to in choices.into_iter().flatten().filter(|to| Some(to) != target) {
                if !squares.contains(&to) {
                    squares.push(to.clone());
                }
                row[squares.iter().position(|known| *known == to)?] -= integer(1);
            }
            rows.push(row);
        }
        for i in (0..rows.len()).rev() {
            let pivot = Some(rows[i].clone()).filter(|row| !row[i].is_zero())?;
            for row in rows[..i].iter_mut().filter(|row| !row[i].is_zero()) {
                let factor = &row[i] / &pivot[i];
                row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= &factor * above);
            }
        }
        Some(&rows[0][self.squares.len()] / &rows[0][0])
    }
}

#[test]
fn short_walks_agree_with_plain_stepping() {
    let mut random = ChaCha8Rng::seed_from_u64(10);
    for _ in 0..500 {
        let problem = Problem::random(&mut random, 9, true);
        let last = random.random_range(0..if problem.board.dimension() < 3 { 6 } else { 4 });
        let count = random.random_range(1..4);
        let starts = problem.squares.choose_multiple(&mut random, count).cloned().collect_vec();
        let plain = starts.iter().map(|start| problem.plain(start, last)).collect_vec();
        let rows = problem.fast(&Starts::Each(starts.clone()), &(0..=last).collect_vec(), None, None);
        for (k, row) in rows.iter().enumerate() {
            assert_eq!(
                *row,
                plain.iter().map(|terms| terms[k].clone()).collect_vec(),
                "{problem:?} {starts:?} {k}"
            );
        }
    }
}

#[test]
fn means_agree_with_every_square_on_boards_wider_than_the_walk() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    for trial in 0..150 {
        let problem = Problem::random(&mut random, if trial % 2 == 0 { 6 } else { 34 }, false);
        let last = if trial % 2 == 0 { 3 } else { 1 };
        if problem.piece.is_leaper() || problem.squares.len() < 30 {
            let fast = problem.fast(&Starts::Any, &(0..=last).collect_vec(), None, None);
            assert_eq!(fast.concat(), problem.plain_mean(last), "{problem:?}");
        }
    }
    for (side, goal) in [(33, Goal::Stay), (41, Goal::Return), (42, Goal::Leave)] {
        let board = Board::new(vec![Side::Finite(side); 2], true, Wrap::None).unwrap();
        let (squares, piece) = (board.squares().collect(), "king".parse().unwrap());
        let problem = Problem { board, piece, legal: false, goal, paths: true, squares };
        assert_eq!(problem.fast(&Starts::Any, &[0, 1, 2], None, None).concat(), problem.plain_mean(2));
    }
}

#[test]
fn all_methods_agree_with_plain_stepping_exactly_and_in_residues() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    for _ in 0..100 {
        let problem = Problem::random(&mut random, 4, false);
        let start = problem.squares.choose(&mut random).unwrap();
        let (starts, moves) = (Starts::Each(vec![start.clone()]), [0, 1, 2, 7, 32, 33, 40]);
        let plain = problem.plain(start, 40);
        let plain = moves.map(|k| plain[k as usize].clone());
        for method in Method::ALL.map(Some).into_iter().chain([None]) {
            assert_eq!(problem.fast(&starts, &moves, None, method).concat(), plain, "{problem:?} {method:?}");
            for modulus in [2, 360, 1_000_000_007, 1 << 63].into_iter().filter(|_| problem.paths) {
                let residues = plain.clone().map(|paths| BigRational::from(paths.to_integer() % modulus));
                assert_eq!(
                    problem.fast(&starts, &moves, Some(modulus), method).concat(),
                    residues,
                    "{problem:?}"
                );
            }
        }
        assert_eq!(
            problem.fast(&starts, &[33], None, Some(Method::Halves)),
            [[plain[5].clone()]],
            "{problem:?}"
        );
        let single = |method| problem.fast(&starts, &[900], None, Some(method));
        assert_eq!(single(Method::Halves), single(Method::Recurrence), "{problem:?}");
        // Long enough for several planes of limbs, and for the cheaper method to change.
        let far = |method| problem.fast(&Starts::Any, &[150, 601], None, Some(method));
        assert_eq!(far(Method::Stepping), far(Method::Recurrence), "{problem:?}");
        assert_eq!(far(Method::Stepping), far(Method::SharedRecurrence), "{problem:?}");
    }
}

#[test]
fn weights_of_every_size_agree_with_plain_stepping() {
    // The least common multiples of their numbers of moves take limbs of 48 bits, of 32 bits, and none.
    for (side, piece) in [(5, "queen"), (8, "queen"), (14, "queen")] {
        let (board, piece) = (Board::of_sides(&[side, side], Wrap::None), piece.parse().unwrap());
        let problem =
            Problem { board, piece, legal: true, goal: Goal::Return, paths: false, squares: Vec::new() };
        let last = if side < 14 { 30 } else { 4 };
        let fast = problem.fast(&Starts::Each(vec![vec![0, 1]]), &(0..=last).collect_vec(), None, None);
        assert_eq!(fast.concat(), problem.plain(&vec![0, 1], last));
    }
}

#[test]
fn sequences_continue_as_stepping_does() {
    let (mut random, settings) = (ChaCha8Rng::seed_from_u64(13), Settings::default());
    for _ in 0..80 {
        let problem = Problem::random(&mut random, 5, false);
        let walker = Walker::new(&problem.board, &problem.piece, problem.legal, &settings).unwrap();
        for starts in [Starts::Any, Starts::Each(problem.squares.iter().take(3).cloned().collect())] {
            let value = |Sequence { recurrence, scale, divisor }| {
                BigRational::new(recurrence.term(71, &settings).unwrap(), divisor * scale.pow(71))
            };
            let sequences = walker.sequences(&starts, &problem.goal, problem.paths).unwrap();
            let stepped = problem.fast(&starts, &[71], None, Some(Method::Stepping)).concat();
            assert_eq!(sequences.into_iter().map(value).collect_vec(), stepped, "{problem:?}");
        }
    }
}

#[test]
fn expected_times_agree_with_plain_elimination() {
    let (mut random, settings, mut finite) = (ChaCha8Rng::seed_from_u64(14), Settings::default(), 0);
    for _ in 0..150 {
        let problem = Problem { paths: false, ..Problem::random(&mut random, 4, false) };
        let walker = Walker::new(&problem.board, &problem.piece, problem.legal, &settings).unwrap();
        let fast = |starts| {
            walker.expected(&starts, &problem.goal).map(|times| times.into_iter().map(Time::ok).collect_vec())
        };
        if problem.legal && problem.goal == Goal::Stay {
            assert_eq!(fast(Starts::Any).unwrap_err().kind(), ErrorKind::Input);
        } else if problem.squares.len() <= 18 {
            let plain = problem.squares.iter().map(|start| problem.plain_time(start)).collect_vec();
            assert_eq!(fast(Starts::Each(problem.squares.clone())).unwrap(), plain, "{problem:?}");
            assert_eq!(fast(Starts::Each(problem.squares[..1].to_vec())).unwrap(), plain[..1], "{problem:?}");
            let mean =
                plain.iter().cloned().sum::<Option<BigRational>>().map(|sum| sum / integer(plain.len()));
            finite += usize::from(mean.is_some());
            assert_eq!(fast(Starts::Any).unwrap(), [mean], "{problem:?}");
        }
    }
    assert!(finite > 30, "too few of the problems had a finite time");
}
