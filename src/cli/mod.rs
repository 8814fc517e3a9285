//! The command line: arguments, progress and the exit status. No other code prints.

mod arguments;
mod checking;
mod console;
mod destination;
mod help;
mod long_run;
mod numbers;
mod request;
mod session;
mod verbs;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser};

use crate::question::Verb;
use crate::{Error, ErrorKind, Result};
use arguments::{Arguments, Asked, Command};
use destination::Destination;
use request::Request;
use session::Session;

const INTERRUPTED: u8 = 130;

/// Runs the `knightly` command on the arguments of this process.
pub fn run_command() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(&arguments.command),
        Err(error) => usage(&error),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| fail(&error)))
}

fn run(command: &Command) -> Result<u8> {
    match command {
        Command::Walk(asked) => ask(asked, asked.verb.verb()?, Session::respond),
        Command::Count(asked) => {
            ask(asked, asked.verb.verb()?, |session, request| session.count(request, &asked.verb))
        }
        Command::Mobility(asked) => {
            ask(asked, asked.verb.verb()?, |session, request| match &asked.verb.proof {
                Some(file) => session.certify(request, file),
                None => session.respond(request),
            })
        }
        Command::Merge { files, double_check, common } => Session::new(common)?.merge(files, *double_check),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "knightly", &mut script);
            Destination::open(None)?.write(&script).map(|()| 0)
        }
    }
}

fn ask<'a, V: Args>(
    asked: &'a Asked<V>,
    verb: Verb,
    act: impl FnOnce(&Session<'a>, &Request) -> Result<u8>,
) -> Result<u8> {
    let session = Session::new(&asked.common)?;
    if let Some(file) = &asked.subject.board_file {
        let both_piped = file.as_os_str() == "-" && asked.common.check_file.as_ref() == Some(file);
        refuse(both_piped, "--board-file and --check-file cannot both read standard input")?;
        session.protect(file);
    }
    act(&session, &Request::new(verb, &asked.subject, &asked.common, &session.settings)?)
}

/// Prints the help, the version, or what clap found wrong.
fn usage(error: &clap::Error) -> Result<u8> {
    if let Some(advice) = help::misplaced_flag(error) {
        return Err(Error::input(advice));
    }
    match error.print() {
        _ if error.use_stderr() => Ok(2),
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::system(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(0),
    }
}

/// Reports `error`, and gives its exit status.
fn fail(error: &Error) -> u8 {
    let status = match error.kind() {
        _ if *error == destination::closed_pipe() => return 0,
        ErrorKind::Input => 2,
        ErrorKind::Limit => 4,
        ErrorKind::NoMethod => 5,
        ErrorKind::System => 6,
        ErrorKind::Interrupted => INTERRUPTED,
    };
    console::say(&if status == INTERRUPTED { error.to_string() } else { format!("error: {error}") });
    status
}

fn refuse(is_wrong: bool, why: &str) -> Result<()> {
    if is_wrong { Err(Error::input(why)) } else { Ok(()) }
}

/// Refuses any two of `flags`, each of which comes with whether it was given.
fn exclusive(flags: &[(&str, bool)], why: &str) -> Result<()> {
    let mut given = flags.iter().filter(|(_, given)| *given).map(|(flag, _)| flag);
    match (given.next(), given.next()) {
        (Some(one), Some(other)) => Err(Error::input(format!("{one} and {other} do not go together: {why}"))),
        _ => Ok(()),
    }
}
