//! Each method of the engine against the plain sweep, on boards too large for brute force.

use std::num::NonZero;

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{brute, plain, ruled_problem, trials};
use crate::algebra::dense::DensePolynomial;
use crate::algebra::modular::Modulus;
use crate::chess::{Board, MoveGraph, Piece, Rule, Wrap};

use crate::engine::sweep::counter::Counter;
use crate::engine::sweep::direction::{Candidate, Direction};
use crate::engine::sweep::evaluation::{Evaluator, Holding, Pass, Sweep, Workspace};
use crate::engine::sweep::exact::Exact;
use crate::engine::sweep::graph::Graph;
use crate::engine::sweep::passes::Passes;
use crate::engine::sweep::plan::{Blocks, Options, Plan};
use crate::engine::sweep::state_count::StateCount;
use crate::engine::sweep::{Among, Transfer, count, count_heights, rules};
use crate::engine::{Goal, Outcome, Problem};
use crate::{Error, ErrorKind, Settings};

fn graph_of(problem: &Problem) -> Graph {
    Graph::new(MoveGraph::new(&problem.board, &problem.piece, &Settings::default()).unwrap(), problem.rule)
}

fn plainly(problem: &Problem, degree: Option<usize>) -> Vec<BigInt> {
    plain::polynomial(&graph_of(problem), degree)
}

fn knights(sides: &[u64]) -> Problem {
    Problem::new(&Board::of_sides(sides, Wrap::None), &Piece::knight())
}

fn total_goal() -> Goal {
    Goal::At { q: BigInt::from(1).into(), modulus: None }
}

#[test]
fn the_plain_sweep_agrees_with_brute_force() {
    for mut random in trials(150) {
        let problem = ruled_problem(&mut random, 18);
        assert_eq!(plainly(&problem, None), brute::polynomial(&problem), "{problem:?}");
    }
}

#[test]
fn every_direction_mirror_bisection_and_trace_agrees_with_the_plain_sweep() {
    let (settings, goal) = (Settings::default(), Goal::Polynomial);
    let (mut bisects, mut mirrors) = (0, 0);
    for mut random in trials(400) {
        let problem = ruled_problem(&mut random, 32);
        let (board, graph, expected) = (&problem.board, graph_of(&problem), plainly(&problem, None));
        let axis = random.random_range(0..board.dimension());
        let straight = if board.wraps(axis) { Direction::Inward(axis) } else { Direction::Along(axis) };
        let slanted = if board.dimension() > 1 { Direction::Diagonal(-1) } else { Direction::Outward };
        let others = [Direction::Against(axis), Direction::Outward, Direction::Searched, slanted];
        for direction in [straight, *others.choose(&mut random).unwrap()] {
            let layout =
                direction.lay_out(&graph, (direction != straight).then(|| graph.distances()).as_deref());
            let bound = rules::bound(&layout);
            assert!(expected.iter().zip(&bound.bits(graph.len())).all(|(c, &bits)| c.bits() <= bits));
            assert!(expected.iter().sum::<BigInt>() <= bound.at(&1.into(), &1.into()));
            // So many states that a mirror, a bisection or a trace is used wherever there is one.
            let count = StateCount { states: 1e12, rough: false, degree: None };
            let mut sweep = Sweep::of(board, &graph, Candidate { direction, layout, count });
            sweep.count.states = 5000.0;
            let bisected = sweep.bisects();
            (bisects, mirrors) = (bisects + usize::from(bisected), mirrors + usize::from(sweep.is_mirrored));
            let counter = Counter::of_sweeps(board, None, vec![sweep], &goal);
            let exact = Exact::new(&counter.sweeps, &bound, &goal).map(|mut exact| {
                exact.forecast.pass.bisected = bisected;
                exact.run(&settings)
            });
            let sampled = counter.schemes(false, true, &settings).unwrap().into_iter().map(|scheme| {
                let samples = scheme.samples();
                let mut passes = Passes::new(&counter.sweeps, &samples, true, &settings).unwrap();
                passes.forecasts.retain(|forecast| forecast.pass.bisected == bisected);
                passes.forecasts.shuffle(&mut random);
                passes.solve(&scheme)
            });
            let total = Exact::new(&counter.sweeps, &bound, &total_goal()).map(|mut exact| {
                exact.forecast.pass.bisected = bisected;
                exact.run(&settings).unwrap()
            });
            let sum = [Outcome::Value(expected.iter().sum::<BigInt>().into())];
            assert!(total.is_none_or(|total| total == sum), "{direction:?} {problem:?}");
            for found in exact.into_iter().chain(sampled) {
                assert_eq!(found.unwrap(), [Outcome::Terms(expected.clone())], "{direction:?} {problem:?}");
            }
        }
    }
    assert!(bisects > 15 && mirrors > 100, "{bisects} {mirrors}");
}

#[test]
fn whole_numbers_in_many_blocks_and_limbs_agree_with_samples() {
    let settings = Settings::default();
    for (sides, piece, rule) in [
        ([12, 12], "knight", Rule::Independent),
        ([13, 11], "knight", Rule::Independent),
        ([19, 19], "king", Rule::Independent),
        ([70, 4], "camel", Rule::Independent),
        ([13, 11], "wazir", Rule::Dominating),
        ([9, 7], "knight", Rule::Maximal),
        ([11, 9], "king", Rule::TotalDominating),
        ([40, 4], "king", Rule::MinimalDominating),
        ([40, 5], "wazir", Rule::ConnectedDominating),
    ] {
        let problem =
            Problem { rule, ..Problem::new(&Board::of_sides(&sides, Wrap::None), &piece.parse().unwrap()) };
        let mut counter = Counter::new(&problem, &Goal::Polynomial, &settings).unwrap();
        let exact = Exact::new(&counter.sweeps, &rules::bound(&counter.sweeps[0].layout), &Goal::Polynomial)
            .unwrap()
            .run(&settings);
        (counter.sweeps[0].is_mirrored, counter.sweeps[0].bisection) = (false, None);
        assert_eq!(exact.unwrap(), counter.run_samples(&settings).unwrap(), "{problem:?}");
    }
}

#[test]
fn merging_the_states_of_a_cover_changes_no_count() {
    let (settings, options) = (Settings::default(), Options { may_merge: true, ..Options::default() });
    for mut random in trials(60) {
        let problem = ruled_problem(&mut random, 36);
        let layout = Direction::Along(0).lay_out(&graph_of(&problem), None);
        // Short blocks end in the middle of a row, where squares have the fewest coverers left.
        let (longest, mirror) = (random.random_range(1..4), layout.has_mirror().then(|| layout.reversal()));
        let blocks = Blocks::new(&layout, 100, longest, mirror.filter(|_| random.random()));
        let evaluator = Evaluator::whole(Plan::new(&layout, &blocks, &options, &settings).unwrap().0);
        let mut workspace = Workspace::new(evaluator.room(), 1024, 1, &settings);
        let terms =
            evaluator.count(Among::Pieces(usize::MAX), &mut workspace, &settings.meter("", 0)).unwrap();
        let terms = DensePolynomial::from_iter(terms[0].iter().cloned().map(BigInt::from));
        assert_eq!(terms, plainly(&problem, None).into(), "{problem:?}");
    }
    // Without merging, 17,025 states come before the last row.
    let problem = Problem { rule: Rule::Maximal, ..knights(&[7, 7]) };
    let layout = Direction::Along(0).lay_out(&graph_of(&problem), None);
    let plan = Plan::new(&layout, &Blocks::new(&layout, 64, 7, None), &options, &settings).unwrap().0;
    assert!(plan.states_at(Some(42)).unwrap() < 3000);
}

#[test]
fn a_total_in_a_few_words_is_right_or_given_up() {
    let (settings, goal) = (Settings::default(), total_goal());
    for (lengths, bisected) in [((20..260).step_by(7), false), ((100..500).step_by(13), true)] {
        let outcomes = lengths.map(|length| {
            let counter = Counter::new(&knights(&[length, 4]), &goal, &settings).unwrap();
            assert!(!bisected || counter.sweeps[0].bisects());
            let mut exact =
                Exact::new(&counter.sweeps, &rules::bound(&counter.sweeps[0].layout), &goal).unwrap();
            exact.forecast.pass = Pass { bisected, cell: 16, holding: Holding::Total };
            let expected = counter.run_samples(&settings).unwrap();
            exact.run(&settings).map(|total| assert_eq!(total, expected)).map_err(|refusal| refusal.kind())
        });
        assert_eq!(outcomes.dedup().collect_vec(), [Ok(()), Err(ErrorKind::Limit)]);
    }
    // No piece attacks another, so the estimate of the bits is too low.
    let lone = Problem::new(&Board::of_sides(&[24, 24], Wrap::None), &"leaper:30,31".parse().unwrap());
    assert_eq!(count(&lone, &goal, &settings).unwrap(), Outcome::Value((BigInt::from(1) << 576u32).into()));
}

#[test]
fn a_long_board_bounded_by_its_total_agrees_with_whole_numbers() {
    let (settings, goal) = (Settings::default(), Goal::Polynomial);
    let counter = Counter::new(&knights(&[701, 3]), &goal, &settings).unwrap();
    let mut exact = Exact::new(&counter.sweeps, &rules::bound(&counter.sweeps[0].layout), &goal).unwrap();
    exact.forecast.pass.bisected = false;
    assert_eq!(counter.run_samples(&settings).unwrap(), exact.run(&settings).unwrap());
    assert!(
        counter.scheme_used().unwrap().samples().len()
            < counter.stored_scheme(&settings).unwrap().samples().len()
    );
}

#[test]
fn few_pieces_on_wide_boards_agree_with_the_plain_sweep() {
    for mut random in trials(60) {
        let (problem, degree) = (ruled_problem(&mut random, 100), random.random_range(0..3));
        let found = count(&problem, &Goal::Terms(degree), &Settings::default()).unwrap().up_to(Some(degree));
        let nonzero = |terms: Vec<BigInt>| {
            terms.into_iter().enumerate().filter(|(_, ways)| *ways != BigInt::ZERO).collect_vec()
        };
        assert_eq!(nonzero(found), nonzero(plainly(&problem, Some(degree))), "{problem:?}");
    }
}

#[test]
fn heights_and_transfers_agree_with_single_counts() {
    let (settings, modulus) = (Settings::default(), Modulus(1_000_000));
    let pieces = ["knight", "king", "steps:1,2;0,1", "dabbaba", "steps:0,1"];
    for (piece, wrap, (_, rule)) in iproduct!(pieces, [Wrap::None, Wrap::Cylinder], Rule::NAMES) {
        let piece = piece.parse().unwrap();
        let problem = |rows| Problem { rule, ..Problem::new(&Board::of_sides(&[rows, 3], wrap), &piece) };
        let expected = (0..=9).map(|rows| plainly(&problem(rows), None)).collect_vec();
        let heights = count_heights(&problem(9), 0, &Goal::Polynomial, &settings).unwrap().unwrap();
        assert_eq!(
            heights.into_iter().map(|own| own.up_to(None)).collect_vec(),
            expected,
            "{:?}",
            problem(9)
        );
        let at_three = |terms: &Vec<BigInt>| {
            modulus.reduce(&DensePolynomial::from(terms.clone()).scaled_at(&3.into(), &1.into()))
        };
        let transfer = Transfer::new(&problem(1).board, &piece, rule, &settings).unwrap();
        assert_eq!(
            transfer.values(3, modulus).take(10).collect_vec(),
            expected.iter().map(at_three).collect_vec()
        );
    }
}

#[test]
fn a_shuffled_board_gets_an_order_nearly_as_narrow_as_its_rows() {
    let mut graph = graph_of(&knights(&[11, 11]));
    for mut random in trials(5) {
        let mut names = graph.vertices().collect_vec();
        names.shuffle(&mut random);
        for (around, &name) in graph.moves.neighbours.clone().iter().zip(&names) {
            graph.moves.neighbours[name as usize] =
                around.iter().map(|&to| names[to as usize]).sorted().collect();
        }
        assert!(Direction::Searched.lay_out(&graph, None).widths().into_iter().all(|width| width <= 25));
    }
}

#[test]
fn threads_and_memory_change_no_answer() {
    let problem = knights(&[13, 13]);
    let ask = |settings: Settings| count(&problem, &Goal::Polynomial, &settings);
    let expected = ask(Settings::default()).unwrap();
    for threads in [1, 5] {
        assert_eq!(ask(Settings::default().threads(NonZero::new(threads).unwrap())).unwrap(), expected);
    }
    let refusal = ask(Settings::default().memory(4 << 20)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    let least =
        refusal.to_string().split(' ').find_map(|word| word.strip_suffix('M')?.parse::<f64>().ok()).unwrap();
    assert_eq!(
        ask(Settings::default().threads(NonZero::new(8).unwrap()).memory((least * 1048576.0) as u64))
            .unwrap(),
        expected
    );
}

#[test]
fn a_plain_plan_goes_on_where_a_bisection_met_a_limit() {
    let settings = Settings::default();
    let counter = Counter::new(&knights(&[150, 4]), &Goal::Polynomial, &settings).unwrap();
    let samples = counter.schemes(false, false, &settings).unwrap()[1].samples();
    let mut passes = Passes::new(&counter.sweeps, &samples, true, &settings).unwrap();
    passes.forecasts.sort_by_key(|forecast| !forecast.pass.bisected);
    let (mut seen, mut has_failed) = (Vec::new(), false);
    let mut sink = |found: &[_], _| {
        if !seen.is_empty() && !std::mem::replace(&mut has_failed, true) {
            return Err(Error::limit("no room"));
        }
        seen.extend_from_slice(found);
        Ok(())
    };
    passes.run(&mut sink).unwrap();
    assert!(has_failed && seen == samples);
}

#[test]
fn the_plan_has_about_the_states_that_were_counted() {
    let settings = Settings::default();
    for problem in [knights(&[12, 12]), knights(&[30, 11])] {
        let sweep = Sweep { is_mirrored: false, ..Sweep::best(&problem.board, &graph_of(&problem), None) };
        let pass = Pass { bisected: false, cell: 64, holding: Holding::Samples };
        let peak = Evaluator::new(&sweep, pass, &settings).unwrap().plan.peak_states() as f64;
        assert!((0.7 * peak..1.5 * peak).contains(&sweep.count.states), "{peak} {:?}", sweep.count);
    }
}
