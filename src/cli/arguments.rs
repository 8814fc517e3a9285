//! The flags, and their help. Values stay text here, so that reading them can give a precise error.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::help;
use crate::report::Format;

/// A value may start with a minus sign, but must not swallow the next flag.
fn not_a_flag(value: &str) -> Result<String, &'static str> {
    let is_name = |name: &str| {
        name.starts_with(char::is_lowercase) && name.chars().all(|c| c.is_lowercase() || c == '-')
    };
    match value.strip_prefix("--") {
        Some(name) if is_name(name) => Err("the value is missing, and this is the next flag"),
        _ => Ok(value.into()),
    }
}

/// Exact answers about chess pieces: random walks, non-attacking placements and mobility
#[derive(Parser)]
#[command(name = "knightly", version, max_term_width = 110, after_help = help::OVERVIEW)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// The chance that a randomly moving piece is still on the board
    #[command(after_help = help::WALK, allow_negative_numbers = true)]
    Walk(Asked<WalkFlags>),
    /// The ways to place pieces so that none attacks another
    #[command(after_help = help::COUNT, allow_negative_numbers = true)]
    Count(Asked<CountFlags>),
    /// The number of squares that a piece can move to
    #[command(after_help = help::MOBILITY, allow_negative_numbers = true)]
    Mobility(Asked<MobilityFlags>),
    /// Join the shards of one count
    #[command(after_help = help::MERGE, allow_negative_numbers = true)]
    #[command(mut_args = |flag| if flag.get_help_heading() == Some("Checking") { flag.hide(true) } else { flag })]
    Merge {
        /// The files that `count --shard` wrote, in any order
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Test the result against a plain sweep modulo an unused prime
        #[arg(long)]
        double_check: bool,
        #[command(flatten)]
        common: CommonFlags,
    },
    /// Print a script that completes knightly's flags in a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct Asked<V: Args> {
    #[command(flatten)]
    pub verb: V,
    #[command(flatten)]
    pub subject: SubjectFlags,
    #[command(flatten)]
    pub common: CommonFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Board and piece")]
pub(super) struct SubjectFlags {
    /// Rows first: 8, 3x7, 4x4x4, 8^3, triangle:9, inf, or with letters nxn, 6xn, n^d [default: 8x8]
    #[arg(help_heading = None)]
    pub board: Vec<String>,
    /// knight, king, queen, rook, bishop, wazir, fers, dabbaba, alfil, camel, zebra, giraffe, nightrider, amazon,
    /// sqrt5, hyperrook; leaper:1,2, rider:1,2, distance:5, 'steps:0,1;1,1'; or a sum such as king+knight
    /// [default: knight]
    #[arg(long)]
    pub piece: Vec<String>,
    /// Join the left and right edges, or all opposite edges
    #[arg(long, value_name = "SHAPE", ignore_case = true)]
    pub wrap: Option<Wrapping>,
    /// Remove a square; repeatable
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub hole: Vec<String>,
    /// Read the board from a grid of . for squares and # for holes; - is standard input
    #[arg(long, value_name = "FILE")]
    pub board_file: Option<PathBuf>,
    /// The characters that are squares in the board file
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub open: Option<String>,
    /// Riders stop at holes
    #[arg(long)]
    pub walls: bool,
    /// Make a table: n=1..12 or n=4,6,8; repeatable, the last letter running fastest
    #[arg(long = "for", value_name = "LETTER=VALUES", help_heading = "Answer")]
    pub axes: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Wrapping {
    Cylinder,
    Torus,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct WalkFlags {
    /// The number of moves, or a letter
    #[arg(long, value_name = "K")]
    pub moves: Option<String>,
    /// The start: a1, 0,0, corner or center; repeatable. all gives a map, and any the mean [default: corner]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub from: Vec<String>,
    /// Pick among all leaps and risk falling off, or among the legal moves
    #[arg(long, default_value = "blind", ignore_case = true)]
    pub rule: Rule,
    /// It stands on this square after K moves; start means where it began
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub to: Option<String>,
    /// It leaves the board within K moves
    #[arg(long)]
    pub leave: bool,
    /// Count the move sequences, not their chance
    #[arg(long)]
    pub paths: bool,
    /// The mean number of moves until it falls off, or with --rule legal until it reaches --to
    #[arg(long)]
    pub expected: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Rule {
    Blind,
    Legal,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct CountFlags {
    /// Only the placements of K pieces; a number or a letter
    #[arg(short, value_name = "K")]
    pub k: Option<String>,
    /// The placements of any number of pieces, none included
    #[arg(long)]
    pub total: bool,
    /// The value of the polynomial at a rational: 2, -1/2, 0.25
    #[arg(long, value_name = "Q", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub at: Option<String>,
    /// The largest number of pieces, and its count
    #[arg(long)]
    pub most: bool,
    /// With -k: the chance that K pieces on random distinct squares are at peace
    #[arg(long)]
    pub probability: bool,
    /// Only placements with a piece here, as one of the K; repeatable
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub place: Vec<String>,
    /// Count rotations, reflections and wrapped translations of a placement once
    #[arg(long)]
    pub up_to_symmetry: bool,
    /// Draw N placements uniformly at random, among those of -k or --most if given
    #[arg(long, value_name = "N")]
    pub show: Option<String>,
    /// Make --show repeatable
    #[arg(long, value_name = "S")]
    pub seed: Option<String>,
    /// Print the states, memory, passes and a rough time, without doing the work
    #[arg(long, help_heading = "Long runs")]
    pub estimate: bool,
    /// Save finished work here, and resume from it
    #[arg(long, value_name = "DIR", help_heading = "Long runs")]
    pub checkpoint: Option<PathBuf>,
    /// Do share I (from 0) of N, and write it to -o for `knightly merge`
    #[arg(long, value_name = "I/N", help_heading = "Long runs", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub shard: Option<String>,
    /// Test the result against a plain sweep modulo an unused prime
    #[arg(long, help_heading = "Long runs")]
    pub double_check: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct MobilityFlags {
    /// a1, 0,0, corner or center; repeatable. all gives a map, and any the mean [default: the best square]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub from: Vec<String>,
    /// The sum over all squares
    #[arg(long)]
    pub total: bool,
    /// Also write a Lean file that proves the formula
    #[arg(long, value_name = "FILE.lean")]
    pub proof: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Answer")]
pub(super) struct CommonFlags {
    /// Integer answers modulo M, from 2 to 2^63
    #[arg(long = "mod", value_name = "M")]
    pub modulus: Option<String>,
    /// Round to D decimal places: 0.0718
    #[arg(long, value_name = "D")]
    pub digits: Option<String>,
    /// Round to D significant figures: 7.18e-2
    #[arg(long, value_name = "D")]
    pub significant: Option<String>,
    /// One part of the reduced fraction
    #[arg(long, ignore_case = true)]
    pub part: Option<FractionPart>,
    /// Prove or refute a value, formula, recurrence or list of terms
    #[arg(long, value_name = "CLAIM", help_heading = "Checking", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub check: Option<String>,
    /// Check a claim, a b-file or a CSV table in a file; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Checking")]
    pub check_file: Option<PathBuf>,
    /// How many terms to compare where there is no proof
    #[arg(long, value_name = "N", help_heading = "Checking")]
    pub terms: Option<String>,
    /// text is for people, and all the others are stable [default: text, or by the extension of -o]
    #[arg(long, help_heading = "Output", ignore_case = true)]
    pub format: Option<Format>,
    /// Write to a file, which is replaced only once the answer is whole
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Make LaTeX a whole document
    #[arg(long, help_heading = "Output")]
    pub standalone: bool,
    /// Also draw the answer, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub plot: Option<PathBuf>,
    /// [default: every core]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    pub threads: Option<String>,
    /// A budget such as 500M or 4G [default: what the machine and its limits leave free]
    #[arg(long, value_name = "SIZE", help_heading = "Resources", allow_hyphen_values = true, value_parser = not_a_flag)]
    pub memory: Option<String>,
    /// No progress bar and no notes
    #[arg(short, long, help_heading = "Resources")]
    pub quiet: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FractionPart {
    Numerator,
    Denominator,
}
