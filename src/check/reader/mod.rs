//! Reads a claim as people type it.
//!
//! The stages are [`prose`], [`lexer`] and [`tokens`]; [`syntax`] and [`sentence`], which hold the grammar;
//! then [`clauses`] and [`meaning`].

mod clauses;
mod labels;
mod lexer;
mod lists;
mod meaning;
mod prose;
mod sentence;
mod series;
mod source;
mod syntax;
mod tokens;
mod tree;
mod words;

use itertools::Itertools;

use super::figure::{Figure, Grouping};
use super::statement::{Entry, Statement};
use super::subject::{Answers, Subject};
use crate::{Error, Result};
use source::Source;

pub(super) fn read(text: &str, subject: &Subject) -> Result<Statement> {
    let source = Source::new(text)?;
    let text = prose::without_prose(&source)?;
    if let Some(figures) = figures(&String::from_iter(&text), subject)? {
        return Ok(Statement {
            list: figures.into_iter().map(Entry::unplaced).collect(),
            ..Statement::default()
        });
    }
    let tokens = tokens::nested(&source, lexer::tokens(&source, &text, &subject.letters)?, &subject.letters)?;
    let statement = clauses::statement(&source, &sentence::equations(&source, &tokens)?, subject)?;
    if statement.clauses.is_empty() && statement.entries.is_empty() && statement.list.is_empty() {
        return Err(Error::input("the claim holds no value, formula, equation or list of terms"));
    }
    Ok(statement)
}

/// The claim as plain numbers, where commas and spaces may also group digits. A constant formula is not one.
fn figures(text: &str, subject: &Subject) -> Result<Option<Vec<Figure>>> {
    let is_head = |head: &str| {
        let head = head.trim_matches(|c: char| c.is_whitespace() || "$:&\\[".contains(c));
        let (name, index) = head.split_once(['(', '[', '_']).unwrap_or((head, ""));
        let is_name = name.trim().chars().count() <= 2 && !index.contains(['(', '[']);
        !head.contains(|c: char| c.is_ascii_digit() || "<>!+-*/^~%".contains(c))
            && (is_name || labels::is_harmless(name))
    };
    let text = text.split_once('=').filter(|(head, _)| is_head(head)).map_or(text, |(_, rest)| rest);
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "$[{(".contains(c));
    let dotted = text.trim_end_matches(|c: char| c.is_whitespace() || "$]}),;".contains(c));
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || "$]}).,;…".contains(c));
    if subject.is_one_point && matches!(subject.answers, Answers::Integer | Answers::Fraction) {
        let figure = Figure::parse(dotted, subject.grouping())?.or(Figure::parse(text, subject.grouping())?);
        if figure.is_some() || subject.letters.is_empty() {
            return Ok(figure.map(|figure| vec![figure]));
        }
    }
    // Where spaces follow the commas between terms, a comma without one groups digits.
    let is_spaced = text.contains(", ") || text.contains(';');
    let text = if is_spaced { text.replace(", ", ";").replace(",\n", ";") } else { text.replace(',', ";") };
    // A map of the board marks its holes.
    let items = text.split(|c: char| c == ';' || c.is_whitespace()).filter(|item| !["", "#"].contains(item));
    let figures: Option<Vec<_>> = items
        .map(|item| Figure::parse(item, Grouping::Commas))
        .try_collect::<_, Vec<_>, _>()?
        .into_iter()
        .collect();
    Ok(figures.filter(|figures| figures.len() > 1))
}
