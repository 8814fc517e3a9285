//! A few leapers, by their connected clusters.

use itertools::Itertools;

use super::job::{self, Independent, Offered};
use crate::chess::{Size, Wrap};
use crate::engine::{Cost, Goal};
use crate::formula::placement::cost::{self, TRIFLE};
use crate::formula::placement::{self, Clusters, Holes, symmetric};

/// Past this many axes, a piece has too many leaps to list for the sake of two pieces.
const MAX_PAIR_AXES: usize = 8;

pub(super) fn number(job: Independent<'_>) -> Offered<'_> {
    let (instance, settings) = (job.instance(), job.settings);
    let (problem, &Goal::Term(k)) = (&instance.problem, &instance.goal) else { return Ok(None) };
    let allowed = job.to_beat.min(cost::direct(&problem.board, job.piece(), k));
    let is_crowded = k > 20 && instance.squares() <= 2500.into();
    if allowed < TRIFLE || is_crowded {
        return Ok(None);
    }
    let sizes = instance.sides().into_iter().map(Size::Number).collect_vec();
    let Some(leaper) = placement::as_leaper(job.piece(), &sizes, problem.board.wrap())? else {
        return Ok(None);
    };
    let Some(board) = placement::free_squares(problem)? else { return Ok(None) };
    if board.has_walls() && !job.piece().is_leaper() {
        return Ok(None);
    }
    let quotients =
        if problem.up_to_symmetry { symmetric::cost(&board, &leaper, k)? } else { Some(Cost::default()) };
    let Some(quotients) = quotients else { return Ok(None) };
    let holes = Holes::new(&board, &leaper, k)?;
    let Some(clusters) =
        Clusters::new(&board, &leaper, k, allowed - holes.steps, &job.question.memo, settings)?
    else {
        return Ok(None);
    };
    let steps = clusters.cost.steps + holes.steps + quotients.steps;
    job::ways(Cost { steps, bytes: clusters.cost.bytes.max(quotients.bytes), ..clusters.cost }, move || {
        let series = clusters.series(settings)? - &holes.series(settings)?;
        let placements = series.exponential(k + 1).coefficient(k);
        if problem.up_to_symmetry {
            symmetric::orbits(problem, k, placements, settings)
        } else {
            Ok(placements)
        }
    })
}

pub(super) fn formula(job: Independent<'_>) -> Offered<'_> {
    let (board, k) = (&job.question.board, job.count.k.and_then(Size::number));
    let (Some(k), Some(sides), true) = (k, board.sides()?, job.is_plain()) else { return Ok(None) };
    if k == 2 && sides.len() > MAX_PAIR_AXES {
        return Ok(None);
    }
    let Some(leaper) = placement::as_leaper(job.piece(), &sides, board.wrap)? else { return Ok(None) };
    let k = usize::try_from(k).unwrap_or(usize::MAX / 2);
    job::formula(move || placement::formula(board, &sides, &leaper, k, &job.question.memo, job.settings))
}

/// Whether the job asks for the orbits of leapers on a box with nothing else to it.
fn wants_plain_orbits(job: Independent<'_>) -> bool {
    let (board, count) = (&job.question.board, job.count);
    let is_bare = board.graph.is_none() && board.holes.is_empty() && count.placed.is_empty();
    let is_box = !board.is_triangle() && board.wrap == Wrap::None;
    count.up_to_symmetry && job.piece().is_leaper() && is_bare && is_box
}

pub(super) fn orbits(job: Independent<'_>) -> Offered<'_> {
    let (&Goal::Term(k), &[side, other]) = (&job.instance().goal, &job.instance().sides()[..]) else {
        return Ok(None);
    };
    if side != other || !wants_plain_orbits(job) {
        return Ok(None);
    }
    let (settled, steps) = symmetric::range_and_steps(job.piece(), k)?;
    if side < settled || steps > symmetric::MAX_STEPS {
        return Ok(None);
    }
    let memo = &job.question.memo;
    let steps = if memo.known_orbits(job.piece(), k).is_some() { TRIFLE } else { steps };
    job::ways(Cost::of_steps(steps), move || symmetric::on_square(side, job.piece(), k, memo, job.settings))
}

pub(super) fn orbit_formula(job: Independent<'_>) -> Offered<'_> {
    let (board, k) = (&job.question.board, job.count.k.and_then(Size::number));
    let (Some(k), Some(&[side @ Size::Linear { .. }, other])) = (k, board.sides()?.as_deref()) else {
        return Ok(None);
    };
    if side != other || !wants_plain_orbits(job) {
        return Ok(None);
    }
    let k = usize::try_from(k).unwrap_or(usize::MAX / 2);
    job::formula(move || symmetric::formula(board, side, job.piece(), k, &job.question.memo, job.settings))
}
