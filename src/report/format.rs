//! The formats, by name and by file extension.

use std::path::Path;

use clap::ValueEnum;

use crate::runtime::spelling::quoted;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Plain,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "b-file")]
    Bfile,
    #[value(alias = "gp")]
    Pari,
    Sage,
    Mathematica,
}

impl Format {
    /// The format that the extension of `file` stands for. A name without one gets text.
    pub fn of_file(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let unknown = |advice: &str| {
            let name = quoted(&file.to_string_lossy());
            Err(Error::input(format!("the extension of {name} names no format: {advice}")))
        };
        Ok(match &*extension {
            "" | "txt" | "text" => Self::Text,
            "plain" => Self::Plain,
            "json" => Self::Json,
            "csv" => Self::Csv,
            "md" | "markdown" => Self::Markdown,
            "tex" | "latex" => Self::Latex,
            "b" | "bfile" => Self::Bfile,
            "gp" | "pari" => Self::Pari,
            "sage" => Self::Sage,
            "m" | "wl" | "wls" => Self::Mathematica,
            "svg" | "png" => return unknown("for a picture, use --plot in place of -o"),
            "pdf" => return unknown("write a .tex file with --standalone, and run pdflatex on it"),
            "lean" => return unknown("for a proof, use --proof in place of -o"),
            _ => {
                return unknown(
                    "add --format, or use .txt, .json, .csv, .md, .tex, .bfile, .gp, .sage or .wl",
                );
            }
        })
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
