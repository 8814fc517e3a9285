//! Counts from the command line: published values, tables and refusals.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use itertools::Itertools;

use crate::common::{command, expect, plain, run};

#[test]
fn published_counts_are_reproduced() {
    let cases: Vec<_> = include_str!("../data/counts.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" => "))
        .collect();
    assert!(cases.len() > 10);
    for (arguments, values) in cases {
        let output = plain(&format!("count {arguments}"));
        let answers = output
            .lines()
            .map(|line| if arguments.contains("--for") { line.split_once(' ').unwrap().1 } else { line });
        assert_eq!(answers.collect::<Vec<_>>().join(" "), values, "{arguments}");
    }
}

#[test]
fn a_table_agrees_with_its_rows_asked_alone() {
    for question in [
        "3xN",
        "Nx4 --total",
        "4xN --most --piece king",
        "Nx3 --wrap cylinder --at -2/3",
        "triangle:N",
        "5x5 -k N --place a1",
        "NxN -k 3 --up-to-symmetry",
        "Nx3 --piece queen",
    ] {
        let table = plain(&format!("count {} --for n=0..7", question.replace('N', "n")));
        let alone = (0..=7)
            .map(|n| format!("{n} {}", plain(&format!("count {}", question.replace('N', &n.to_string())))));
        assert_eq!(table.lines().collect::<Vec<_>>(), alone.collect::<Vec<_>>(), "{question}");
    }
}

#[test]
fn placed_pieces_count_among_the_pieces() {
    assert_eq!(plain("count 3 --place center"), "0,1,8,20,16,2");
    assert_eq!(plain("count 3 --place center --at 2"), (2 + 8 * 4 + 20 * 8 + 16 * 16 + 2 * 32).to_string());
    assert_eq!(plain("count 3 --place center --most"), "5 2");
    assert_eq!(plain("count 3 --place center -k 0"), "0");
    assert_eq!(plain("count 3 --place corner -k 2 --probability"), "3/4");
    expect("count 8 --place a1 --place b3 --total", 0, "a1 and b3 attack each other");
    assert_eq!(plain("count 8 --place a1 --place b3"), "0");
}

#[test]
fn a_modulus_keeps_the_true_degree() {
    assert_eq!(plain("count 3 --mod 2"), "1,1,0,0,0,0");
    assert_eq!(plain("count 3 --total --place center --mod 9223372036854775808"), "47");
}

#[test]
fn the_recurrence_of_a_cover_has_room_for_every_orbit_of_states() {
    for question in [
        "40x3 --piece fers --rule total-dominating",
        "300x2x2 --rule maximal",
        "200x3 --piece 'steps:1,-1;1,1;2,-1;2,1' --rule dominating",
    ] {
        let by = |method| plain(&format!("count {question} --total --mod 10^9+7 --method {method}"));
        assert_eq!(by("strip"), by("sweep"), "{question}");
    }
}

#[test]
fn a_seed_repeats_a_draw() {
    let draw = |more: &str| plain(&format!("count 8 --piece queen --most --show 3 {more}"));
    assert_eq!(draw("--seed 1"), draw("--seed 1 --threads 1"));
    assert_ne!(draw("--seed 1"), draw("--seed 2"));
    expect("count 3 -k 6 --show 1", 2, "nothing to show");
}

#[test]
fn every_method_draws_uniformly() {
    for (question, methods) in [
        ("3x4 --piece king -k 3 --place a1", "search rejection"),
        ("2x3 --piece wazir --rule total-dominating", "search rejection"),
        ("3 --piece rook --rule maximal -k 3", "search rejection"),
        ("4 --piece queen -k 3 --up-to-symmetry", "search rejection"),
        ("3x4 --piece wazir --rule dominating --fewest", "search"),
        // This one is large enough for the search to break its symmetry.
        ("9 --piece queen --rule dominating -k 5", "search"),
    ] {
        let total = if question.contains("-k") {
            ""
        } else if question.contains("fewest") {
            "--part ways"
        } else {
            "--total"
        };
        let kinds: usize = plain(&format!("count {question} {total}")).parse().unwrap();
        for method in methods.split(' ') {
            let drawn = plain(&format!("count {question} --show {} --seed 1 --method {method}", 40 * kinds));
            let counts = drawn.split("\n\n").counts();
            let chi_squared: f64 = counts.values().map(|&times| (times as f64 - 40.0).powi(2) / 40.0).sum();
            assert_eq!(counts.len(), kinds, "{question} by {method}");
            assert!(chi_squared < kinds as f64 + 4.0 * (2.0 * kinds as f64).sqrt(), "{question} by {method}");
        }
    }
}

#[test]
fn a_draw_does_not_depend_on_the_machine() {
    for question in ["11 --piece queen -k 11", "30 --piece queen -k 4"] {
        let draw = |more: &str| plain(&format!("count {question} --show 2 --seed 5 {more}"));
        assert_eq!(draw("--threads 3"), draw("--threads 1 --memory 60M"));
    }
}

#[test]
fn the_sweep_and_the_search_list_the_same_placements() {
    for question in [
        "5 --rule dominating --fewest",
        "4x5 --piece queen -k 4",
        "3x23 --piece king --rule maximal --fewest --place 1,1",
    ] {
        let [swept, searched] = ["sweep", "search"].map(|method| {
            let list = plain(&format!("count {question} --list 3000 --method {method}"));
            list.split("\n\n").map(String::from).sorted().collect_vec()
        });
        assert!(swept.len() < 3000 && swept == searched, "{question}");
    }
    assert!(plain("count 129 --rule maximal --list 1").contains('N'));
    assert_eq!(plain("count 130 --rule dominating -k 6000 --list 2").matches('N').count(), 12000);
}

#[test]
fn shortcuts_agree_with_the_sweep() {
    let mut questions = Vec::new();
    for (board, rule) in ["0x2", "1", "1x4", "3", "4x3"].iter().cartesian_product([
        "dominating",
        "total-dominating",
        "maximal",
    ]) {
        for goal in ["", "-k 3", "--at -3", "--at 1/2", "--most", "--fewest", "--fewest --part size"] {
            questions.push((format!("{board} --piece rook --rule {rule} {goal}"), "rooks"));
        }
    }
    for (rule, k) in ["dominating", "total-dominating --place b2"].iter().cartesian_product([12, 16, 18]) {
        questions.push((format!("4x5 --hole 0,1 --rule {rule} -k {k}"), "gaps"));
    }
    for board in ["6 --wrap torus", "4x6 --wrap torus", "6 --wrap cylinder", "3x3x3 --wrap torus"] {
        for pieces in ["-k 2", "-k 3 --piece wazir", "-k 4 --piece king"] {
            questions.push((format!("{board} {pieces} --up-to-symmetry"), "clusters"));
        }
    }
    for (question, method) in questions {
        let by = |method: &str| plain(&format!("count {question} --method {method}"));
        assert_eq!(by(method), by("sweep"), "{question}");
    }
}

#[test]
fn bounds_and_reductions_settle_large_boards() {
    // OEIS A006075 with A006076, and A075561.
    assert_eq!(plain("count 12 --rule dominating --fewest"), "24 2");
    assert_eq!(plain("count 59 --piece king --rule dominating --fewest --part size"), "400");
    assert_eq!(plain("count 100 --piece queen --most --part size"), "100");
    assert_eq!(plain("count 100 --rule dominating -k 9999"), "10000");
}

#[test]
fn the_states_of_a_cover_are_forecast_within_a_factor_of_two() {
    // The most states of a stage in the whole plan.
    for (board, planned) in [("18 --piece king", 824_509), ("15x18 --piece king", 88_138)] {
        let estimate = plain(&format!("count {board} --rule dominating --total --method sweep --estimate"));
        let states: u64 = estimate.split(' ').next().unwrap().parse().unwrap();
        assert!((planned / 2..planned * 2).contains(&states), "{board}: {states}");
    }
}

#[test]
fn a_formula_has_an_estimate() {
    let seconds = |question: &str| -> u64 {
        plain(&format!("count {question} --estimate --threads 1"))
            .rsplit(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(
        seconds("3xn --total") == 0 && seconds("6xn --wrap cylinder --total") > 5 && seconds("nxn -k 14") > 5
    );
    expect("count nxn --total --estimate", 5, "formula");
}

#[test]
fn a_search_that_outruns_its_forecast_gives_way() {
    assert_eq!(
        plain("count 530x4 --piece king --most"),
        format!("530 {}", plain("count 530x4 --piece king -k 530"))
    );
}

#[test]
fn a_few_leapers_have_their_orbits_counted_by_clusters() {
    let question = "count 24 -k 5 --hole a1 --place 5,5 --up-to-symmetry";
    expect(question, 0, "cluster expansion");
    assert_eq!(plain(question), plain(&format!("{question} --double-check")));
}

#[test]
fn no_pieces_have_one_orbit() {
    assert_eq!(plain("count 8 -k 0 --up-to-symmetry"), "1");
    assert!(plain("count nxn -k 0 --up-to-symmetry").starts_with("1\n"));
}

#[test]
fn symmetries_and_quotients_count_against_the_budget() {
    expect("count 31x31x31 -k 4 --up-to-symmetry --memory 30M", 4, "memory");
}

#[test]
fn a_sweep_that_nearly_fits_is_tried_before_a_long_search() {
    let question = "count 10x8 --piece king --rule dominating -k 62";
    assert_eq!(plain(&format!("{question} --memory 16M")), plain(question));
}

#[test]
fn hours_of_work_are_not_begun_on_a_forecast_that_barely_fits() {
    expect("count 1000 -k 3 --double-check --memory 22G", 4, "memory");
}

#[test]
fn the_board_that_a_refusal_advises_fits() {
    let refusal = run("count 27x13 --total --memory 9M").stderr;
    let board = refusal.split_once("a board of ").unwrap().1.split(' ').next().unwrap();
    assert_eq!(run(&format!("count {board} --total --memory 9M")).status, 0, "{refusal}");
}

#[test]
fn a_slow_method_says_what_memory_would_speed_it_up() {
    let mut slow = command("count 9 --rule dominating --total --memory 100M");
    let mut child = slow.stderr(Stdio::piped()).spawn().unwrap();
    let (stderr, (sender, receiver)) = (child.stderr.take().unwrap(), mpsc::channel());
    std::thread::spawn(move || sender.send(BufReader::new(stderr).lines().next()));
    let note = receiver.recv_timeout(Duration::from_secs(120));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(note.unwrap().unwrap().unwrap().contains("sweep would be far faster"));
}

#[test]
fn a_refusal_names_the_flag_that_causes_it() {
    expect("count 1000000 -k 5 --double-check", 4, "another method answers");
    expect("count 8 --show 500000 --memory 20M", 4, "--show 500000");
}

#[test]
fn hopeless_counts_are_refused_with_what_would_fit() {
    for board in ["60x60", "1000000x1000000", "40 --piece queen", "9x9x9", "20 --memory 100M"] {
        let refusal = run(&format!("count {board}"));
        assert_eq!(refusal.status, 4, "{board}");
        assert!(
            refusal.stderr.contains("memory") && refusal.stderr.contains("would fit"),
            "{}",
            refusal.stderr
        );
    }
}

#[test]
fn matchings_are_counted_on_the_line_graph() {
    // A287225 and A004003.
    assert_eq!(
        plain("count nxn --rule matching --total --for n=0..5"),
        "0 1\n1 1\n2 1\n3 47\n4 8617\n5 4437215"
    );
    assert_eq!(plain("count 6 --piece wazir --rule matching --most"), "18 6728");
    assert_eq!(plain("count 2 --piece king --rule matching"), "1,6,3");
    let tilings = plain("count 2x3 --piece wazir --rule matching --most --list all");
    let mut tilings: Vec<_> = tilings.split("\n\n").collect();
    tilings.sort_unstable();
    assert_eq!(tilings, ["1 1 2\n3 3 2", "1 2 2\n1 3 3", "1 2 3\n1 2 3"]);
    for flags in ["4 --up-to-symmetry", "4 --place a1", "4 -k 2 --probability", "4 --occupied a1", "nxn -k 2"]
    {
        expect(&format!("count {flags} --rule matching"), 5, "matching");
    }
    expect("count 1000 --piece queen --rule matching", 4, "pairs of moves");
}
