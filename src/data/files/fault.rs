//! Mistakes in what the user supplied.

use std::fmt;

/// More than this many faults would scroll the first, and likeliest, cause off the screen.
const MAX_FAULTS_SHOWN: usize = 50;

/// One mistake, and where it is.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn in_file(file: &str, cause: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, cause: cause.into() }
    }

    pub fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// Every fault found in one load. There is at least one.
#[derive(Debug, thiserror::Error)]
pub struct BadInput(Vec<Fault>);

impl BadInput {
    /// Fails if there are any `faults`.
    pub fn unless_empty(faults: Vec<Fault>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// Whether there are so many faults that looking for more would only cost time.
    pub fn has_enough(faults: &[Fault]) -> bool {
        faults.len() > 20 * MAX_FAULTS_SHOWN
    }

    /// Attributes the faults to `file`, for a reader that did not know the file's name. Drops their line numbers.
    pub fn about(self, file: &str) -> Self {
        Self(self.0.into_iter().map(|fault| Fault::in_file(file, fault.cause)).collect())
    }

    /// The first fault without its file and line, for input that the user did not write.
    pub fn first_cause(mut self) -> String {
        self.0.swap_remove(0).cause
    }

    pub fn into_faults(self) -> Vec<Fault> {
        self.0
    }
}

impl From<Fault> for BadInput {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let [only] = self.0.as_slice() {
            return only.fmt(f);
        }
        write!(f, "{} faults", self.0.len())?;
        for fault in self.0.iter().take(MAX_FAULTS_SHOWN) {
            write!(f, "\n  {fault}")?;
        }
        if self.0.len() > MAX_FAULTS_SHOWN {
            write!(f, "\n  and {} more", self.0.len() - MAX_FAULTS_SHOWN)?;
        }
        Ok(())
    }
}

/// Moves a failure into `faults`, so that reading can go on.
pub fn keep_or_report<T>(result: Result<T, BadInput>, faults: &mut Vec<Fault>) -> Option<T> {
    result.map_err(|error| faults.extend(error.into_faults())).ok()
}
