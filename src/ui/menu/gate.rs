//! Runs of the FPS gate, as the menu lists them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::platform::user_data;

const MAX_LISTED: usize = 20;

/// What the menu shows of a run. It is kept in the run's folder.
#[derive(Serialize, Deserialize)]
pub struct GateSummary {
    pub is_passed: bool,
    pub verdict: String,
    /// Each with its name.
    pub figures: Vec<(String, String)>,
    /// Why the run is not acceptance evidence.
    pub caveats: Vec<String>,
    /// The name of its report, in the same folder.
    pub page: String,
}

impl GateSummary {
    pub const FILE: &str = "summary.json";
}

/// The latest runs among the user's `data`, newest first, each with the path of its report.
pub(super) fn runs(data: &Path) -> Vec<(PathBuf, GateSummary)> {
    let folders = fs::read_dir(data.join(user_data::BENCHMARKS)).into_iter().flatten().flatten();
    let files = user_data::newest_first(folders.map(|folder| folder.path().join(GateSummary::FILE)));
    let read = |file: PathBuf| {
        let summary: GateSummary = serde_json::from_slice(&fs::read(&file).ok()?).ok()?;
        Some((file.with_file_name(&summary.page), summary))
    };
    files.into_iter().filter_map(read).take(MAX_LISTED).collect()
}
