//! A claim as it was written, and its verdict. No guess decides that: a place with two readings is tried both ways.

use std::iter::empty;
use std::path::Path;

use itertools::Itertools;

use super::decide::Judge;
use super::meaning;
use super::statement::Core;
use super::subject::Subject;
use super::syntax::{self, Doubt, Source};
use super::table::Table;
use super::verdict::{Outcome, Verdict};
use crate::question::{Question, axis};
use crate::runtime::text_file::TextFile;
use crate::{Result, Settings};

const MAX_FILE_MEBIBYTES: u64 = 32;

/// So many doubts are tried alone, and up to a third as many in every combination.
const MAX_DOUBTS: usize = 12;

/// A verdict prints the core of a table with at most so many values. A longer one is streamed.
const MAX_PRINTED: usize = 200;

/// Its meaning depends on the question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Text(String),
    File(TextFile),
}

impl Claim {
    /// A claim, a b-file or a table. `-` is standard input.
    pub fn from_file(path: &Path, settings: &Settings) -> Result<Self> {
        TextFile::read(path, "claim file", MAX_FILE_MEBIBYTES, settings).map(Self::File)
    }
}

pub(super) fn read(source: &Source, subject: &Subject) -> Result<Core> {
    let core = syntax::parse(source, subject).and_then(|tree| meaning::core(source, tree, subject));
    core.map_err(|error| source.underlined(error))
}

/// Holds `claim` against the answer to `question`. `table` is that of `--for`.
///
/// `terms` is how many values to compare where there is no proof.
pub(crate) fn check(
    question: &Question,
    table: &axis::Table,
    claim: &Claim,
    terms: Option<u64>,
    settings: &Settings,
) -> Result<Verdict> {
    let subject = Subject::of(question, table)?;
    let mut judge = Judge::new(&subject, terms, settings);
    let text = match claim {
        Claim::File(file)
            if let Some(table) = Table::read(file, &subject, &mut |point| judge.length(point))? =>
        {
            let mut rest = table.entries()?;
            let entries = rest.by_ref().take(MAX_PRINTED).try_collect()?;
            return judge.verdict(Core { entries, ..table.core.clone() }, &mut rest, true);
        }
        Claim::File(TextFile { text, .. }) | Claim::Text(text) => text,
    };
    let mut source = Source::new(text)?;
    let verdict = judge.verdict(read(&source, &subject)?, &mut empty(), true)?;
    let is_refuted = verdict.outcome == Outcome::Refuted;
    let doubts =
        source.doubts.take().into_iter().filter(|doubt| is_refuted || doubt.is_even).unique().collect_vec();
    for rivals in combinations(&doubts) {
        source.rivals = rivals;
        // A reading that makes no sense excuses no refutation. One that gets no verdict might.
        let rival = match read(&source, &subject) {
            Err(_) if is_refuted => continue,
            core => judge.verdict(core?, &mut empty(), false)?,
        };
        if (rival.outcome == Outcome::Refuted) != is_refuted {
            let [one, other] =
                [verdict, rival].map(|own| format!("{} (which is {})", own.claim, own.outcome.name()));
            return source.rivals[0].span.either(&one, &other).map_err(|error| source.underlined(error));
        }
    }
    Ok(verdict)
}

fn combinations(doubts: &[Doubt]) -> Vec<Vec<Doubt>> {
    if doubts.len() <= MAX_DOUBTS / 3 {
        return doubts.iter().copied().powerset().skip(1).collect();
    }
    doubts.iter().take(MAX_DOUBTS).map(|&doubt| vec![doubt]).chain([doubts.to_vec()]).collect()
}
