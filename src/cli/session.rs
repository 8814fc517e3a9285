//! One run of the command: its settings, and the way from an answer to its destination.

use std::cell::RefCell;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::arguments::CommonFlags;
use super::console::Console;
use super::destination::Destination;
use super::request::Request;
use super::{numbers, refuse};
use crate::algebra::expression::Bindings;
use crate::question::answer::{Answer, Sequence, Value};
use crate::question::axis::points;
use crate::report::plot::{ImageFormat, draw, require_plottable};
use crate::report::{Format, Report};
use crate::{Error, ErrorKind, Result, Settings};

/// More threads than this are surely a slip of the hand.
const MAX_THREADS: u64 = 4096;

pub(super) struct Session<'a> {
    pub flags: &'a CommonFlags,
    pub settings: Settings,
    console: Arc<Console>,
    command: String,
    /// The files that this run reads or writes.
    files: RefCell<Vec<PathBuf>>,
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
        Ok(Self { flags, settings, console, command: command_line(), files: RefCell::default() })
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

    /// The format of `what`, which is no mathematics and so has only three.
    pub fn simple_format(&self, what: &str) -> Result<Format> {
        match self.format()? {
            format @ (Format::Text | Format::Plain | Format::Json) => Ok(format),
            format => Err(Error::input(format!(
                "the format {format} cannot hold {what}: use --format text, plain or json"
            ))),
        }
    }

    pub fn report<'r>(&'r self, request: &'r Request) -> Report<'r> {
        Report {
            question: &request.question,
            axes: &request.axes,
            board_file: request.board_file.as_deref(),
            command: &self.command,
            standalone: self.flags.standalone,
            settings: &self.settings,
        }
    }

    /// Opens an output, unless this run already reads or writes that file.
    pub fn destination(&self, path: Option<&Path>) -> Result<Destination> {
        let destination = Destination::open(path)?;
        if let Some(target) = destination.target() {
            if self.files.borrow().iter().any(|file| file == target) {
                return Err(Error::input(format!(
                    "this command already uses {target:?}: write to another file"
                )));
            }
            self.files.borrow_mut().push(target.to_owned());
        }
        Ok(destination)
    }

    /// Keeps an input from being overwritten.
    pub fn protect(&self, input: &Path) {
        self.files.borrow_mut().extend(input.canonicalize());
    }

    fn print(&self, destination: &mut Destination, text: &str) -> Result<()> {
        self.console.aside(|| destination.write(text.as_bytes()))
    }

    /// Writes all that `destination` is to hold, unless the run was interrupted.
    pub fn deliver(&self, mut destination: Destination, bytes: &[u8]) -> Result<()> {
        self.settings.proceed()?;
        self.console.clear();
        destination.write(bytes)?;
        destination.commit()
    }

    /// Prints the answer to `request`, or the verdict on a claim about it.
    pub fn respond(&self, request: &Request) -> Result<u8> {
        match self.claim()? {
            Some(claim) => self.judge(request, &claim),
            None => self.answer(request, || request.question.answer(&self.settings)).map(|()| 0),
        }
    }

    /// Prints a table, or else the single answer that `work` finds once every flag has passed.
    pub fn answer(&self, request: &Request, work: impl FnOnce() -> Result<Answer>) -> Result<()> {
        let (question, format, report) = (&request.question, self.format()?, self.report(request));
        let mut writer = report.writer(format)?;
        let points = points(&request.axes, &self.settings)?;
        let plot = self.flags.plot.as_deref().map(|path| -> Result<_> {
            let image = ImageFormat::of(path)?;
            require_plottable(question, &points)?;
            Ok((image, self.destination(Some(path))?))
        });
        let plot = plot.transpose()?;
        let mut destination = self.destination(self.flags.output.as_deref())?;

        let (mut plotted, mut has_rows) = (Vec::new(), false);
        let mut take = |point: &Bindings, answer: Answer| {
            self.settings.proceed()?;
            plotted.extend(plot.is_some().then(|| (point.clone(), answer.clone())));
            let answer = answer.flattened();
            let text =
                if points.is_empty() { writer.answer(&answer)? } else { writer.row(point, &answer)? };
            self.print(&mut destination, &text)?;
            if question.precision.is_some() && !matches!(format, Format::Text | Format::Json) {
                self.note_growth(&answer);
            }
            has_rows = !points.is_empty();
            Ok(())
        };
        let outcome = match &points[..] {
            [] => work().and_then(|answer| take(&Bindings::new(), answer)),
            points => question.table(points, &self.settings, &mut take),
        };
        self.console.clear();
        let closed =
            if has_rows { destination.write(writer.finish(outcome.is_ok()).as_bytes()) } else { Ok(()) };
        match outcome.and(closed) {
            Ok(()) => destination.commit()?,
            Err(error) if has_rows && error.kind() == ErrorKind::Limit && destination.target().is_some() => {
                self.settings.note("the file is left as it was, and the finished rows go to standard output");
                destination.divert();
                return Err(error);
            }
            Err(error) => return Err(error),
        }
        plot.map_or(Ok(()), |(image, file)| self.deliver(file, &draw(question, &plotted, image)?))
    }

    /// Most formats hold only the generating function, and so nothing to round.
    fn note_growth(&self, answer: &Answer) {
        match &answer.value {
            Value::Sequence(Sequence { growth: Some(growth), .. }) => {
                self.settings.note(&format!("the growth constant or rate of decay is about {growth}"));
            }
            Value::Several(answers) => answers.iter().for_each(|(_, answer)| self.note_growth(answer)),
            _ => {}
        }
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
