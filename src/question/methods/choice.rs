//! Choosing among the offers.

use super::job::{Found, Job, Offer};
use super::search;
use super::table::METHODS;
use crate::engine::Cost;
use crate::engine::search::FORMAT as SEARCH_FORMAT;
use crate::store::format_of;
use crate::{Error, ErrorKind, Result};

/// Below this many steps, nothing is gained by asking further methods.
const TRIFLE: f64 = 2e6;

/// Stored work that takes fewer steps is swept, so that its shards merge with those of the first release.
const SHORT_SWEEP: f64 = 2e8;

/// A step counts as so many bytes in ranking what cannot be done.
const BYTES_PER_STEP: f64 = 1e-4;

/// An offer that may not fit is tried first only if it is so many times faster.
const DOUBT: f64 = 100.0;

type Offers<'a> = Vec<(&'static str, Offer<'a>)>;

/// The offers, the best first. It is an error if the only methods that apply refuse.
fn ranked(job: Job<'_>) -> Result<Offers<'_>> {
    let is_searched = job.is_stored().then(|| is_stored_by_search(job)).transpose()?;
    ranked_among(job, &|name| is_searched.is_none_or(|is_searched| is_searched == (name == search::NAME)))
}

/// A checkpoint goes on as it began. Otherwise the question alone decides, so that all shards agree.
fn is_stored_by_search(job: Job<'_>) -> Result<bool> {
    if let Some(format) = job.count.safeguards.checkpoint.as_deref().and_then(format_of) {
        return Ok(format == SEARCH_FORMAT);
    }
    let settings = &job.settings.nominal();
    Ok(match ranked_among(Job { settings, ..job }, &|_| true).as_deref() {
        Ok([(search::NAME, _), others @ ..]) => {
            others.iter().all(|(_, offer)| offer.cost.steps > SHORT_SWEEP)
        }
        Err(error) if error.kind() != ErrorKind::Limit => return Err(error.clone()),
        _ => false,
    })
}

/// Those that can be done go by their time, and then the others by how far out of reach they are.
fn ranked_among<'a>(mut job: Job<'a>, is_asked: &dyn Fn(&str) -> bool) -> Result<Offers<'a>> {
    let settings = job.settings;
    let rank = |offer: &Offer| match offer.is_feasible(settings) {
        true => (false, offer.cost.steps),
        false if offer.is_worth_a_try(settings) => (false, offer.cost.steps * DOUBT),
        false => (true, offer.cost.bytes as f64 + offer.cost.steps * BYTES_PER_STEP),
    };
    let (mut offers, mut refusal) = (Offers::new(), None::<Error>);
    for method in METHODS.iter().filter(|method| is_asked(method.name)) {
        match method.offer(job) {
            Ok(Some(offer)) => {
                if offer.is_feasible(settings) {
                    job.to_beat = job.to_beat.min(offer.cost.steps);
                }
                let place = offers.partition_point(|(_, known)| rank(known) <= rank(&offer));
                offers.insert(place, (method.name, offer));
            }
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::Limit => refusal = Some(error),
            Err(error) => return Err(error),
        }
        if job.to_beat < TRIFLE {
            break;
        }
    }
    refusal.filter(|_| offers.is_empty()).map_or(Ok(offers), Err)
}

/// The name and the cost of the method that would run, if any applies.
pub(in crate::question) fn cheapest(job: Job<'_>) -> Result<Option<(&'static str, Cost)>> {
    Ok(ranked(job)?.first().map(|(name, offer)| (*name, offer.cost)))
}

/// The cost of the cheapest method that is within every limit, if there is one.
pub(in crate::question) fn feasible(job: Job<'_>) -> Option<Cost> {
    ranked(job).ok()?.iter().find(|(_, offer)| offer.is_feasible(job.settings)).map(|(_, offer)| offer.cost)
}

/// Gives `sink` what the cheapest method finds, with its name. It is false if no method applies.
///
/// A method that meets a limit before it has found anything gives way to the next that fits.
pub(in crate::question) fn run(
    job: Job<'_>,
    sink: &mut dyn FnMut(&'static str, Found) -> Result<()>,
) -> Result<bool> {
    let job = Job { settings: &job.question.memo.leaving(job.settings), ..job };
    let mut refusal = None;
    for (name, offer) in ranked(job)? {
        if refusal.is_some() && !offer.is_feasible(job.settings) {
            continue;
        }
        let mut has_found = false;
        match (offer.work)(&mut |found| {
            has_found = true;
            sink(name, found)
        }) {
            Err(error) if error.kind() == ErrorKind::Limit && !has_found => refusal = refusal.or(Some(error)),
            done => return done.map(|()| true),
        }
    }
    refusal.map_or(Ok(false), Err)
}
