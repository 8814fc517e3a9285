//! Walks, by `proofs/Knightly/Paths.lean`.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow};

use super::effort::{COORDINATE, ENTRY, Effort, FRACTION, kilobytes};
use super::scene::Scene;
use super::sequence::{Index, Matrix, Sequence};
use super::spelling::{argument, list, size, squares};
use super::subject::{Start, Subject, refusal};
use crate::Result;
use crate::chess::{Size, Square};
use crate::question::{Event, Measure, Timing, Walk};

pub(super) const ADVICE: &str =
    "Walks fit up to about 1,000 moves on 8x8, 100 on 30x30, and a free number of moves on 14x14";

/// The walks of a question, on its board.
pub(super) struct Walks<'a> {
    scene: Scene,
    walk: &'a Walk,
    start: &'a Start,
    pub moves: Size,
    /// The definition in Lean that counts them.
    function: &'static str,
    /// The chance to leave is what remains of the chance to stay.
    is_complement: bool,
    /// By how many bits the numbers may grow with each move.
    growth: u64,
}

impl<'a> Walks<'a> {
    pub fn new(subject: &'a Subject, walk: &'a Walk, effort: &mut Effort) -> Result<Self> {
        let scene = Scene::new(subject.board.board()?, &subject.piece, effort)?;
        let (start, moves) = subject.start.as_ref().zip(walk.moves).expect("a certified walk has --moves");
        let (is_chance, leaves) = (!walk.counts_paths(), walk.event == Event::Leave);
        let is_leaper =
            scene.moves.rides.is_empty() && !scene.moves.hyperrook && !scene.moves.leaps.is_empty();
        if walk.legal && leaves || !walk.legal && !is_leaper {
            return Err(refusal("there is no certificate for that piece by that rule"));
        }
        let bits = u64::from(scene.vectors.max(1).ilog2()) + 1;
        let (function, growth) = match (walk.legal, is_chance) {
            (false, false) => (if leaves { "exits" } else { "paths" }, bits),
            (false, true) => ("chance", bits),
            (true, false) => ("legalPaths", bits),
            // The least common multiple of 1 to n is less than 4^n.
            (true, true) => ("legalChance", scene.vectors.saturating_mul(2)),
        };
        Ok(Self { scene, walk, start, moves, function, is_complement: is_chance && leaves, growth })
    }

    /// The term for a walk of a given length. The tactic `walk` computes it.
    pub fn quantity(&self, moves: u64, effort: &mut Effort) -> Result<String> {
        let (walk, starts) = (self.walk, self.scene.starts(self.start, effort)?);
        let (is_first, is_surviving) = (walk.timing == Timing::First, walk.measure == Measure::Surviving);
        // The kernel shares its work between the starts that have one goal.
        let together = if walk.event == Event::Return { 1 } else { starts.len().max(1) };
        let terms = 1 + usize::from(is_first || is_surviving);
        for group in starts.chunks(together).flat_map(|group| vec![group; terms]) {
            // Each row of the matrix is paid for once.
            let (mut layer, mut rows) = (group.to_vec(), HashMap::new());
            for left in (0..moves).rev() {
                let (mut next, mut entries) = (Vec::new(), 1);
                for square in &layer {
                    if !rows.contains_key(square) {
                        rows.insert(square.clone(), self.row(square, effort)?);
                    }
                    next.extend_from_slice(&rows[square]);
                    entries += self.entries(&rows[square]);
                }
                effort.spend(&[entries, ENTRY + kilobytes(left.saturating_mul(self.growth))])?;
                next.sort_unstable();
                next.dedup();
                layer = next;
            }
            effort.spend(&[(layer.len() + group.len()) as u64, 4 * FRACTION])?;
        }
        let goal = self.goal()?;
        let at = |start: &str| {
            let after = |goal: &str, moves: u64| self.whole(self.term(goal, &moves.to_string(), start));
            match after(&goal(start), moves) {
                own if is_first => format!("({own}) - ({})", after("anywhere", moves.saturating_sub(1))),
                own if is_surviving => format!("{own} / {}", after("anywhere", moves)),
                own => own,
            }
        };
        Ok(self.scene.over(self.start, &starts, &at))
    }

    /// The number of move sequences behind the `chance` of a blind walk from one square, as a statement.
    pub fn paths_behind(&self, moves: u64, chance: &BigRational) -> Result<Option<String>> {
        let Self { scene, walk, .. } = self;
        let is_plain = !walk.legal && walk.timing == Timing::At && walk.measure == Measure::Chance;
        let (Start::One(name), true) = (self.start, is_plain) else { return Ok(None) };
        let start = list(name.on(&scene.board)?);
        let staying = if self.is_complement { BigRational::one() - chance } else { chance.clone() };
        let (paths, goal) =
            (staying * BigInt::from(scene.moves.leaps.len()).pow(moves), self.goal()?(&start));
        Ok(Some(format!("paths {} {goal} {moves} {start} =\n      {paths}", scene.arguments)))
    }

    /// The sequence over the number of moves.
    pub fn sequence(&self, effort: &mut Effort) -> Result<Sequence> {
        let (scene, index, goal) = (&self.scene, Index::of(self.moves)?, self.goal()?);
        let all = scene.squares(effort)?;
        let entries =
            all.iter().map(|square| Ok(self.entries(&self.row(square, effort)?))).sum::<Result<_>>()?;
        let matrix = Matrix { states: all.len() as u64 + 1, entries, growth: self.growth };
        let (starts, lemma, rest) = match (self.start, &self.walk.event) {
            (Start::One(name), _) => {
                let start = name.on(&scene.board)?;
                (vec![start.clone()], "from_one", format!(" {} (by decide +kernel)", list(start)))
            }
            (Start::All, _) => {
                return Err(refusal("a free number of moves has no certificate with --from all"));
            }
            (_, Event::Return) => {
                return Err(refusal("a free number of moves has no certificate with --from any --to start"));
            }
            (start, _) => {
                effort.spend(&[matrix.states, matrix.states, 3 * FRACTION])?;
                (all, if matches!(start, Start::Sum) { "sum" } else { "mean" }, String::new())
            }
        };
        let at = |start: &str| self.term(&goal(start), &argument(size(self.moves)), start);
        let quantity = self.whole(scene.over(self.start, &starts, &at));
        let walks = self.applied("_walks", &goal(&starts.first().map(list).unwrap_or_default()));
        let recurs = format!("({walks}).{lemma} {}{rest}", index.arguments());
        let recurs = if self.is_complement { format!("({recurs}).one_sub") } else { recurs };
        Ok(Sequence { index, quantity, recurs, module: &["Paths"], matrix })
    }

    fn counts_exits(&self) -> bool {
        self.walk.counts_paths() && self.walk.event == Event::Leave
    }

    /// The function, or its lemma with this `suffix`, applied to the board, the moves and the `goal`.
    fn applied(&self, suffix: &str, goal: &str) -> String {
        let start = format!("{}{suffix} {}", self.function, self.scene.arguments);
        if self.counts_exits() { start } else { format!("{start} {goal}") }
    }

    fn term(&self, goal: &str, moves: &str, start: &str) -> String {
        format!("{} {moves} {start}", self.applied("", goal))
    }

    /// The answer, from a term for the walks that the function counts.
    fn whole(&self, term: String) -> String {
        if self.is_complement { format!("1 - {term}") } else { term }
    }

    /// The goal of a walk, given its start.
    fn goal(&self) -> Result<impl Fn(&str) -> String> {
        let fixed = match &self.walk.event {
            Event::Stay | Event::Leave => Some("anywhere".into()),
            Event::Reach(names) => {
                let goals: Vec<_> =
                    names.iter().map(|name| name.on(&self.scene.board)).collect::<Result<_>>()?;
                Some(format!("(· ∈ {})", squares(&goals)))
            }
            Event::Return => None,
            Event::Each => unreachable!("a map of the ends is not certified"),
        };
        Ok(move |start: &str| fixed.clone().unwrap_or_else(|| format!("(· = {start})")))
    }

    /// The row of the matrix for `square`.
    fn row(&self, square: &Square, effort: &mut Effort) -> Result<Vec<Square>> {
        let Scene { board, moves, .. } = &self.scene;
        let mut row = self.scene.targets(square, effort)?;
        if !self.walk.legal {
            row = moves.leaps.iter().filter_map(|leap| board.step(square, leap)).collect();
            row.retain(|target| board.contains(target));
        } else if row.is_empty() {
            row.push(square.clone());
        }
        effort.spend(&[row.len() as u64, COORDINATE]).map(|()| row)
    }

    /// Where exits are counted, a leap off the board is an entry too.
    fn entries(&self, row: &[Square]) -> u64 {
        (if self.counts_exits() { self.scene.moves.leaps.len() } else { row.len() }) as u64
    }
}
