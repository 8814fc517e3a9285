//! The examples that close each page of help, and advice on flags that clap does not know.

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use itertools::Itertools;

use super::arguments::Arguments;

pub(super) const OVERVIEW: &str = "\
A size may be a number (an exact value), a letter bound by --for (a table),
or a free letter (a proved formula).

Examples:
  knightly walk 8x8 --moves 5                 # a knight's chance to survive 5 random moves
  knightly count 6x6 -k 15                    # the ways to place 15 knights at peace
  knightly count nxn --for n=1..8 -o table.tex  # a table of polynomials for a paper
  knightly count nxn -k 3                     # the formula for 3 knights
  knightly mobility inf^d --check '4d(d-1)'   # prove or refute your own formula

Exit status: 0 answered or proved, 1 refuted, 2 wrong input, 3 agrees but unproved, 4 past a limit,
5 no method, 6 the system failed, 130 interrupted.";

pub(super) const WALK: &str = "\
Examples:
  knightly walk 8x8 --moves 5 --from b1
  knightly walk 8 --moves K --for K=0..10 --digits 4
  knightly walk 8 --moves 3 --from all
  knightly walk 8 --moves K                   # the generating function and the recurrence
  knightly walk 8 --rule legal --to start --expected
  knightly walk 8 --moves 10^18 --paths --mod 998244353";

pub(super) const COUNT: &str = "\
The default answer is the polynomial whose coefficient of q^k counts the placements of k pieces.

Examples:
  knightly count 6x6
  knightly count 8 --piece queen -k 8 --show 1
  knightly count nxn --total --for n=0..8 --format bfile
  knightly count nxn -k 3                     # a formula, with the range where it holds
  knightly count 3xn --total                  # a generating function and a recurrence
  knightly count nxn -k 2 --check 'C(n^2,2) - 4(n-1)(n-2)'";

pub(super) const MOBILITY: &str = "\
Examples:
  knightly mobility 8^3 --piece queen
  knightly mobility 8 --from all
  knightly mobility n^d --piece sqrt5         # a formula, with the range where it holds
  knightly mobility 8^d --piece rook --piece king --piece knight";

pub(super) const MERGE: &str = "\
Example:
  knightly count 12 --shard 0/2 -o a.shard
  knightly count 12 --shard 1/2 -o b.shard
  knightly merge a.shard b.shard --format latex";

pub(super) const COMPLETIONS: &str = "\
Examples:
  knightly completions bash > ~/.local/share/bash-completion/completions/knightly
  knightly completions fish > ~/.config/fish/completions/knightly.fish";

/// Says which verbs own a flag that was given to another.
pub(super) fn misplaced_flag(error: &clap::Error) -> Option<String> {
    let (ErrorKind::UnknownArgument, ContextValue::String(flag)) =
        (error.kind(), error.get(ContextKind::InvalidArg)?)
    else {
        return None;
    };
    if ["--k", "--pieces"].contains(&flag.as_str()) {
        return Some(format!(
            "there is no {flag}: -k gives the number of pieces to count, and --piece their kind"
        ));
    }
    let is_flag = |argument: &clap::Arg| {
        argument.get_long().is_some_and(|long| *flag == format!("--{long}"))
            || argument.get_short().is_some_and(|short| *flag == format!("-{short}"))
    };
    let command = Arguments::command();
    let owners = command.get_subcommands().filter(|verb| verb.get_arguments().any(is_flag));
    let owners = owners.map(|verb| format!("`knightly {}`", verb.get_name())).join(" or ");
    (!owners.is_empty()).then(|| format!("{flag} has no meaning here: it goes after {owners}"))
}
