//! Picks the cheapest way to count on a chain, and refuses what none can do.

use itertools::Itertools;
use num_bigint::BigInt;

use super::chain::Chain;
use super::halves::meet;
use super::part::Part;
use super::stepper::{Cost, Stepper};
use crate::algebra::modular::{Modulus, is_prime};
use crate::algebra::recurrence::ModularRecurrence;
use crate::{Error, Result, Settings};

/// The most work that is taken on, in operations of about a nanosecond.
const MAX_WORK: f64 = 1e15;

/// From this many moves on, it pays to look for an answer that has stopped changing.
const SETTLING_FROM: u64 = 100_000;

/// The bytes that an answer takes for each of its own, while it is reduced and printed.
const PRINTING_FACTOR: u128 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Stepping,
    /// Stepping from both ends.
    Halves,
    Recurrence,
}

/// Receives a number of moves, and the value of each readout after them.
pub(super) type Values<'a> = dyn FnMut(u64, Vec<BigInt>) -> Result<()> + 'a;

/// One part, to be read after each of several numbers of moves.
pub(super) struct Job<'a> {
    pub part: &'a Part,
    /// Rising, except where they were replaced by [`Job::settle`].
    pub moves: Vec<u64>,
    pub modulus: Option<Modulus>,
    pub settings: &'a Settings,
}

impl Job<'_> {
    fn last(&self) -> u64 {
        self.moves.iter().copied().max().unwrap_or(0)
    }

    /// Twice the states, and two: the terms that settle a recurrence.
    fn terms(&self) -> u64 {
        2 * self.part.chain.states() as u64 + 2
    }

    /// If the answers repeat with period 2 for ever, as on a torus or where no walk arrives, replaces each
    /// number of moves by 2 or 3. So a small answer is not refused for the size of its unreduced form.
    pub fn settle(&mut self) -> Result<()> {
        let (chain, last) = (&self.part.chain, self.terms() + 4);
        if self.modulus.is_some() || !chain.is_whole() || self.last() < SETTLING_FROM.max(8 * last) {
            return Ok(());
        }
        let cost = Stepper::cost(chain, last, true);
        if cost.work > 1e10 || cost.bytes > self.settings.budget() as f64 {
            return Ok(());
        }
        // a(n + 2) − scale²·a(n), at every other n, vanishes for ever if it does once for each state.
        let (mut stepper, factor) = (Stepper::new(chain, last, None, self.settings), chain.scale.pow(2));
        let parities = self.moves.iter().map(|moves| moves % 2).unique().collect_vec();
        let mut expected = [None, None];
        for moves in (2..=last).filter(|moves| parities.contains(&(moves % 2))) {
            stepper.run_to(moves)?;
            let values = self.read(&stepper);
            let scaled = values.iter().map(|value| value * &factor).collect_vec();
            if expected[moves as usize % 2].replace(scaled).is_some_and(|expected| expected != values) {
                return Ok(());
            }
        }
        self.moves.iter_mut().for_each(|moves| *moves = (*moves).min(2 + *moves % 2));
        Ok(())
    }

    /// Refuses `answers` exact answers if they cannot be held and printed.
    pub fn require_answers(&self, answers: usize) -> Result<()> {
        if self.modulus.is_some() {
            return Ok(());
        }
        let chain = &self.part.chain;
        let denominator_bits = u128::from((chain.scale.pow(64) - 1u8).bits()) * u128::from(self.last()) / 64;
        let bits = chain.bits()(self.last()).max(denominator_bits);
        let bytes = (bits / 8).saturating_mul(PRINTING_FACTOR + 8 * answers as u128);
        if bytes < 1 << 20 {
            return Ok(());
        }
        let what =
            format!("the exact answer, of up to {:.1e} digits,", bits as f64 * std::f64::consts::LOG10_2);
        self.settings
            .require_memory(bytes, &what)
            .map_err(|refusal| Error::limit(format!("{refusal}; --paths --mod M takes any number of moves")))
    }

    pub fn applies(&self, method: Method) -> bool {
        let Part { chain, readouts } = self.part;
        let is_single = self.moves.len() == 1 && matches!(&readouts[..], [readout] if readout.len() == 1);
        match method {
            Method::Stepping => true,
            Method::Halves => chain.is_whole() && is_single && !chain.weighted && self.modulus.is_none(),
            Method::Recurrence => chain.is_whole(),
        }
    }

    pub fn choose(&self) -> Result<Method> {
        let stepping = Stepper::cost(&self.part.chain, self.last(), self.modulus.is_none());
        let mut options = vec![(Method::Stepping, stepping)];
        if self.applies(Method::Halves) {
            // Half the work, unless stepping could skip many states, and the start of a thread pool.
            let (chain, half) = (&self.part.chain, self.last() / 2);
            let every = Stepper::cost(&Chain { within: Vec::new(), ..chain.clone() }, half, true);
            let products = chain.states() as f64 * (chain.bits()(half) as f64 / 64.0 + 20.0).powi(2);
            options.push((
                Method::Halves,
                Cost { work: 2.0 * every.work + products + 1e6, bytes: 3.0 * every.bytes },
            ));
        }
        if self.applies(Method::Recurrence) && self.last() > self.terms() {
            options.push((Method::Recurrence, self.recurrence_cost()));
        }
        let fits = |cost: &Cost| cost.bytes < 1e6 || cost.bytes <= self.settings.budget() as f64;
        options.sort_by(|(_, a), (_, b)| a.work.total_cmp(&b.work));
        let feasible = options.iter().find(|(_, cost)| fits(cost) && cost.work <= MAX_WORK);
        let (method, cost) = *feasible.unwrap_or(&options[0]);
        let what = format!("a walk of {} moves", self.last());
        if !fits(&cost) {
            self.settings.require_memory(cost.bytes as u128, &what)?;
        }
        if cost.work > MAX_WORK {
            return Err(Error::limit(format!(
                "{what} takes about {:.0e} operations, and the limit is {MAX_WORK:e}",
                cost.work
            )));
        }
        Ok(method)
    }

    /// The order is not known yet, so the work is that of the highest order, and the memory is checked again.
    fn recurrence_cost(&self) -> Cost {
        let (chain, readouts) = (&self.part.chain, self.part.readouts.len() as f64);
        let (order, bits, lifts) = (chain.states() as f64, chain.bits(), !self.is_modulo_prime());
        let stepping = Stepper::cost(chain, self.terms(), lifts);
        let words = if lifts { bits(self.terms()) as f64 / 64.0 + 4.0 } else { 1.0 };
        let primes = if lifts { words / 2.0 } else { 1.0 };
        let finding = primes * (20_000.0 + order * (5.0 * order + 10.0 * words + 600.0));
        let far = |&moves: &u64| {
            let halvings = (moves as f64 + 2.0).log2();
            match self.modulus {
                Some(_) => halvings * order * (order + 60.0),
                None => halvings * order * (2000.0 + 30.0 * order) + 20.0 * order * bits(moves) as f64,
            }
        };
        let work = stepping.work + readouts * (finding + self.moves.iter().map(far).sum::<f64>());
        Cost { work, bytes: stepping.bytes + (readouts + 32.0) * order * (16.0 * words + 64.0) }
    }

    fn is_modulo_prime(&self) -> bool {
        self.modulus.is_some_and(|modulus| is_prime(modulus.0))
    }

    fn read(&self, stepper: &Stepper) -> Vec<BigInt> {
        let reduced = |value| self.modulus.map(|modulus| modulus.reduce(&value).into()).unwrap_or(value);
        self.part.readouts.iter().map(|readout| reduced(stepper.read(readout))).collect()
    }

    pub fn run(&self, method: Method, emit: &mut Values) -> Result<()> {
        match (method, self.modulus) {
            (Method::Stepping, _) => self.step(emit),
            (Method::Halves, _) => {
                let (start, weight) = &self.part.readouts[0][0];
                emit(self.last(), vec![meet(&self.part.chain, *start, self.last(), self.settings)? * weight])
            }
            (Method::Recurrence, None) => {
                let recurrences = self.part.recurrences(self.settings)?;
                let bits = self.part.chain.bits()(self.last());
                let bytes =
                    recurrences.iter().map(|recurrence| recurrence.term_memory(bits)).max().unwrap_or(0);
                let stepping = Stepper::cost(&self.part.chain, self.last(), true);
                let refusal =
                    self.settings.require_memory(bytes, &format!("a walk of {} moves", self.last()));
                if refusal.is_err() && stepping.bytes <= self.settings.budget() as f64 && stepping.work < 1e11
                {
                    return self.step(emit);
                }
                refusal?;
                self.each(&recurrences, emit, |recurrence, moves| recurrence.term(moves, self.settings))
            }
            (Method::Recurrence, Some(modulus)) => {
                let recurrences = self.modular_recurrences(modulus)?;
                self.each(&recurrences, emit, |recurrence, moves| {
                    Ok(recurrence.term(moves, self.settings)?.into())
                })
            }
        }
    }

    fn each<R>(
        &self,
        recurrences: &[R],
        emit: &mut Values,
        term: impl Fn(&R, u64) -> Result<BigInt>,
    ) -> Result<()> {
        self.moves.iter().try_for_each(|&moves| {
            emit(moves, recurrences.iter().map(|recurrence| term(recurrence, moves)).try_collect()?)
        })
    }

    fn step(&self, emit: &mut Values) -> Result<()> {
        let start = || Stepper::new(&self.part.chain, self.last(), self.modulus, self.settings);
        let mut stepper = start();
        for &moves in &self.moves {
            if moves < stepper.done {
                stepper = start();
            }
            stepper.run_to(moves)?;
            emit(moves, self.read(&stepper))?;
        }
        Ok(())
    }

    /// Modulo a prime they are found directly. Any other modulus takes those over the integers.
    fn modular_recurrences(&self, modulus: Modulus) -> Result<Vec<ModularRecurrence>> {
        if !self.is_modulo_prime() {
            return Ok(self
                .part
                .recurrences(self.settings)?
                .iter()
                .map(|exact| exact.modulo(modulus))
                .collect());
        }
        let shortest = |terms: Vec<BigInt>| {
            let residues = terms.iter().map(|term| modulus.reduce(term)).collect_vec();
            ModularRecurrence::shortest(&residues, modulus, self.settings)
        };
        self.part.terms(self.terms(), Some(modulus), self.settings)?.into_iter().map(shortest).collect()
    }
}
