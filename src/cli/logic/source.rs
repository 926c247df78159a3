//! Reads formulas from arguments and files.

use std::path::Path;

use deduce::logic::{Formula, KnowledgeBase};

use crate::cli::Failure;
use crate::cli::input::Input;

#[derive(clap::Args)]
pub(super) struct Sentences {
    /// Sentences that are all true
    #[arg(value_name = "FORMULA", required_unless_present = "files")]
    formulas: Vec<String>,
    /// Read sentences from a file, one a line, or - for standard input
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<Input>,
}

impl Sentences {
    pub(super) fn read(&self) -> Result<KnowledgeBase, Failure> {
        knowledge(&self.files, &self.formulas, "formula")
    }
}

/// The files' sentences and then the arguments, which messages call `label`.
pub(super) fn knowledge(
    files: &[Input],
    formulas: &[String],
    label: &str,
) -> Result<KnowledgeBase, Failure> {
    let mut known = KnowledgeBase::default();
    for file in files {
        known.extend(file.parse(KnowledgeBase::parse)?.sentences().iter().cloned());
    }
    known.extend(arguments(formulas, label)?);
    Ok(known)
}

pub(super) fn arguments(texts: &[String], label: &str) -> Result<Vec<Formula>, Failure> {
    if let [only] = texts {
        return Ok(vec![argument(only, label)?]);
    }
    texts
        .iter()
        .zip(1..)
        .map(|(text, number)| argument(text, &format!("{label} {number}")))
        .collect()
}

pub(super) fn argument(text: &str, label: &str) -> Result<Formula, Failure> {
    Formula::parse(text).map_err(|error| {
        if text == "-" || Path::new(text).is_file() {
            Failure::Usage(format!("`{text}` is not a formula; to read it, write `--file {text}`"))
        } else {
            Failure::within(&format!("<{label}>"), error)
        }
    })
}
