//! Cuts the lines of a table into cells.

use itertools::Itertools;

use crate::check::figure::{Figure, Grouping};
use crate::check::subject::{Answers, Subject};
use crate::chess::graph_file::split;
use crate::runtime::text_file::TextFile;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    /// Trimmed, and without the empty ones at the end.
    pub cells: Vec<String>,
    /// With the empty ones.
    pub width: usize,
}

pub(super) struct Sheet<'a> {
    pub file: &'a TextFile,
    /// Without one, spaces part the cells.
    pub separator: Option<char>,
    /// The empty columns on the left.
    indent: usize,
    /// The columns of a table that runs sideways.
    turned: Vec<Row>,
}

fn is_figure(cell: &str) -> bool {
    cell.parse::<u64>().is_ok() || cell != "#" && !matches!(Figure::parse(cell, Grouping::Commas), Ok(None))
}

impl Row {
    /// Whether it starts with a number, and so is no title.
    pub fn is_data(&self) -> bool {
        self.cells.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| is_figure(cell))
    }

    /// How many of its cells are no numbers.
    fn words(&self) -> usize {
        self.cells.iter().filter(|cell| !is_figure(cell)).count()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// A line without its comment, and the comment. A spreadsheet's `#REF!` or `####` stands where a number should.
fn split_comment(text: &str) -> (&str, &str) {
    let starts = |&at: &usize| {
        let cell = text[at + 1..].split([',', ';', '\t', '|', ' ']).next().unwrap_or_default();
        let is_code = cell.len() > 1 && cell.chars().all(|c| c.is_uppercase() || "/0!?#".contains(c));
        let is_fault = is_code && text.contains(|c: char| c.is_uppercase() || c.is_ascii_digit());
        !is_fault && (text[..at].trim().is_empty() || text[..at].ends_with(' ') && !is_blank(&text[..at]))
    };
    text.split_at(text.match_indices('#').map(|own| own.0).find(starts).unwrap_or(text.len()))
}

pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || "|,;".contains(c))
}

pub(super) fn is_rule(text: &str) -> bool {
    (text.contains("--") || text.contains("==="))
        && text.chars().all(|c| c.is_whitespace() || "|:-=+".contains(c))
}

/// The lines that hold something, with their numbers.
fn lines(file: &TextFile) -> impl Iterator<Item = (usize, &str)> {
    let lines = file.lines().map(|(line, text)| (line, split_comment(text).0));
    lines
        .filter(|(_, text)| !(is_blank(text) || is_rule(text) || text.starts_with("sep=") && text.len() == 5))
}

impl<'a> Sheet<'a> {
    /// It is `None` if the file has the marks of a written claim, or is one value or one list.
    pub fn of(file: &'a TextFile, subject: &Subject) -> Option<Self> {
        let texts = || lines(file).map(|line| line.1);
        let starts_number = |text: &&str| {
            text.trim_start_matches(|c| " \t|,;\"'=*".contains(c)).starts_with(|c: char| c.is_ascii_digit())
        };
        let last = texts().filter(starts_number).last().or(texts().last())?;
        // In "4 1,360" the comma groups digits, and in "4, 1360" it does not.
        let words = last.split_ascii_whitespace().next_tuple();
        let is_spaced = words.is_some_and(|(first, next)| !first.contains(',') && !next.starts_with(','));
        let separator = ['|', '\t', ';'].into_iter().find(|&own| last.contains(own));
        let separator = separator.or((!is_spaced).then_some(','));
        let mut sheet = Self { file, separator, indent: 0, turned: Vec::new() };
        let blank = |row: Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        sheet.indent = sheet.rows().filter(|row| row.words() < row.cells.len()).map(blank).min()?;
        sheet.turn_if_sideways();
        let is_written = |text: &str| {
            text.trim_start().starts_with(['%', '$', '{', '['])
                || text.starts_with("Offset")
                || text.contains("\\\\") && !text.contains('|')
                || text.replace("=\"", "").contains(['=', '<', '>', '≥', '≤'])
        };
        let ((titles, first), width) = (sheet.rows().find_position(Row::is_data)?, subject.letters.len() + 1);
        let goes_on = |text: &str| text.trim_end().ends_with(',') && text.matches(',').count() > width;
        let has_more =
            matches!(subject.answers, Answers::Record | Answers::Several) && sheet.separator.is_none();
        let is_list = match (texts().count(), first.cells.len()) {
            _ if first.words() > 0 && titles == 0 && !sheet.rows().skip(1).any(|row| row.is_data()) => true,
            (_, 1) if width == 1 => titles == 0,
            (1, cells) if width == 1 => {
                (subject.answers, sheet.separator, cells, first.cell(0))
                    != (Answers::Polynomial, None, 2, "0")
            }
            (1, cells) => cells != width && !has_more,
            (count, _) => texts().take(count - 1).all(goes_on) && !goes_on(last),
        };
        (subject.answers != Answers::Map && !is_list && !texts().any(is_written)).then_some(sheet)
    }

    pub fn comments(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.file.text.lines().map(|text| split_comment(text).1.trim()).filter(|comment| !comment.is_empty())
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        // Both ="123" and '123 keep a spreadsheet from rounding. Markdown has $n$ and **3**.
        let bare =
            |cell: &str| cell.trim_start_matches(['=', '\'']).trim_matches(['"', '$', '*', ' ']).to_owned();
        let read = lines(self.file).filter(|_| self.turned.is_empty()).map(move |(line, text)| {
            let text = text.trim_end().strip_suffix('|').unwrap_or(text);
            // A line that cannot be cut is one cell, which is then no number.
            let cells = split(text, self.separator).unwrap_or(vec![format!("{text}?").into()]);
            let indent = cells.iter().take(self.indent).take_while(|cell| cell.is_empty()).count();
            let mut cells = cells[indent..].iter().map(|cell| bare(cell)).collect_vec();
            let width = cells.len();
            while cells.pop_if(|last| last.is_empty()).is_some() {}
            Row { line, cells, width }
        });
        read.chain(self.turned.iter().cloned())
    }

    /// If the table ends in two rows that each start with their name, makes columns of those.
    fn turn_if_sideways(&mut self) {
        let rows = self.rows().take(10).collect_vec();
        let is_named = |row: &Row| row.cells.len() > 1 && row.words() == 1 && !is_figure(&row.cells[0]);
        if let [titles @ .., one, other] = &rows[..]
            && rows.len() < 10
            && [one, other].into_iter().all(is_named)
            && !titles.iter().any(Row::is_data)
        {
            let cells = |at| [one, other].map(|row| row.cell(at).into()).into();
            let column = |at| Row { line: other.line, cells: cells(at), width: 2 };
            let columns = (0..one.cells.len().max(other.cells.len())).map(column);
            self.turned = titles.iter().cloned().chain(columns).collect();
        }
    }
}
