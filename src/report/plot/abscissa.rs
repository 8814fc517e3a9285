//! The horizontal axis, which carries the whole numbers that a letter takes.

use itertools::Itertools;

use super::font::{self, LABEL, power_of_ten};
use super::scale::{Tick, round_step};

pub(super) struct Abscissa {
    /// Rising, and at least one.
    values: Vec<u64>,
    first: u64,
    last: u64,
    pub is_logarithmic: bool,
}

impl Abscissa {
    pub fn new(values: impl Iterator<Item = u64>) -> Self {
        let mut values = values.unique().sorted().collect_vec();
        if values.is_empty() {
            values.push(0);
        }
        let (first, middle, last) = (values[0], values[(values.len() - 1) / 2], values[values.len() - 1]);
        // As with 1, 10, 100, 1000, where even spacing would crowd most values into one corner.
        let is_logarithmic = first > 0 && last / first >= 100 && middle <= last / 8 && values.len() > 2;
        Self { values, first, last, is_logarithmic }
    }

    /// From 0 to 1.
    pub fn position(&self, value: u64) -> f64 {
        if self.first == self.last {
            0.5
        } else if self.is_logarithmic {
            (value as f64 / self.first as f64).ln() / (self.last as f64 / self.first as f64).ln()
        } else {
            (value - self.first) as f64 / (self.last - self.first) as f64
        }
    }

    /// Ticks whose labels fit side by side in `width`: at the values themselves if possible.
    pub fn ticks(&self, width: f64) -> Vec<Tick> {
        let tick = |value, label| Tick { position: self.position(value), label: Some(label) };
        let room = (font::width(&self.last.to_string(), LABEL) + LABEL) / width;
        let mut gaps = self.values.iter().map(|&value| self.position(value)).tuple_windows();
        if gaps.all(|(one, next)| next - one >= room) {
            self.values.iter().map(|&value| tick(value, value.to_string())).collect()
        } else if self.is_logarithmic {
            let powers = (0..=self.last.ilog10()).filter(|&power| 10u64.pow(power) >= self.first);
            let every = if self.last / self.first > 1 << 40 { 2 } else { 1 };
            powers.step_by(every).map(|power| tick(10u64.pow(power), power_of_ten(power.into()))).collect()
        } else {
            let ticks = whole_ticks(self.first, self.last, room.max(1.0 / 12.0));
            ticks.map(|value| tick(value, value.to_string())).collect()
        }
    }
}

/// Round numbers from `first` to `last`, at least the fraction `room` of that range apart.
pub(super) fn whole_ticks(first: u64, last: u64, room: f64) -> impl Iterator<Item = u64> {
    let step = round_step(((last - first) as f64 * room).max(1.0)).round() as u64;
    (first.div_ceil(step)..=last / step).map(move |index| index * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_whole_and_fit() {
        let labels = |values: Vec<u64>| {
            Abscissa::new(values.into_iter()).ticks(450.0).into_iter().filter_map(|tick| tick.label).join(" ")
        };
        assert_eq!(labels(vec![7]), "7");
        assert_eq!(labels(vec![8, 4, 6, 4]), "4 6 8");
        assert_eq!(labels((1..=45).collect()), "5 10 15 20 25 30 35 40 45");
        assert_eq!(labels(vec![1, 10, 100, 1000]), "1 10 100 1000");
        assert_eq!(labels(vec![1, 10, 11, 1000]), "10⁰ 10¹ 10² 10³");
        let far = 3_000_000_000_000_000_000;
        assert_eq!(labels((far + 1..far + 20).collect()), (far + 10).to_string());
    }
}
