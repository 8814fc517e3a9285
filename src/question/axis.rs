//! The values that letters run through in a table.
//!
//! ```text
//! axis = letter "=" item ("," item)*
//! item = number | number ".." number
//! ```

use itertools::Itertools;

use crate::algebra::expression::Bindings;
use crate::chess::Size;
use crate::runtime::spelling::quoted;
use crate::{Error, Result, Settings};

/// The most rows in a table.
const MAX_ROWS: u128 = 10_000_000;

/// A letter and its values, of which there is at least one, and none twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub letter: char,
    pub values: Vec<u64>,
}

impl std::str::FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = |why: &str| Error::input(format!("cannot read --for {}: {why}", quoted(text)));
        let malformed = || wrong("write n=1..12 or n=4,6,8");
        let (letter, items) = text.split_once('=').ok_or_else(malformed)?;
        let letter = letter.trim().chars().exactly_one().map_err(|_| malformed())?;
        if !Size::is_letter(letter) {
            return Err(wrong("a letter is one of a-z or A-Z, but not x, X or q"));
        }
        let number = |digits: &str| match digits.parse::<Size>() {
            Ok(size) => size.number().ok_or_else(malformed),
            Err(cause) if cause.kind() == crate::ErrorKind::Limit => Err(cause),
            Err(_) if digits.trim().starts_with('-') => Err(wrong("a size cannot be negative")),
            Err(_) => Err(malformed()),
        };
        let mut values = Vec::new();
        for item in items.split(',') {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            let (first, last) = (number(first)?, number(last.strip_prefix('=').unwrap_or(last))?);
            if first > last {
                return Err(wrong(&format!("a range runs upwards, as in {letter}={last}..{first}")));
            }
            require_rows(values.len() as u128 + u128::from(last - first) + 1)?;
            values.extend(first..=last);
        }
        match values.iter().sorted().tuple_windows().find(|(value, next)| value == next) {
            Some((value, _)) => Err(wrong(&format!("it has {value} twice"))),
            None => Ok(Self { letter, values }),
        }
    }
}

fn require_rows(rows: u128) -> Result<()> {
    match rows {
        ..=MAX_ROWS => Ok(()),
        _ => Err(Error::limit(format!("--for asks for {rows} rows, and a table may have {MAX_ROWS}"))),
    }
}

/// Every choice of a value from each axis, the last running fastest. Without an axis there is none.
pub(crate) fn points(axes: &[Axis], settings: &Settings) -> Result<Vec<Bindings>> {
    if axes.is_empty() {
        return Ok(Vec::new());
    }
    let rows = axes.iter().fold(1, |rows: u128, axis| rows.saturating_mul(axis.values.len() as u128));
    require_rows(rows)?;
    if rows > 10_000 {
        settings.require_memory(rows * 200, &format!("a table of {rows} rows"))?;
    }
    let choices = axes.iter().map(|axis| axis.values.iter().map(|&value| (axis.letter, value)));
    Ok(choices.multi_cartesian_product().map(Bindings::from_iter).collect())
}
