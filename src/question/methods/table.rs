//! The table of methods.

use super::job::{Independent, Job, Offered, Want};
use super::{clusters, matching, pairs, riders, rooks, search, squares, strip, sweep};

pub(super) struct Method {
    /// It completes "Counted by …".
    pub name: &'static str,
    pub scope: Scope,
    offers: Offers,
}

/// The jobs that a method is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// A count on one board.
    Board,
    /// The same, also with a checkpoint or a double check, or as a shard.
    LongRun,
    /// Counts on several boards at once.
    Boards,
    /// A count with a free letter.
    Letters,
    /// The same, also with a checkpoint.
    LongDerivation,
    /// The size alone of `--most` or `--fewest`.
    Size,
    List,
    Draw,
}

enum Offers {
    AnyRule(for<'a> fn(Job<'a>) -> Offered<'a>),
    Independent(for<'a> fn(Independent<'a>) -> Offered<'a>),
}

const fn any_rule(scope: Scope, name: &'static str, offer: for<'a> fn(Job<'a>) -> Offered<'a>) -> Method {
    Method { name, scope, offers: Offers::AnyRule(offer) }
}

const fn independent(
    scope: Scope,
    name: &'static str,
    offer: for<'a> fn(Independent<'a>) -> Offered<'a>,
) -> Method {
    Method { name, scope, offers: Offers::Independent(offer) }
}

/// Those that are quickest to ask come first.
pub(super) const METHODS: &[Method] = &[
    independent(Scope::Board, "the number of squares", squares::number),
    independent(Scope::Board, "the formulas for rooks", rooks::number),
    independent(Scope::Board, "Burnside's lemma for rooks", matching::rook_orbits),
    independent(Scope::Size, "a maximum matching", matching::size),
    independent(Scope::Board, "pairs of squares less moves", pairs::number),
    independent(Scope::Board, "the quasi-polynomial for riders", riders::number),
    independent(Scope::Board, "cluster expansion", clusters::number),
    independent(Scope::Board, "cluster expansion and Burnside's lemma", clusters::orbits),
    any_rule(Scope::Board, "the recurrence of a strip", strip::number),
    independent(Scope::Board, "matchings between lines", matching::lines),
    any_rule(Scope::LongRun, "a transfer-matrix sweep", sweep::count),
    any_rule(Scope::LongRun, search::NAME, search::count),
    any_rule(Scope::Size, search::NAME, search::size),
    any_rule(Scope::List, search::NAME, search::list),
    independent(Scope::Boards, "matchings between lines", matching::lines),
    any_rule(Scope::Boards, "the recurrence of a strip", strip::number),
    any_rule(Scope::Boards, "a transfer-matrix sweep", sweep::table),
    any_rule(Scope::Draw, "a transfer-matrix sweep", sweep::draw),
    independent(Scope::Letters, "the number of squares", squares::formula),
    independent(Scope::Letters, "the formulas for rooks", rooks::formula),
    independent(Scope::Letters, "cluster expansion", clusters::formula),
    independent(Scope::Letters, "pairs of squares less moves", pairs::formula),
    independent(Scope::LongDerivation, "the quasi-polynomial for riders", riders::formula),
    independent(Scope::Letters, "the rows of a strip", riders::on_strip),
    independent(Scope::Letters, "cluster expansion and Burnside's lemma", clusters::orbit_formula),
    any_rule(Scope::Letters, "the recurrence of a strip", strip::sequence),
];

impl Scope {
    fn holds(self, job: &Job<'_>) -> bool {
        match (job.want, job.instances) {
            (Want::Draw { .. }, _) => self == Self::Draw,
            (Want::List, _) => self == Self::List,
            (Want::Size, _) => matches!(self, Self::Size | Self::Board | Self::LongRun),
            (Want::Count, []) => {
                self == Self::LongDerivation
                    || self == Self::Letters && job.count.safeguards == Default::default()
            }
            (Want::Count, [_, _, ..]) => self == Self::Boards,
            (Want::Count, _) if job.count.safeguards == Default::default() => {
                matches!(self, Self::Board | Self::LongRun)
            }
            (Want::Count | Want::Shard { .. }, _) => self == Self::LongRun,
        }
    }
}

impl Method {
    pub fn offer<'a>(&self, job: Job<'a>) -> Offered<'a> {
        match self.offers {
            _ if !self.scope.holds(&job) => Ok(None),
            Offers::AnyRule(offer) => offer(job),
            Offers::Independent(offer) => Independent::of(job).map_or(Ok(None), offer),
        }
    }
}
