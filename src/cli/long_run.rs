//! `--estimate`, `--shard` and `merge`.

use std::path::PathBuf;

use super::arguments::CountFlags;
use super::request::Request;
use super::session::Session;
use super::{exclusive, numbers, refuse};
use crate::question::count::{estimate, merge, shard};
use crate::{Error, Result};

impl Session<'_> {
    pub fn count(&self, request: &Request, count: &CountFlags) -> Result<u8> {
        let flags = self.flags;
        let (estimated, sharded) = (("--estimate", count.estimate), ("--shard", count.shard.is_some()));
        let (saved, doubled) =
            (("--checkpoint", count.checkpoint.is_some()), ("--double-check", count.double_check));
        if let Some((flag, _)) = [estimated, sharded, saved, doubled].into_iter().find(|(_, given)| *given)
            && let Some(letter) = request.question.free_letters(&request.axes).first()
        {
            return Err(Error::input(format!(
                "{flag} is for a count with numbers for its sizes, and {letter} is free"
            )));
        }
        for flag in [saved, doubled] {
            exclusive(
                &[("--show", count.show.is_some()), flag],
                "a draw yields no count to save or to test",
            )?;
        }
        if !count.estimate && count.shard.is_none() {
            return self.respond(request);
        }
        exclusive(&[estimated, sharded, ("--for", !request.axes.is_empty())], "it takes one whole count")?;
        let of_the_answer = [
            ("--check", self.claim()?.is_some()),
            ("--plot", flags.plot.is_some()),
            ("--digits", flags.digits.is_some()),
            ("--significant", flags.significant.is_some()),
            doubled,
        ];
        for flag in of_the_answer {
            exclusive(&[estimated, flag], "an estimate works out no answer")?;
            exclusive(&[sharded, flag], "a shard holds no answer yet, so leave that to `knightly merge`")?;
        }
        exclusive(&[estimated, saved], "an estimate has no work to save")?;
        match &count.shard {
            Some(share) => self.shard(request, share),
            None => self.estimate(request),
        }
        .map(|()| 0)
    }

    fn estimate(&self, request: &Request) -> Result<()> {
        let format = self.simple_format("an estimate")?;
        let destination = self.destination(self.flags.output.as_deref())?;
        let estimate = estimate(&request.question, &self.settings)?;
        self.deliver(destination, self.report(request).estimate(&estimate, format).as_bytes())
    }

    fn shard(&self, request: &Request, share: &str) -> Result<()> {
        let (index, shares) = numbers::shard(share)?;
        refuse(self.flags.output.is_none(), "--shard needs -o FILE, for `knightly merge` to read")?;
        refuse(
            self.flags.format.is_some() || self.flags.standalone,
            "a shard has a format of its own: give --format and --standalone to `knightly merge`",
        )?;
        let destination = self.destination(self.flags.output.as_deref())?;
        self.deliver(destination, &shard(&request.question, index, shares, &self.settings)?)
    }

    pub fn merge(&self, files: &[PathBuf], double_check: bool) -> Result<u8> {
        refuse(self.claim()?.is_some(), "merge takes no claim: --check would count the board again")?;
        files.iter().for_each(|file| self.protect(file));
        let (sharded, answer) = merge(files, false, &self.settings)?;
        let mut question = sharded.clone();
        self.flags.refine(&mut question, &[])?;
        refuse(
            (sharded.modulus.is_some() || sharded.part.is_some()) && question != sharded,
            "the shards were made with --mod or --part, so merge cannot reduce or round their answer in another way",
        )?;
        let request = Request { question, axes: Vec::new(), board_file: None };
        self.answer(&request, || {
            // The double check is long, so it waits until every flag has passed.
            let answer = if double_check { merge(files, true, &self.settings)?.1 } else { answer };
            answer.refined(&sharded, &request.question)
        })?;
        Ok(0)
    }
}
