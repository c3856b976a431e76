//! `testgame solve`

use std::{io::Write, path::PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Setup, out_file::OutFile};
use crate::{
    data::{Name, Percent, Ticks},
    games::strategy::plan::{Part, Sequence, Terms},
    platform::{desktop, terminal},
    playback::Figures,
    sim::Rules,
    workbench::{
        Judgement,
        solve::{Budget, SCRIPT_START, Search},
    },
};

/// Search for the quickest way to win, or to complete every Quest
#[derive(clap::Args)]
#[command(after_help = "Ctrl+C stops it early, with the best plan so far.\n\n\
    Example:\n  testgame solve --script best.ron\n  testgame run best.ron --watch\n  testgame solve --tuning balanced --forbid iron_sword")]
pub(super) struct Options {
    /// The most games to play [default: 3000, or fewer if they are long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Bar a Recipe, a Building, or a reward as QUEST.NUMBER
    #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
    forbid: Vec<Name>,
    /// Count only plans that use this Recipe, Building or reward
    #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
    require: Vec<Name>,
    /// Keep attacking and preparing apart
    #[arg(long, value_name = "ORDER")]
    order: Option<Sequence>,
    /// What cannot be foreseen is answered after one to two times this long
    #[arg(long, value_name = "SECONDS", default_value = "0.3", value_parser = reaction)]
    reaction: Ticks,
    /// Leave each Building idle for this share of the time that it could work
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=90))]
    waste: u32,
    /// Let it heal units by equipping their gear again
    #[arg(long)]
    heal: bool,
    /// Write the plan as a script, for `run`
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

fn reaction(text: &str) -> Result<Ticks, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=60.0).contains(seconds));
    Ok(Ticks::from_seconds(seconds.ok_or("it must be from 0 to 60 seconds")?).max(Ticks(1)))
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let scenario = setup.strategy_scenario(&setup.rulebook()?, "solve")?;
    let rules = &scenario.rules;
    let script =
        options.script.as_deref().map(|path| OutFile::claim(path, SCRIPT_START, "a script that `solve`", "--script"));
    let script = script.transpose()?;
    let (forbidden, required) =
        (parts(rules, &options.forbid, "--forbid")?, parts(rules, &options.require, "--require")?);
    if let Some(part) = required.iter().find(|part| forbidden.contains(part)) {
        return Err(Failure::Unable(format!("{} is both required and forbidden", part.id(rules))));
    }
    let terms = Terms {
        reaction: options.reaction,
        waste: Percent(options.waste),
        heals: options.heal,
        sequence: options.order,
        forbidden,
    };
    let budget = options.games.map_or(Budget::THOROUGH, Budget::games);
    let progress = stoppable_progress(1000);
    let solution = Search { terms, required, progress: progress.clone(), ..Search::new(budget) }.run(&scenario);
    progress.finish_and_clear();
    if desktop::must_end() {
        terminal::warn("the search was stopped early");
    }

    let written = script.filter(|_| solution.time().is_some()).map(|file| file.write(&solution.script(&setup.flags())));
    let mut out = terminal::stdout();
    if options.json {
        terminal::print_json(&solution)?;
    } else {
        writeln!(out, "{}{}", solution.headline(), if solution.time().is_some() { "" } else { " The nearest:" })?;
        solution.sentences().iter().try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
        if solution.time().is_some() && !rules.goals.targets.is_empty() {
            let rows = solution.judgements().iter().map(Judgement::cells).collect::<Vec<_>>();
            writeln!(out, "\n{}", Figures::new("Against the targets", Judgement::COLUMNS, rows))?;
        }
    }
    if let Some(line) = written.transpose()?.filter(|_| !options.json) {
        writeln!(out, "\n{line}")?;
    }
    solution.time().map(drop).ok_or_else(|| Failure::FellShort("no plan was found".into()))
}

fn parts(rules: &Rules, ids: &[Name], flag: &str) -> Result<Vec<Part>, Failure> {
    let found = ids.iter().map(|id| Part::find(rules, id)).collect::<Result<Vec<_>, _>>();
    Ok(found.map_err(|cause| Failure::Unable(format!("{flag}: {cause}")))?.concat())
}

/// A progress bar on the terminal. From now on Ctrl+C only asks the search to stop.
pub(super) fn stoppable_progress(length: u64) -> ProgressBar {
    desktop::catch_quit_signals();
    let style = ProgressStyle::with_template("{bar:30} {msg} (Ctrl+C stops early)").expect("the template is sound");
    ProgressBar::new(length).with_style(style)
}
