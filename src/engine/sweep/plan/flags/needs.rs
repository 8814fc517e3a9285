//! What the squares that are not yet covered still need. Knowing that merges states, and ends hopeless ones early.
//!
//! Such a square needs a piece on one of its *coverers*: the coming squares that would cover it. If each of those covers a
//! second square too, the second is as good as covered, and its flag is set. If pieces exclude each other and all the
//! coverers are flagged, the state is hopeless.

use itertools::Itertools;

use crate::engine::sweep::layout::Layout;

/// What follows from a state in which one flag is clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Need<Flag, Flags> {
    pub clear: Flag,
    /// These may be set.
    pub implied: Flags,
    /// If all these are set, the state cannot be finished.
    pub fatal: Option<Flags>,
}

/// The needs that speak only of the `open` flags. Only the squares that are `coming` may still take a piece.
pub fn needs(
    layout: &Layout,
    open: &[usize],
    is_coming: impl Fn(usize) -> bool,
) -> Vec<Need<usize, Vec<usize>>> {
    let (roles, excludes) = (&layout.roles, layout.rule.excludes());
    let covers = |from: usize, to: usize| {
        layout.touches(from).contains(&to) && (from != to || roles[to].covers_itself)
    };
    let need = |&clear: &usize| {
        let is_coverer = |&from: &usize| is_coming(from) && roles[from].weight > 0 && covers(from, clear);
        let coverers = layout.touches(clear).filter(is_coverer).collect_vec();
        // Other coming squares say little, and would keep the rows near the end from sharing their stages.
        (roles[clear].is_bare && (!is_coming(clear) || coverers.len() < 2)).then_some(())?;
        // If pieces exclude each other, a flag would keep a piece off a coverer.
        let is_implied = |&flag: &usize| {
            flag != clear
                && !(excludes && coverers.contains(&flag))
                && coverers.iter().all(|&from| covers(from, flag))
        };
        let implied = open.iter().copied().filter(is_implied).collect_vec();
        let is_seen = excludes && coverers.iter().all(|flag| open.contains(flag));
        (is_seen || !implied.is_empty()).then(|| Need { clear, implied, fatal: is_seen.then_some(coverers) })
    };
    open.iter().filter_map(need).collect()
}

impl<Flag: Copy, Flags: AsRef<[Flag]>> Need<Flag, Flags> {
    /// The same with other names for the flags.
    pub fn renamed<One, Many: FromIterator<One>>(&self, name: impl Fn(Flag) -> One) -> Need<One, Many> {
        let all = |flags: &Flags| flags.as_ref().iter().map(|&flag| name(flag)).collect();
        Need { clear: name(self.clear), implied: all(&self.implied), fatal: self.fatal.as_ref().map(all) }
    }
}
