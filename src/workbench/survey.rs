//! `check` for a scenario that names an `extension`. Its balance is measured by having a bot play in every style.

use std::{fmt, thread};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    data::files::Name,
    playback::{BotGoal, Figures, Scenario, Session, headless},
    sim::{Game, Thing},
};

/// `check --json` prints this, so fields may be added but never renamed.
#[derive(Serialize)]
pub struct Survey {
    scenario: String,
    /// The seconds that each item's job takes, once the goods are in hand. Null for an item that is only found.
    earliest: IndexMap<Name, Option<f64>>,
    trials: Vec<Trial>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct Trial {
    style: String,
    completed: bool,
    seconds: f64,
    #[serde(flatten)]
    standing: Map<String, Value>,
    figures: Vec<Figures>,
}

impl Survey {
    pub fn of(scenario: &Scenario) -> Self {
        let Scenario { rules, game: definition, .. } = scenario;
        let play = |(index, style): (usize, String)| {
            let mut app = headless(scenario);
            Session::new(&mut app, drop).play_with(&mut definition.bot(index, BotGoal::default()));
            let game = Game::of(app.world());
            let completed = definition.has_reached(game, BotGoal::default());
            let stuck = (!completed)
                .then(|| format!("It did not finish, and gave up {}.", definition.where_stuck(index, game)));
            let warnings = stuck.into_iter().chain(definition.warnings(game));
            let warnings: Vec<_> = warnings.map(|warning| format!("The {style} bot: {warning}")).collect();
            let seconds = game.now().seconds();
            let standing = definition.extra_results(game);
            let figures = definition.figures(game);
            (Trial { style, completed, seconds, standing, figures }, warnings)
        };
        let (trials, warnings): (_, Vec<_>) = thread::scope(|scope| {
            let styles = definition.styles().into_iter().enumerate();
            let runs: Vec<_> = styles
                .filter(|&(style, _)| definition.is_meant_to_finish(style))
                .map(|style| scope.spawn(move || play(style)))
                .collect();
            runs.into_iter().map(|run| run.join().expect("a panic has already been reported")).unzip()
        });
        let job = |item| rules.recipe_for(Thing::Item(item)).map(|recipe| rules[recipe].duration.seconds());
        let earliest = rules.items.ids().map(|item| (rules.items.key(item).clone(), job(item))).collect();
        let warnings = [definition.lint(rules), scenario.placeholder_warnings(), warnings.concat()].concat();
        Self { scenario: rules.name.clone(), earliest, trials, warnings }
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} is valid.", self.scenario)?;
        for Trial { style, completed, seconds, figures, .. } in &self.trials {
            let ending = if *completed { "finished" } else { "gave up" };
            writeln!(f, "\nThe {style} bot {ending} after {:.1} minutes.", seconds / 60.0)?;
            figures.iter().try_for_each(|figures| writeln!(f, "\n{figures}"))?;
        }
        writeln!(f, "\nWarnings{}", if self.warnings.is_empty() { ": none" } else { "" })?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "  {warning}"))
    }
}
