//! Boxes of values for letters, and their points from the smallest up.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::algebra::expression::Bindings;

/// The upper end of a range that has none.
pub(super) const ENDLESS: u64 = u64::MAX;

/// The least and the greatest value of each letter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Region(pub BTreeMap<char, (u64, u64)>);

/// Points are ordered by their sum, and then by their letters in alphabetical order.
pub(super) fn rank(point: &Bindings) -> (u128, Vec<u64>) {
    (point.values().map(|&value| u128::from(value)).sum(), point.values().copied().collect())
}

/// As in `m = 3, n = 41`.
pub(super) fn point_text(point: &Bindings) -> String {
    point.iter().map(|(letter, value)| format!("{letter} = {value}")).join(", ")
}

impl Region {
    pub fn from(corner: &Bindings) -> Self {
        Self(corner.iter().map(|(&letter, &low)| (letter, (low, ENDLESS))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.values().any(|(low, high)| low > high)
    }

    pub fn is_endless(&self) -> bool {
        self.0.values().any(|&(_, high)| high == ENDLESS)
    }

    pub fn contains(&self, point: &Bindings) -> bool {
        point
            .iter()
            .all(|(letter, value)| self.0.get(letter).is_none_or(|(low, high)| (low..=high).contains(&value)))
    }

    /// Its smallest point.
    pub fn corner(&self) -> Bindings {
        self.0.iter().map(|(&letter, &(low, _))| (letter, low)).collect()
    }

    /// The letters that have only one value.
    pub fn fixed(&self) -> Bindings {
        self.0
            .iter()
            .filter(|(_, (low, high))| low == high)
            .map(|(&letter, &(low, _))| (letter, low))
            .collect()
    }

    /// The number of points, or more than can be visited.
    pub fn size(&self) -> u64 {
        self.0
            .values()
            .fold(1, |size, (low, high)| size.saturating_mul(high.saturating_add(1).saturating_sub(*low)))
    }

    /// The part where `letter` is from `low` to `high`.
    #[must_use]
    pub fn within(&self, letter: char, low: u64, high: u64) -> Self {
        let mut part = self.clone();
        part.0.entry(letter).and_modify(|own| *own = (own.0.max(low), own.1.min(high)));
        part
    }

    /// The part where the letters of `point` have its values.
    #[must_use]
    pub fn at(&self, point: &Bindings) -> Self {
        point.iter().fold(self.clone(), |part, (&letter, &value)| part.within(letter, value, value))
    }

    /// Its points in the order of [`rank`].
    pub fn points(&self) -> impl Iterator<Item = Bindings> + use<> {
        let (corner, is_empty) = (self.corner(), self.is_empty());
        let widths = self.0.values().map(|(low, high)| high.saturating_sub(*low)).collect_vec();
        let sums = (0..=room(&widths)).take_while(move |_| !is_empty);
        sums.flat_map(move |sum| shares(sum, widths.clone())).map(move |steps| {
            corner.iter().zip(steps.iter().rev()).map(|((&letter, low), step)| (letter, low + step)).collect()
        })
    }
}

fn room(widths: &[u64]) -> u64 {
    widths.iter().fold(0, |sum, &width| sum.saturating_add(width))
}

/// The ways to share `sum` within `widths`, in dictionary order. Each is listed backwards.
fn shares(sum: u64, widths: Vec<u64>) -> Box<dyn Iterator<Item = Vec<u64>>> {
    let Some((&width, rest)) = widths.split_first() else { return Box::new(std::iter::once(Vec::new())) };
    let rest = rest.to_vec();
    Box::new(
        (sum.saturating_sub(room(&rest))..=sum.min(width))
            .flat_map(move |first| shares(sum - first, rest.clone()).update(move |share| share.push(first))),
    )
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranges = self.0.iter().map(|(letter, &(low, high))| match high {
            _ if low > high => format!("no {letter} from {low} on"),
            ENDLESS => format!("{letter} >= {low}"),
            _ if low == high => format!("{letter} = {low}"),
            _ => format!("{low} <= {letter} <= {high}"),
        });
        f.write_str(&ranges.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_come_smallest_first() {
        let region = Region([('d', (2, 4)), ('m', (0, 5)), ('n', (3, 4))].into());
        let all = itertools::iproduct!(2..=4, 0..=5, 3..=4)
            .map(|(d, m, n)| Bindings::from([('d', d), ('m', m), ('n', n)]));
        assert_eq!(region.points().collect_vec(), all.sorted_by_key(rank).collect_vec());
        assert_eq!(region.size(), 36);
        assert_eq!(region.within('d', 5, 9).points().count(), 0);
        assert_eq!(Region::default().points().collect_vec(), [Bindings::new()]);
    }
}
