//! B-files, and tables as spreadsheets and people save them. Every cell is used, or it is an error.
//!
//! The rows are read from the text each time they are needed, so a long file takes no more memory than its text.

mod cells;
mod layout;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::figure::{Figure, Grouping};
use super::region::point_text;
use super::statement::{Core, Entry};
use super::subject::{Answers, Subject};
use super::syntax::is_title;
use crate::algebra::expression::Bindings;
use crate::runtime::spelling::quoted;
use crate::runtime::text_file::TextFile;
use crate::{Error, Result};
use cells::{Row, Sheet};
use layout::{Layout, Length};

const MAX_TITLES: usize = 200;

pub(super) struct Table<'a> {
    sheet: Sheet<'a>,
    subject: &'a Subject<'a>,
    /// The number of titles and headers.
    start: usize,
    layout: Layout,
    /// Whether its numbers show that a comma is the decimal mark.
    has_decimal_commas: bool,
    /// The notes and the remarks.
    pub core: Core,
}

impl<'a> Table<'a> {
    /// It is `None` if the file is not a table, and so perhaps a claim.
    pub fn read(file: &'a TextFile, subject: &'a Subject, length: Length) -> Result<Option<Self>> {
        let Some(sheet) = Sheet::of(file, subject) else { return Ok(None) };
        let remarks = sheet.comments().take(MAX_TITLES).map(String::from).collect();
        let mut head = sheet.rows().take_while(|row| !row.is_data()).take(MAX_TITLES).collect_vec();
        let (start, mut core) = (head.len(), Core { remarks, ..Core::default() });
        let Some(first) = sheet.rows().nth(start).filter(Row::is_data) else {
            return Err(file.fault(head[start - 1].line, "no row of numbers has come yet"));
        };
        let header =
            head.pop_if(|last| !last.cells.is_empty() && layout::is_header(last, &first, &sheet, subject));
        // Where the order of the columns matters, a line that is passed over might have given it.
        let has_order = subject.letters.len() > 1 || !subject.answers.is_single();
        for Row { line, cells, width: _ } in head {
            let text = cells.iter().filter(|cell| !cell.is_empty()).join(" ");
            if !is_title(&text) || has_order && header.is_none() {
                return Err(file.fault(line, "this is no title, header or row; mend it, or start it with #"));
            }
            core.notes.push(format!("Line {line}, {}, is taken as a title.", quoted(&text)));
        }
        let layout = match header {
            Some(header) => layout::named(&sheet, &header, subject)?,
            None => layout::unnamed(&sheet, &first, subject, length)?,
        };
        let is_decimal =
            |cell: &str| matches!(Figure::parse(cell, Grouping::Unknown), Ok(Some(Figure::Rounded(_))));
        let cells = || sheet.rows().skip(start).flat_map(|row| row.cells);
        let has_decimal_commas = cells().any(|cell| cell.contains(',') && is_decimal(&cell));
        let table = Self { sheet, subject, start, layout, has_decimal_commas, core };
        let mut open: BTreeSet<_> = subject.points.iter().filter(|_| subject.is_tabled()).collect();
        table.entries()?.try_for_each(|entry| entry.map(|entry| _ = open.remove(&entry.at)))?;
        match open.first().copied().map(point_text) {
            Some(point) => {
                Err(Error::input(format!("{} has no row for {point}, which --for names", file.name)))
            }
            None => Ok(Some(table)),
        }
    }

    /// What its rows claim, in their order.
    pub fn entries(&self) -> Result<impl Iterator<Item = Result<Entry>>> {
        let mut points = (self.layout == Layout::List).then(|| self.subject.list(None)).transpose()?;
        let entries = self.sheet.rows().skip(self.start).enumerate().map(move |(count, row)| {
            let entries = self.entries_of(&row, count, points.as_mut().and_then(|points| points.next()));
            let entries = entries
                .map_err(|own| Error::new(own.kind(), self.sheet.file.fault(row.line, &own).to_string()))?;
            Ok(entries.into_iter().map(move |entry| Entry { line: Some(row.line), ..entry }))
        });
        Ok(entries.flatten_ok())
    }

    /// `count` rows came before this one. In a list, `next` is its point.
    fn entries_of(&self, row: &Row, count: usize, next: Option<Bindings>) -> Result<Vec<Entry>> {
        if row.cells.len() > self.layout.width() {
            let what = "this row has a cell that would go unchecked; remove it, or put quotes round a number with commas";
            return Err(Error::input(what));
        }
        let not_size =
            |cell| Error::input(format!("{} is not a size, which is written in digits", quoted(cell)));
        let index = |column: usize| row.cell(column).parse::<u64>().map_err(|_| not_size(row.cell(column)));
        let entry = |at, column| Ok::<_, Error>(Entry::new(at, vec![self.figure(row.cell(column))?]));
        let beyond = || Error::input("there are more rows than --for has points");
        Ok(vec![match &self.layout {
            Layout::List => entry(next.ok_or_else(beyond)?, 0)?,
            Layout::Columns { letters, power, values } => {
                let at: Vec<_> = letters.iter().map(|&column| index(column)).try_collect()?;
                let is_whole = self.subject.answers == Answers::Polynomial && power.is_none();
                let cells =
                    values.iter().flat_map(|&column| row.cell(column).split(|own| own == ',' && is_whole));
                let figures = cells.map(|cell| self.figure(cell)).try_collect()?;
                let entry = Entry::new(self.subject.letters.iter().copied().zip(at).collect(), figures);
                Entry { power: power.map(index).transpose()?, ..entry }
            }
            Layout::Running { first, .. } if index(0)? != first + count as u64 => {
                return Err(Error::input(format!("the running index should be {}", first + count as u64)));
            }
            Layout::Running { places, .. } => {
                let &(at, power) = places.get(count).ok_or_else(beyond)?;
                Entry { power, ..entry(self.subject.points[at].clone(), 1)? }
            }
            Layout::Grid { columns, .. } if row.width <= columns.len() => {
                return Err(Error::input("this row is shorter than the header, so its columns are in doubt"));
            }
            Layout::Grid { letters: [down, across], columns } => {
                let (own, filled) =
                    (index(0)?, (1..).zip(columns).filter(|(at, _)| !row.cell(*at).is_empty()));
                return filled
                    .map(|(at, &other)| entry([(*down, own), (*across, other)].into(), at))
                    .collect();
            }
        }])
    }

    /// Among whole numbers, either mark groups digits.
    fn figure(&self, cell: &str) -> Result<Figure> {
        let grouping = match self.subject.grouping() {
            Grouping::Unknown if self.has_decimal_commas => Grouping::Points,
            Grouping::Commas if !cell.contains(',') => Grouping::Points,
            usual => usual,
        };
        let is_mark = |c| c == '.' || c == ',' && self.sheet.separator == Some(';');
        let what = match Figure::parse(cell, grouping)? {
            _ if cell.is_empty() => return Err(Error::input("a number is missing")),
            Some(Figure::Exact(_)) if cell.split_once(is_mark).is_some_and(|own| own.1 == "000") => {
                "could be a decimal or thousands; leave out its mark"
            }
            Some(figure) => return Ok(figure),
            None => "is not a number; start a comment with #",
        };
        Err(Error::input(format!("{} {what}", quoted(cell))))
    }
}
