//! One run of the command: its settings, and the way from an answer to its destination.

use std::num::NonZero;
use std::sync::Arc;

use itertools::Itertools;

use super::arguments::CommonFlags;
use super::console::Console;
use super::destination::Destination;
use super::request::Request;
use super::{numbers, refuse};
use crate::question::axis::points;
use crate::report::{Format, Report};
use crate::{Result, Settings};

/// More threads than this are surely a slip of the hand.
const MAX_THREADS: u64 = 4096;

pub(super) struct Session<'a> {
    pub flags: &'a CommonFlags,
    pub settings: Settings,
    console: Arc<Console>,
}

impl<'a> Session<'a> {
    pub fn new(flags: &'a CommonFlags) -> Result<Self> {
        let console = Console::open(flags.quiet);
        let mut settings = Settings::default().monitor(console.clone());
        if let Some(threads) = &flags.threads {
            let threads = numbers::whole("--threads", threads, 1..=MAX_THREADS)?;
            settings = settings.threads(NonZero::new(threads as usize).unwrap_or(NonZero::<usize>::MIN));
        }
        if let Some(memory) = &flags.memory {
            settings = settings.memory(numbers::bytes(memory)?);
        }
        Ok(Self { flags, settings, console })
    }

    fn format(&self) -> Result<Format> {
        let by_name = || self.flags.output.as_deref().map_or(Ok(Format::Text), Format::of_file);
        let format = self.flags.format.map_or_else(by_name, Ok)?;
        refuse(
            self.flags.standalone && format != Format::Latex,
            "--standalone makes a whole LaTeX document, so it needs --format latex or -o FILE.tex",
        )?;
        Ok(format)
    }

    pub fn answer(&self, request: &Request) -> Result<u8> {
        let Request { question, axes, board_file } = request;
        let command = command_line();
        let report = Report {
            question,
            axes,
            board_file: board_file.as_deref(),
            command: &command,
            standalone: self.flags.standalone,
        };
        let mut writer = report.writer(self.format()?)?;
        let mut destination = Destination::open(self.flags.output.as_deref())?;
        let mut print = |text: String| self.console.aside(|| destination.write(text.as_bytes()));
        if axes.is_empty() {
            print(writer.answer(&question.answer(&self.settings)?)?)?;
        } else {
            let points = points(axes, &self.settings)?;
            question
                .table(&points, &self.settings, &mut |point, answer| print(writer.row(point, &answer)?))?;
            print(writer.finish(true))?;
        }
        destination.commit()?;
        Ok(0)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.console.clear();
    }
}

/// The command that is running, as a shell takes it.
fn command_line() -> String {
    let quote = |word: std::ffi::OsString| {
        let word = word.to_string_lossy().replace(char::is_control, " ");
        let is_safe =
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+,-./:=^_%".contains(c));
        if is_safe { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    format!("knightly {}", std::env::args_os().skip(1).map(quote).join(" "))
}
