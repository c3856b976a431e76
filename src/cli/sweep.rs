//! `testgame sweep`

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use super::{Failure, Setup, out_file::OutFile, solve::stoppable_progress};
use crate::{
    platform::{desktop, terminal},
    playback::Figures,
    workbench::{
        opening_of_page,
        solve::Budget,
        sweep::{Fit, RunJson, Sweep, TITLE_START, TUNING_START, WrittenRange},
    },
};

/// Find the best plan over ranges of tuning keys, and the values that meet the scenario's targets
#[derive(clap::Args)]
#[command(after_help = "Ctrl+C stops it early, with the runs so far.\n\n\
    Example:\n  testgame sweep --vary units.monster.hp=60..160 --out page.html\n  \
    testgame sweep --vary \"recipes.*.seconds=30..180\" --vary units.monster.damage=10..20 --fit slower.ron")]
pub(super) struct Options {
    /// A tuning key and its range; `*` stands for every id
    #[arg(long, value_name = "KEY=FROM..TO", required = true, num_args = 1..)]
    vary: Vec<WrittenRange>,
    /// How many values of each key to play [default: 9 for a curve, 6 for a heat map]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=100))]
    steps: Option<u16>,
    /// The most games to play at each set of values [default: 200, or fewer if they are long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Write a page with the curves and the heat map
    #[arg(long, value_name = "PAGE.html")]
    out: Option<PathBuf>,
    /// Write the smallest tuning found that meets the scenario's targets
    #[arg(long, value_name = "FILE")]
    fit: Option<PathBuf>,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    runs: Vec<RunJson>,
    conclusion: &'a [String],
    fit: Option<&'a Fit>,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let rulebook = setup.rulebook()?;
    let rules = setup.strategy_scenario(&rulebook, "sweep")?.rules;
    if options.fit.is_some() && rules.goals.targets.is_empty() {
        return Err(Failure::Unable("the scenario has no `targets` to fit; add some to its scenario.ron".into()));
    }
    let whole = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
    if whole(&options.fit).is_some_and(|fit| Some(fit) == whole(&options.out)) {
        return Err(Failure::Unable("--out and --fit name the same file".into()));
    }
    let claim = |path: &Option<PathBuf>, start: &str, what, flag| {
        path.as_deref().map(|it| OutFile::claim(it, start, what, flag)).transpose()
    };
    let page = claim(&options.out, &opening_of_page(TITLE_START), "a page that `sweep`", "--out")?;
    let tuning = claim(&options.fit, TUNING_START, "a tuning that `sweep`", "--fit")?;

    let progress = stoppable_progress(0).with_message("playing each set of values");
    let budget = options.games.map_or(Budget::QUICK, Budget::games);
    let sweep = Sweep::new(&rulebook, &options.vary, options.steps.map(usize::from), budget, progress.clone());
    let mut sweep = sweep.map_err(|cause| Failure::Unable(format!("--vary: {cause}")))?;
    sweep.play();
    let fit = tuning.as_ref().and_then(|_| sweep.fit(Budget::THOROUGH));
    progress.finish_and_clear();
    if desktop::must_end() {
        terminal::warn("the sweep was stopped early");
    }

    let conclusion = sweep.conclusion(&rules, fit.as_ref());
    let page = page.filter(|_| !sweep.runs().is_empty());
    let files =
        [page.zip(Some(sweep.page(&rules, fit.as_ref()))), tuning.zip(fit.as_ref().map(|fit| fit.tuning.clone()))];
    let written: Vec<_> = files.into_iter().flatten().map(|(file, text)| file.write(&text)).collect();
    let mut out = terminal::stdout();
    if options.json {
        terminal::print_json(&Report { runs: sweep.runs(), conclusion: &conclusion, fit: fit.as_ref() })?;
    } else {
        let (columns, rows) = sweep.table();
        writeln!(
            out,
            "{}\n\n{}",
            Figures { title: "The best plan found".into(), columns, rows },
            conclusion.join("\n")
        )?;
    }
    for line in written.into_iter().collect::<Result<Vec<_>, _>>()?.iter().filter(|_| !options.json) {
        writeln!(out, "{line}")?;
    }
    match fit {
        Some(fit) if !fit.meets_targets() => {
            Err(Failure::FellShort("the tuning that was written is the nearest found, and misses a target".into()))
        }
        None if options.fit.is_some() => Err(Failure::FellShort("no fit was found, so no tuning was written".into())),
        _ => Ok(()),
    }
}
