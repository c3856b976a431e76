//! The data for one recording's report, gathered from its events and from replaying it.

use std::sync::Arc;

use crate::{
    data::Ticks,
    playback::{
        Divergence, Encounters, Event, FightSummary, Figures, RecordedEvent, Recording, Replayer, Session, WhatIf,
        headless,
    },
    sim::{BuildingId, BuildingView, Effect, Game, GoodId, Occasion, Outfit, Recipe, Rules, Thing},
    workbench::{
        Account, Judgement,
        targets::{Evidence, GearTest, judge},
    },
};

/// Only this many fights get a summary. Later ones are only drawn on the timeline.
pub(super) const MAX_FIGHTS_TOLD: usize = 40;

pub struct Review {
    /// The name of the recording's file.
    pub(super) name: String,
    pub(super) recording: Arc<Recording>,
    /// A what-if needs the state at the fight's start, which only a faithful replay gives.
    pub(super) fights: Vec<(FightSummary, Option<WhatIf>)>,
    pub(super) divergence: Option<Divergence>,
    /// The game's own progress tables.
    pub(super) figures: Vec<Figures>,
    /// Of the replay, so `None` if that went differently.
    pub(super) account: Option<Account>,
    /// The Buildings that stood at the start, which in a resumed game may be at work.
    standing: Vec<BuildingView>,
    /// Of each good, at the start.
    stored: Vec<u64>,
}

/// What one Building did.
pub(super) struct Lane {
    /// Each span for which it stood and could work. One ends when it is destroyed, or its deposit runs out.
    pub(super) stood: Vec<[Ticks; 2]>,
    pub(super) jobs: Vec<Job>,
}

pub(super) struct Job {
    pub(super) name: String,
    pub(super) makes_item: bool,
    pub(super) span: [Ticks; 2],
    pub(super) is_cancelled: bool,
}

impl Job {
    fn of(recipe: &Recipe, span: [Ticks; 2]) -> Self {
        let makes_item = !matches!(recipe.output, Thing::Good(_));
        Self { name: recipe.name.clone(), makes_item, span, is_cancelled: false }
    }
}

/// A stretch of play at one speed, or a pause.
pub(super) struct SpeedSpan {
    pub(super) speed: Option<f32>,
    pub(super) span: [Ticks; 2],
    pub(super) real_seconds: f64,
}

impl Review {
    pub fn of(name: String, recording: Recording) -> Self {
        let recording = Arc::new(recording);
        let mut app = headless(&recording.scenario);
        let mut replayer = Replayer::new(recording.clone());
        let start = Game::of(app.world());
        let standing = start.buildings().collect();
        let stored = start.rules.goods.ids().map(|good| start.stored(good)).collect();
        let mut account = Account::since(recording.start);
        let mut session =
            Session::new(app.init_resource::<Encounters>(), |entry| account.note(recording.rules(), entry));
        session.play_with(&mut replayer);
        session.end();
        drop(session);

        let noted = recording.events.iter().rev().find_map(|event| match &event.event {
            RecordedEvent::Figures(figures) => Some(figures.clone()),
            _ => None,
        });
        let figures = noted.unwrap_or_else(|| recording.scenario.game.figures(Game::of(app.world())));
        let replayed = std::mem::take(&mut app.world_mut().resource_mut::<Encounters>().finished);
        let recorded = recording.events.iter().filter_map(|event| match &event.event {
            RecordedEvent::Fight(summary) => Some(FightSummary::clone(summary)),
            _ => None,
        });
        // The replay also has the fight that a crash cut short.
        let summaries: Vec<_> = match replayer.divergence {
            None => replayed.iter().map(|fight| fight.summary.clone()).collect(),
            Some(_) => recorded.collect(),
        };
        let fights = summaries.into_iter().enumerate().map(|(index, summary)| {
            let same =
                replayed.get(index).filter(|fight| index < MAX_FIGHTS_TOLD && is_same_fight(&fight.summary, &summary));
            (summary, same.map(|fight| WhatIf::of(&recording.scenario, fight)))
        });
        let account = replayer.divergence.is_none().then_some(account);
        let (fights, divergence) = (fights.collect(), replayer.divergence);
        Self { name, fights, divergence, figures, account, standing, stored, recording }
    }

    pub(super) fn is_resumed(&self) -> bool {
        self.recording.start > Ticks::ZERO
    }

    pub fn notices(&self) -> Vec<String> {
        let differs = self.divergence.map(|divergence| {
            format!("Played again, the game {divergence}. Fights that then went differently have no what-if.")
        });
        self.recording.notices().into_iter().chain(differs).collect()
    }

    pub(super) fn rules(&self) -> &Rules {
        self.recording.rules()
    }

    pub(super) fn events(&self) -> impl Iterator<Item = (Ticks, &RecordedEvent)> {
        self.recording.events.iter().map(|event| (event.at, &event.event))
    }

    pub(super) fn lane(&self, id: BuildingId) -> Lane {
        let rules = self.rules();
        let (start, end) = (self.recording.start, self.recording.length);
        let standing = self.standing.iter().find(|building| building.id == id);
        let mut lane = Lane {
            stood: standing.map(|_| [start, end]).into_iter().collect(),
            jobs: standing.and_then(|it| it.job).map(|job| Job::of(&rules[job], [start, end])).into_iter().collect(),
        };
        let key = rules.buildings.key(id);
        for (at, event) in self.events() {
            match event {
                RecordedEvent::Placed(building) if building == key => lane.stood.push([at, end]),
                RecordedEvent::Destroyed(building) | RecordedEvent::Depleted(building) if building == key => {
                    if let Some([_, end]) = lane.stood.last_mut() {
                        *end = at.min(*end);
                    }
                }
                RecordedEvent::JobStarted { building, recipe } if building == key => {
                    lane.jobs.extend(rules.recipes.id_of(recipe).map(|recipe| Job::of(&rules[recipe], [at, end])));
                }
                RecordedEvent::JobEnded { building, cancelled } if building == key => {
                    if let Some(job) = lane.jobs.last_mut() {
                        job.span[1] = at;
                        job.is_cancelled = *cancelled;
                    }
                }
                _ => {}
            }
        }
        lane
    }

    /// A good's amount in Storage at the start, and at each change.
    pub(super) fn stock(&self, id: GoodId) -> Vec<(Ticks, u64)> {
        let changes = self.events().filter_map(|(at, event)| match event {
            RecordedEvent::Stock { good, amount } if good == self.rules().goods.key(id) => Some((at, *amount)),
            _ => None,
        });
        [(self.recording.start, self.stored[id.index()])].into_iter().chain(changes).collect()
    }

    /// What an event of a scenario's optional rules says, and whether it is a setback.
    pub(super) fn in_words(&self, event: &RecordedEvent) -> Option<(String, bool)> {
        let rules = self.rules();
        let building = |key| rules.buildings.id_of(key).map(|id| &rules[id].name);
        let quest = |key| rules.quests.id_of(key).map(|id| &rules[id]);
        Some(match event {
            RecordedEvent::Failed(key) => (format!("{} failed", quest(key)?.name), true),
            RecordedEvent::Chosen { quest: key, choice } => {
                let (_, choice) = quest(key)?.choices().find(|(id, _)| id.number() == *choice)?;
                (format!("{} chosen for the {}", choice.name, quest(key)?.name), false)
            }
            RecordedEvent::Destroyed(key) => (format!("{} destroyed", building(key)?), true),
            RecordedEvent::Depleted(key) => (format!("{} ran out", building(key)?), true),
            RecordedEvent::Recruited(kind) => (format!("{} recruited", rules[rules.kinds.id_of(kind)?].name), false),
            RecordedEvent::Used(item) => (format!("{} used", rules[rules.items.id_of(item)?].name), false),
            RecordedEvent::Fired(key) => {
                let trigger = &rules[rules.triggers.id_of(key)?];
                let is_raid =
                    trigger.effects.iter().any(|effect| matches!(effect, Effect::Spawn(wave) if wave.attack.is_some()));
                (format!("Trigger: {}", trigger.name), is_raid)
            }
            RecordedEvent::LimitMet { cause, limit } => (format!("{cause} met {limit}"), true),
            RecordedEvent::Ended { won, reason } => (format!("{}. {reason}", if *won { "Won" } else { "Lost" }), !won),
            _ => return None,
        })
    }

    pub(super) fn first(&self, wanted: &RecordedEvent) -> Option<&Event> {
        self.recording.events.iter().find(|event| event.event == *wanted)
    }

    /// When `occasion` happened, in game time and, if the recording has it, in wall-clock seconds.
    pub(super) fn time_of(&self, occasion: Occasion) -> Option<(Ticks, Option<f64>)> {
        let rules = self.rules();
        let first = |wanted| self.first(&wanted).map(|event| (event.at, event.real));
        let complete = |quest| first(RecordedEvent::Completed(rules.quests.key(quest).clone()));
        match occasion {
            Occasion::FirstFight => self.fights.first().map(|(summary, _)| (summary.start, None)),
            Occasion::Crafted(item) => first(RecordedEvent::Crafted(rules.items.key(item).clone())),
            Occasion::Complete(quest) => complete(quest),
            Occasion::Won => {
                let won =
                    self.recording.events.iter().find(|it| matches!(it.event, RecordedEvent::Ended { won: true, .. }));
                won.map(|event| (event.at, event.real))
            }
            Occasion::AllQuests => {
                rules.quests.ids().map(complete).collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|time| time.0)
            }
        }
    }

    /// When the game was won, or where nothing wins, when its last Quest was completed.
    pub(super) fn time_of_goal(&self) -> Option<Ticks> {
        self.time_of(if self.rules().can_be_won() { Occasion::Won } else { Occasion::AllQuests }).map(|(at, _)| at)
    }

    /// One for each fight that has what-ifs.
    pub(super) fn gear_tests(&self) -> Vec<GearTest> {
        let tested = self.fights.iter().filter_map(|(summary, what_if)| Some((summary, what_if.as_ref()?)));
        tested.map(|(summary, what_if)| GearTest::of(summary, what_if.run(Outfit::NoGear))).collect()
    }

    pub(super) fn judgements(&self) -> Vec<Judgement> {
        let time_of = |occasion| self.time_of(occasion).map(|(at, _)| at);
        let (end, account) = (self.recording.length, self.account.as_ref());
        // Anything but the win may have come before a resumed game's recording.
        let targets =
            self.rules().goals.targets.iter().filter(|it| !self.is_resumed() || matches!(it.when, Occasion::Won));
        judge(targets, &Evidence { end, time_of: &time_of, account, fights: &self.gear_tests() })
    }

    /// Splits the game at each pause and change of speed. Empty if the recording has no wall-clock times.
    pub(super) fn speed_spans(&self) -> Vec<SpeedSpan> {
        let Some(real_length) = self.recording.real_length else { return Vec::new() };
        let changes = self.recording.events.iter().filter_map(|event| match event.event {
            RecordedEvent::Pace { paused, speed } => Some((event.at, event.real?, (!paused).then_some(speed))),
            _ => None,
        });
        let ends = [(self.recording.start, 0.0, Some(1.0))].into_iter().chain(changes).chain([(
            self.recording.length,
            real_length,
            None,
        )]);
        let ends: Vec<_> = ends.collect();
        let speed_spans = ends.windows(2).map(|pair| SpeedSpan {
            speed: pair[0].2,
            span: [pair[0].0, pair[1].0],
            real_seconds: pair[1].1 - pair[0].1,
        });
        speed_spans.collect()
    }
}

/// The words of a summary are left out, since a later release may put the same fight differently.
fn is_same_fight(a: &FightSummary, b: &FightSummary) -> bool {
    (a.start, a.length, a.ending, &a.party, &a.enemies) == (b.start, b.length, b.ending, &b.party, &b.enemies)
}
