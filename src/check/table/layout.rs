//! What the columns of a table stand for.

use itertools::Itertools;

use super::cells::{Row, Sheet, is_blank, is_rule};
use crate::Result;
use crate::algebra::expression::Bindings;
use crate::check::subject::{Answers, Subject};
use crate::check::syntax::is_title;
use crate::runtime::spelling::quoted;

/// The number of coefficients of the true polynomial at a point, which a b-file of polynomials does not show.
pub(in crate::check) type Length<'f> = &'f mut dyn FnMut(&Bindings) -> Result<usize>;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// One column of terms.
    List,
    /// The column of each letter, of the power of q, and of each number of the answer. With no power, one cell holds
    /// all the coefficients of a polynomial, as in the plain format.
    Columns { letters: Vec<usize>, power: Option<usize>, values: Vec<usize> },
    /// A b-file whose index runs through the points of `--for`. Each row has its place among those, and its power of q.
    Running { first: u64, places: Vec<(usize, Option<u64>)> },
    /// A row for each value of one letter, and a column for each of these values of the other.
    Grid { letters: [char; 2], columns: Vec<u64> },
}

impl Layout {
    /// The most cells in a row.
    pub fn width(&self) -> usize {
        match self {
            Self::List => 1,
            Self::Columns { letters, power, values } => letters.len() + power.iter().len() + values.len(),
            Self::Running { .. } => 2,
            Self::Grid { columns, .. } => columns.len() + 1,
        }
    }
}

/// What a header may name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Column {
    Letter(char),
    Power,
    Value(usize),
}

fn column(name: &str, subject: &Subject) -> Option<Column> {
    let is_one_of = |all: &str| all.split(' ').any(|own| own.eq_ignore_ascii_case(name));
    let letters = || subject.letters.iter().copied();
    let alike = letters().filter(|letter| is_one_of(&letter.to_string()));
    let letter = letters().find(|letter| letter.to_string() == name).or(alike.exactly_one().ok());
    let lower = name.to_lowercase();
    let noun = lower.strip_prefix("number of ").unwrap_or(&lower);
    let arguments = format!("({})", letters().format(",")).to_lowercase();
    let is_term = noun.replace(' ', "").strip_prefix(['a', 'f', 't', 'p', 'k']) == Some(&arguments);
    let columns = subject.columns();
    let value = columns.iter().position(|names| names.iter().any(|own| own.to_lowercase() == noun));
    match (letter, value, &subject.letters[..]) {
        (Some(letter), ..) => Some(Column::Letter(letter)),
        _ if subject.answers == Answers::Polynomial && is_one_of("power k pieces") => Some(Column::Power),
        (_, Some(value), _) => Some(Column::Value(value)),
        _ if is_term && columns.len() == 1 => Some(Column::Value(0)),
        (.., &[only]) if is_one_of("n") => Some(Column::Letter(only)),
        _ => None,
    }
}

/// The two letters in a corner such as `m\n`, that of the rows first.
fn corner(header: &Row, subject: &Subject) -> Option<[char; 2]> {
    let names = header.cell(0).split('\\').map(str::trim).filter(|name| !name.is_empty());
    match names.map(|name| column(name, subject)).collect_tuple()? {
        (Some(Column::Letter(down)), Some(Column::Letter(across))) if down != across => Some([down, across]),
        _ => None,
    }
}

/// Whether the line before the first row is a header, and not a title.
pub(super) fn is_header(line: &Row, first: &Row, sheet: &Sheet, subject: &Subject) -> bool {
    let is_known = line.cells.iter().any(|name| column(name, subject).is_some());
    let has_columns = line.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    corner(line, subject).is_some()
        || first.cells.len() == 1 && (is_known || !line.cell(0).contains(' '))
        || has_columns && (sheet.separator.is_some() || is_known && line.cells.len() == first.cells.len())
        || column(line.cell(0), subject).is_some()
}

/// The layout of a table with no header, whose first row is `first`.
pub(super) fn unnamed(sheet: &Sheet, first: &Row, subject: &Subject, length: Length) -> Result<Layout> {
    let (letters, is_polynomial) = (subject.letters.len(), subject.answers == Answers::Polynomial);
    let (rows, cells) = (|| sheet.rows().skip_while(|row| !row.is_data()), first.cells.len());
    let is_pairs = rows().all(|row| row.cells.len() == 2 && !row.cells[1].contains(','));
    let fault = |what| Err(sheet.file.fault(first.line, what));
    // Only their letters tell rows from a grid, or from a list of terms that is wrapped.
    let keys = letters.max(is_polynomial.into());
    let gap = |one: &str, next: &str| {
        Some(i128::from(next.parse::<u64>().ok()?) - i128::from(one.parse::<u64>().ok()?))
    };
    let steps = |(one, next): (Row, Row)| {
        (0..keys).any(|at| gap(one.cell(at), next.cell(at)).is_none_or(|own| own == 1))
    };
    let is_alone = rows().nth(1).is_none();
    let are_rows = subject.is_tabled() || rows().tuple_windows().all(steps) && (letters == 0 || !is_alone);
    let in_order = |values: usize, power: Option<usize>| {
        let start = letters + power.iter().len();
        Layout::Columns { letters: (0..letters).collect(), power, values: (start..start + values).collect() }
    };
    // NumPy writes a header as a comment.
    let is_other_header = |comment: &str| {
        let names = comment.split(['#', ',', ';', ' ', '\t']).filter(|name| !name.is_empty());
        match names.map(|name| column(name, subject)).collect_tuple() {
            Some((Some(Column::Letter(_)), other)) => other != Some(Column::Value(0)),
            pair => matches!(pair, Some((_, Some(Column::Letter(_))))),
        }
    };
    // Nothing in the rows says where a list starts or which column is which, but a comment might.
    let may_tell =
        |own| cells > 2 || is_other_header(own) || cells == 1 && !is_title(own.trim_start_matches('#'));
    Ok(match subject.answers {
        _ if sheet.comments().any(may_tell) => {
            return fault("a comment may say how to read these rows; add a header, or remove it");
        }
        _ if cells == 1 && letters > 0 && subject.answers.is_single() => list(sheet, first)?,
        _ if !are_rows || is_alone && sheet.separator == Some(',') => {
            return fault(
                "this could be a row or a list of terms, unless a letter counts up by one; add a header",
            );
        }
        _ if is_pairs && subject.is_tabled() && subject.is_sequence && (is_polynomial || letters > 1) => {
            let (count, mut places) = (rows().count(), Vec::new());
            for (at, point) in subject.points.iter().enumerate() {
                match is_polynomial {
                    _ if places.len() >= count => break,
                    true => places.extend((0..length(point)?.max(1) as u64).map(|power| (at, Some(power)))),
                    false => places.push((at, None)),
                }
            }
            Layout::Running { first: subject.points[0][&subject.axes[0]], places }
        }
        _ if letters > 1 && subject.is_tabled() && subject.axes != subject.letters => {
            return fault("the letters could be in the question's order or in that of --for; add a header");
        }
        Answers::Polynomial if letters == 0 => in_order(1, Some(0)),
        Answers::Polynomial if is_pairs => {
            return fault("this may be a b-file of polynomials; add the --for that it was made with");
        }
        Answers::Record => in_order(cells.saturating_sub(letters).clamp(1, 2), None),
        _ => in_order(subject.columns().len(), None),
    })
}

/// In one column, a blank line or a rule below `top` may be an empty cell, which would move all later terms.
fn list(sheet: &Sheet, top: &Row) -> Result<Layout> {
    let mut lines = (1..).zip(sheet.file.text.trim_end().lines()).skip(top.line);
    let gap =
        lines.find(|&(line, text)| is_blank(text) || is_rule(text) && (top.is_data() || line > top.line + 1));
    gap.map_or(Ok(Layout::List), |(line, _)| Err(sheet.file.fault(line, "a term may be missing here")))
}

pub(super) fn named(sheet: &Sheet, header: &Row, subject: &Subject) -> Result<Layout> {
    let fault = |what: String| sheet.file.fault(header.line, what);
    if let Some(letters) = corner(header, subject).filter(|_| subject.letters.len() == 2) {
        let size = |cell: &String| cell.parse().map_err(|_| fault(format!("{} is not a size", quoted(cell))));
        return Ok(Layout::Grid { letters, columns: header.cells[1..].iter().map(size).try_collect()? });
    }
    let names = subject.columns();
    let values = names.iter().map(|own| own[own.len().min(2) - 1].replace("values", "value"));
    let power = (subject.answers == Answers::Polynomial).then(|| "power".into());
    let wanted = subject.letters.iter().map(char::to_string).chain(power).chain(values).join(", ");
    let unknown =
        |name| fault(format!("the column {} would go unchecked; the columns are {wanted}", quoted(name)));
    if header.cell(0).is_empty() {
        return Err(fault("the first column has no name; save the table without its row numbers".into()));
    }
    let columns: Vec<_> =
        header.cells.iter().map(|name| column(name, subject).ok_or_else(|| unknown(name))).try_collect()?;
    let find = |wanted: Column| columns.iter().position(|&own| own == wanted);
    let letters =
        subject.letters.iter().map(|&letter| find(Column::Letter(letter))).collect::<Option<Vec<_>>>();
    let (power, values) =
        (find(Column::Power), (0..names.len()).map_while(|at| find(Column::Value(at))).collect_vec());
    let lacks_power = subject.answers == Answers::Polynomial && power.is_none();
    match letters.map(|letters| Layout::Columns { letters, power, values: values.clone() }) {
        None if columns == [Column::Value(0)] && !lacks_power => list(sheet, header),
        Some(layout) if layout.width() == columns.len() && !values.is_empty() && !lacks_power => Ok(layout),
        _ => Err(fault(format!("a column is missing or comes twice; the columns are {wanted}"))),
    }
}
