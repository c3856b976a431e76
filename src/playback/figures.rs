//! Tables of a game's progress, for the terminal and for reports.

use serde::{Deserialize, Serialize};

/// A titled table of text. Recordings hold these, so fields may be added but never renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Figures {
    pub fn new<const N: usize>(title: &str, columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self {
            title: title.into(),
            columns: columns.map(Into::into).into(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let lines = || [&self.columns].into_iter().chain(&self.rows);
        let width =
            |column: usize| lines().filter_map(|line| Some(line.get(column)?.chars().count())).max().unwrap_or(0);
        write!(f, "{}", self.title)?;
        lines().try_for_each(|line| {
            let cells: String =
                line.iter().enumerate().map(|(column, cell)| format!("  {cell:<0$}", width(column))).collect();
            write!(f, "\n{}", cells.trim_end())
        })
    }
}
