//! Which samples a goal needs, and how they give the answer.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use super::sample::Sample;
use crate::algebra::modular::{Modulus, Remainders, interpolate, primes_below};
use crate::engine::Outcome;
use crate::{Error, Result, Settings};

/// The most primes that one answer is rebuilt from.
const MAX_PRIMES: u64 = 1_000_000;

/// It follows from the question alone. The product of the primes always exceeds a proved bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    /// The coefficients up to q^degree, side by side.
    Series {
        degree: usize,
        primes: Vec<u64>,
    },
    /// The whole polynomial, from its values at 1, 2, 3, ….
    Interpolation {
        degree: usize,
        windows: Vec<Window>,
    },
    /// The integer K(a/b)·b^degree.
    Value {
        a: String,
        b: String,
        degree: usize,
        primes: Vec<u64>,
    },
    Residue {
        modulus: u64,
        q: u64,
    },
    Most {
        primes: Vec<u64>,
    },
}

/// The coefficients that may be too large for the primes before this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    prime: u64,
    first: usize,
    last: usize,
}

/// The fewest primes whose product reaches 2^`bits`, none of which divides `avoided`.
pub fn primes_for(bits: u64, avoided: &BigInt) -> Result<Vec<u64>> {
    if bits > 30 * MAX_PRIMES {
        return Err(Error::limit(format!(
            "the answer may have {bits} bits, and the limit is {}",
            30 * MAX_PRIMES
        )));
    }
    let primes = primes_below(31).filter(|prime| avoided.is_one() || prime.reduce(avoided) != 0);
    Ok(primes.take(primes_needed(bits)).map(|prime| prime.0).collect())
}

/// Each prime that is used exceeds 2^30.9, as more than six million below 2^31 do.
pub fn primes_needed(bits: u64) -> usize {
    (10 * bits).div_ceil(309).max(1) as usize
}

impl Scheme {
    /// Coefficient k has at most `bits[k]` bits.
    pub fn interpolation(bits: &[u64]) -> Result<Self> {
        let primes = primes_for(bits.iter().copied().max().unwrap_or(0), &BigInt::one())?;
        let window = |(known, prime): (usize, u64)| {
            let (first, last) =
                bits.iter().positions(|&bits| primes_needed(bits) > known).minmax().into_option()?;
            Some(Window { prime, first, last })
        };
        Ok(Self::Interpolation {
            degree: bits.len() - 1,
            windows: primes.into_iter().enumerate().filter_map(window).collect(),
        })
    }

    pub fn samples(&self) -> Vec<Sample> {
        match *self {
            Self::Series { degree, ref primes } => {
                primes.iter().map(|&prime| Sample::Series { prime, degree }).collect()
            }
            Self::Interpolation { ref windows, .. } => {
                let points = |&Window { prime, first, last }| {
                    (1..=(last - first + 1) as u64).map(move |q| Sample::Point { prime, q })
                };
                windows.iter().flat_map(points).collect()
            }
            Self::Value { ref a, ref b, ref primes, .. } => {
                let q = BigRational::new_raw(integer(a), integer(b));
                primes.iter().map(|&prime| Sample::Point { prime, q: residue(&q, Modulus(prime)) }).collect()
            }
            Self::Residue { modulus, q } => vec![Sample::Residue { modulus, q }],
            Self::Most { ref primes } => primes.iter().map(|&prime| Sample::Most { prime }).collect(),
        }
    }

    /// The first sample and the number of all, which may be too many to list.
    pub fn size(&self) -> (Sample, usize) {
        if let Self::Interpolation { windows, .. } = self {
            let widths = windows.iter().map(|window| window.last - window.first + 1);
            return (Sample::Point { prime: windows[0].prime, q: 1 }, widths.fold(0, usize::saturating_add));
        }
        let samples = self.samples();
        (samples[0], samples.len())
    }

    /// About the steps of solving it.
    pub fn steps(&self) -> f64 {
        let (terms, primes, each) = match self {
            Self::Series { degree, primes } => (degree + 1, primes.len(), 0),
            Self::Interpolation { degree, windows } => (degree + 1, windows.len(), 2 * degree),
            Self::Value { primes, .. } | Self::Most { primes } => (1, primes.len(), 0),
            Self::Residue { .. } => return 0.0,
        };
        terms as f64 * primes as f64 * (100.0 + each as f64 + 2.0 * primes as f64)
    }

    /// The outcome, from the value of each sample in turn.
    pub fn solve(&self, values: &[&[u64]], settings: &Settings) -> Result<Outcome> {
        settings.proceed()?;
        let gather = |primes: &[u64], length: usize, residues: &dyn Fn(Modulus, &[u64]) -> Vec<u64>| {
            let mut known = Remainders::new(length);
            primes
                .iter()
                .zip(values)
                .for_each(|(&prime, value)| known.include(Modulus(prime), &residues(Modulus(prime), value)));
            known
        };
        Ok(match self {
            Self::Series { degree, primes } => terms(gather(primes, degree + 1, &|_, value| value.to_vec())),
            Self::Interpolation { degree, windows } => {
                let mut values = values.iter().map(|value| value[0]);
                let mut known = Remainders::new(degree + 1);
                let meter = settings.meter("interpolating", windows.len() as u64);
                for window in windows {
                    window.solve(&mut known, &mut values);
                    meter.advance(1)?;
                }
                terms(known)
            }
            Self::Value { b, degree, primes, .. } => {
                let b = integer(b);
                let scaled = |prime: Modulus, value: &[u64]| {
                    vec![prime.mul(value[0], prime.pow(prime.reduce(&b), *degree as u64))]
                };
                let numerator = gather(primes, 1, &scaled).signed().swap_remove(0);
                Outcome::Value(if b.is_one() {
                    numerator.into()
                } else {
                    BigRational::new(numerator, b.pow(*degree as u32))
                })
            }
            Self::Residue { .. } => Outcome::Value(BigInt::from(values[0][0]).into()),
            Self::Most { primes } => Outcome::Extreme {
                pieces: values[0][0].saturating_sub(1),
                ways: gather(primes, 1, &|_, value| vec![value[1]]).naturals().swap_remove(0),
            },
        })
    }
}

impl Window {
    /// The coefficients outside the window are known in full, so it needs only as many points as it is wide.
    fn solve(self, known: &mut Remainders, values: &mut impl Iterator<Item = u64>) {
        let prime = Modulus(self.prime);
        let mut residues =
            known.clone().naturals().iter().map(|coefficient| prime.reduce(coefficient)).collect_vec();
        residues[self.first..=self.last].fill(0);
        let outer =
            &residues[..residues.iter().rposition(|&residue| residue != 0).map_or(0, |last| last + 1)];
        let inside = (1..=(self.last - self.first + 1) as u64).zip(values).map(|(q, value)| {
            let outside =
                outer.iter().rfold(0, |sum, &coefficient| prime.add(prime.mul(sum, q), coefficient));
            prime.mul(prime.sub(value, outside), prime.pow(invert(prime, q), self.first as u64))
        });
        let inside = interpolate(prime, 1, inside.collect());
        residues[self.first..=self.last].copy_from_slice(&inside);
        known.include(prime, &residues);
    }
}

fn terms(known: Remainders) -> Outcome {
    let mut coefficients = known.naturals();
    coefficients.truncate(coefficients.iter().rposition(|c| !c.is_zero()).map_or(1, |last| last + 1));
    Outcome::Terms(coefficients)
}

pub fn invert(prime: Modulus, unit: u64) -> u64 {
    prime.inverse(unit).expect("the prime divides no point, denominator or order of a group")
}

/// `prime` must not divide the denominator.
pub fn residue(number: &BigRational, prime: Modulus) -> u64 {
    prime.mul(prime.reduce(number.numer()), invert(prime, prime.reduce(number.denom())))
}

fn integer(digits: &str) -> BigInt {
    digits.parse().expect("a scheme holds the digits that this program wrote")
}
