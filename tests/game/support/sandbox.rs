//! A game that is played in the script language, and read through the state dump.

use std::path::Path;

use bevy::prelude::*;
use serde_json::Value;
use testgame::internal::{
    app::GAMES,
    data::{
        Tuning,
        files::{BadInput, Document},
    },
    games::strategy::{Style, has_reached_goal},
    playback::{
        Outcome, Rulebook, Scenario, Script, ScriptRun, Session, Source, State, StateFile, headless, narration::narrate,
    },
    sim::{Cause, Effect, Entry, Fact, Game, Rules, SimCommands, Snapshot, UnitId},
};

use super::Copy;

pub(crate) const PARTY: [&str; 5] = ["melee_hero", "spellcasting_hero", "soldier_1", "soldier_2", "soldier_3"];
pub(crate) const DEER: [&str; 3] = ["deer_1", "deer_2", "deer_3"];
#[rustfmt::skip]
pub(crate) const MONSTERS: [&str; 10] = [
    "monster_1", "monster_2", "monster_3", "monster_4", "monster_5",
    "monster_6", "monster_7", "monster_8", "monster_9", "monster_10",
];

/// The Baseline, with a scene set.
#[derive(Debug, Default, Clone)]
pub(crate) struct Setup(Vec<(String, f64)>);

impl Setup {
    pub(crate) fn baseline() -> Self {
        Self::default()
    }

    pub(crate) fn set(mut self, key: &str, value: impl Into<f64>) -> Self {
        self.0.retain(|(other, _)| other != key);
        self.0.push((key.into(), value.into()));
        self
    }

    pub(crate) fn put(self, unit: &str, x: f64, z: f64) -> Self {
        self.set(&format!("map.spawns.{unit}.at.x"), x).set(&format!("map.spawns.{unit}.at.z"), z)
    }

    /// Puts a Deer outside its meadow, which grows to hold it.
    pub(crate) fn stray(self, deer: &str, x: f64, z: f64) -> Self {
        self.set("map.zones.meadow.radius", 200).put(deer, x, z)
    }

    /// With 20 of every good.
    pub(crate) fn stocked(self) -> Self {
        let goods = ["iron_ore", "timber", "thatch", "leather", "iron_ingot", "steel_blade", "plank", "hilt", "rope"];
        goods.iter().fold(self, |setup, good| setup.set(&format!("storage.{good}"), 20))
    }

    /// With Monsters that stand still and do no harm.
    pub(crate) fn dummies(self) -> Self {
        self.set("units.monster.speed", 0).set("units.monster.damage", 0)
    }

    /// With both Scroll carriers as dummies beside the starting area.
    pub(crate) fn carriers_at_hand(self) -> Self {
        self.dummies().put("monster_1", 8.0, 3.0).put("monster_4", 8.0, 6.0)
    }

    pub(crate) fn load(&self) -> Result<Scenario, BadInput> {
        self.rulebook()?.load()
    }

    pub(crate) fn rulebook(&self) -> Result<Rulebook, BadInput> {
        let changes: String = self
            .0
            .iter()
            .map(|(key, value)| format!("(key: {key:?}, value: {value:?}, why: \"Sets the scene.\"),\n"))
            .collect();
        let tuning =
            Tuning::parse(Document::decode("tuning.ron", format!("Tuning(changes: [\n{changes}])").as_bytes())?)?;
        let mut source = Source::open(GAMES, Path::new("baseline"))?;
        source.start.seed = 7;
        Ok(Rulebook { source, tuning: (!self.0.is_empty()).then_some(tuning) })
    }

    pub(crate) fn scenario(&self) -> Scenario {
        self.load().unwrap_or_else(|error| panic!("{error}"))
    }

    pub(crate) fn open(&self) -> Sandbox {
        Sandbox::around(headless(&self.scenario()))
    }
}

pub(crate) struct Sandbox {
    pub(crate) app: App,
    pub(crate) journal: Vec<Entry>,
}

impl Sandbox {
    pub(crate) fn baseline() -> Self {
        Setup::baseline().open()
    }

    /// The Baseline with more units, each as its id, kind and place.
    pub(crate) fn crowded(units: impl IntoIterator<Item = (String, &'static str, Vec2)>) -> Self {
        let spawns: String = units
            .into_iter()
            .map(|(id, kind, at)| {
                format!("{id:?}: (name: {id:?}, kind: {kind:?}, zone: \"yard\", at: ({}, {})),", at.x, at.y)
            })
            .collect();
        let scenario = Copy::of("baseline").edit("map.ron", "spawns: {", &format!("spawns: {{ {spawns}")).scenario();
        Self::around(headless(&scenario))
    }

    pub(crate) fn around(app: App) -> Self {
        Self { app, journal: Vec::new() }
    }

    pub(crate) fn game(&self) -> Game<'_> {
        Game::of(self.app.world())
    }

    pub(crate) fn scenario(&self) -> Scenario {
        Scenario::of(self.game()).clone()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.game().rules.clone()
    }

    pub(crate) fn with_session<T>(&mut self, play: impl FnOnce(&mut Session) -> T) -> T {
        let mut entries = Vec::new();
        let result = play(&mut Session::new(&mut self.app, |entry| entries.push(entry)));
        if let Some(mut events) = self.app.world_mut().get_resource_mut::<Events<Entry>>() {
            events.send_batch(entries.iter().cloned());
        }
        self.journal.extend(entries);
        result
    }

    /// Script steps, with single quotes for double ones and `PARTY` for all five units.
    pub(crate) fn attempt(&mut self, steps: &str) -> Outcome {
        let text = format!("Script(steps: [{steps}])").replace('\'', "\"").replace("PARTY", &format!("{PARTY:?}"));
        let script = Document::decode("script.ron", text.as_bytes())
            .and_then(|document| Script::parse(&document, &self.scenario()));
        let script = script.unwrap_or_else(|error| panic!("{error}"));
        self.perform(script)
    }

    pub(crate) fn perform(&mut self, script: Script) -> Outcome {
        let mut script_run = ScriptRun::of(script, Some(StateFile::default()));
        self.with_session(|session| session.play_with(&mut script_run));
        script_run.outcome(self.game())
    }

    /// Fails on a refusal or a time-out.
    #[track_caller]
    pub(crate) fn play(&mut self, steps: &str) -> &mut Self {
        let outcome = self.attempt(steps);
        if let Some(refusal) = outcome.refusals.first() {
            panic!("step {} of `{steps}` was refused: {}", refusal.step, refusal.blocker);
        }
        assert_eq!(outcome.timed_out, None, "a wait in `{steps}` timed out");
        self
    }

    /// Fails unless `step` is refused with a blocker and a remedy, and changes nothing. Gives both.
    #[track_caller]
    pub(crate) fn refuse(&mut self, step: &str) -> String {
        let before = self.snapshot();
        let outcome = self.attempt(step);
        let [refusal] = &outcome.refusals[..] else { panic!("`{step}` was not refused") };
        assert_eq!(self.snapshot(), before, "the refusal of `{step}` changed the game");
        assert!(!refusal.blocker.is_empty() && !refusal.remedy.is_empty());
        format!("{} {}", refusal.blocker, refusal.remedy)
    }

    /// Whether the bot finished.
    pub(crate) fn autoplay(&mut self, mut style: Style) -> bool {
        self.with_session(|session| session.play_with(&mut style));
        has_reached_goal(self.game())
    }

    pub(crate) fn end(&mut self) {
        self.with_session(|session| session.end());
    }

    pub(crate) fn ticks(&mut self, count: u64) -> &mut Self {
        self.with_session(|session| (0..count).for_each(|_| session.tick()));
        self
    }

    /// Places every Building that is not placed yet.
    pub(crate) fn place_all(&mut self) -> &mut Self {
        let rules = self.rules();
        for building in rules.buildings.ids() {
            if self.game().building(building).is_none() {
                let pad = self.game().free_pads().next().unwrap().number();
                self.play(&format!("Place(building: '{}', pad: {pad})", rules.buildings.key(building)));
            }
        }
        self
    }

    /// Crafts each of `items` in turn from what is in stock, with a T1 Armor first for each T2.
    #[track_caller]
    pub(crate) fn craft(&mut self, items: &[&str]) -> &mut Self {
        self.place_all();
        for &item in items {
            if item == "t2_metal_armor" {
                self.craft(&["t1_leather_armor"]);
            }
            self.play(&format!("Start(recipe: '{item}'), Wait(30)"));
        }
        self
    }

    /// The whole party defeats each of `targets` in turn.
    #[track_caller]
    pub(crate) fn defeat(&mut self, targets: &[&str]) -> &mut Self {
        for target in targets {
            self.play(&format!("Attack(units: PARTY, target: '{target}'), WaitUntil(Defeated('{target}'), 120)"));
        }
        self
    }

    /// Defeats both carriers, and learns and equips both Skills.
    pub(crate) fn master_skills(&mut self) -> &mut Self {
        self.defeat(&["monster_1", "monster_4"]);
        self.play("Learn(skill: 'slash'), EquipSkill(skill: 'slash'), Learn(skill: 'fireball'), EquipSkill(skill: 'fireball')")
    }

    /// Walks one unit to exactly that point.
    #[track_caller]
    pub(crate) fn walk(&mut self, unit: &str, x: f32, z: f32) -> &mut Self {
        self.play(&format!("Move(units: ['{unit}'], to: ({x}, {z})), WaitUntil(Idle('{unit}'), 120)"));
        assert_eq!(self.at(unit), Vec2::new(x, z), "{unit} did not get there");
        self
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.app.world())
    }

    pub(crate) fn state(&mut self) -> Value {
        self.with_session(|session| serde_json::to_value(State::of(session.game())).unwrap())
    }

    /// A part of the state dump, such as "/hero/level".
    #[track_caller]
    pub(crate) fn read(&mut self, pointer: &str) -> Value {
        self.state().pointer(pointer).unwrap_or_else(|| panic!("the state has no {pointer}")).clone()
    }

    pub(crate) fn tick(&self) -> u64 {
        self.game().now().0
    }

    /// Applies an effect as a system would. Damage lands in the next tick or order.
    pub(crate) fn apply(&mut self, effect: Effect, target: UnitId) -> &mut Self {
        self.app.world_mut().commands().apply(effect, target, Cause::Other("a test"));
        self.app.world_mut().flush();
        self
    }

    pub(crate) fn id(&self, unit: &str) -> UnitId {
        self.game().rules.find_unit(unit).unwrap()
    }

    pub(crate) fn stored(&self, good: &str) -> u64 {
        self.game().stored(self.game().rules.goods.find(good).unwrap())
    }

    /// Current and maximum.
    pub(crate) fn hp(&self, unit: &str) -> (u32, u32) {
        let health = self.game().unit(self.id(unit)).health;
        (health.current(), health.max())
    }

    pub(crate) fn at(&self, unit: &str) -> Vec2 {
        self.game().unit(self.id(unit)).at
    }

    pub(crate) fn is_alive(&self, unit: &str) -> bool {
        self.game().unit(self.id(unit)).is_alive()
    }

    pub(crate) fn target(&self, unit: &str) -> Option<&str> {
        self.game()
            .unit(self.id(unit))
            .intent
            .target()
            .map(|target| &**self.game().rules.spawns.key(target.spawn().unwrap()))
    }

    /// Such as "equipped iron_sword soldier_1". Slots count from 1.
    pub(crate) fn slot(&mut self, number: usize) -> String {
        let slot = &self.state()["inventory"][number - 1];
        ["state", "item", "unit"].iter().filter_map(|field| slot[field].as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Such as "active 3".
    pub(crate) fn quest(&mut self, quest: &str) -> String {
        let quest = &self.state()["quests"][quest];
        format!("{} {}", quest["state"].as_str().unwrap(), quest["progress"])
    }

    /// The tick and the damage of each of its hits so far.
    pub(crate) fn hits_by(&self, unit: &str) -> Vec<(u64, u32)> {
        let hits = self.journal.iter().filter_map(|entry| match entry.fact {
            Fact::Hit { attacker, damage, .. } if attacker == self.id(unit) => Some((entry.at.0, damage)),
            _ => None,
        });
        hits.collect()
    }

    pub(crate) fn log(&self) -> String {
        let lines = self.journal.iter().filter_map(|entry| narrate(Scenario::of(self.game()), &entry.fact));
        lines.map(|line| format!("{} ({})\n", line.text, line.cause)).collect()
    }

    /// Fails if two bodies of 0.45 m overlap, or one is inside a Building or off the map.
    #[track_caller]
    pub(crate) fn assert_bodies_apart(&self) {
        let game = self.game();
        let living: Vec<_> =
            game.units().filter(|unit| unit.is_alive() && game.rules.kind_of(unit.id).structure.is_none()).collect();
        for (index, unit) in living.iter().enumerate() {
            let name = game.rules.unit_name(unit.id);
            let tick = self.tick();
            assert!(game.rules.bounds.contains(unit.at), "{name} is off the map at tick {tick}");
            for other in &living[..index] {
                assert!(
                    unit.at.distance(other.at) >= 0.9,
                    "{name} overlaps {} at tick {tick}",
                    game.rules.unit_name(other.id)
                );
            }
            for area in game.buildings().map(|building| building.area) {
                assert!(
                    unit.at.distance(unit.at.clamp(area.min, area.max)) >= 0.45,
                    "{name} is inside a Building at tick {tick}"
                );
            }
        }
    }

    /// Runs for `seconds`, and checks the bodies at every tick.
    #[track_caller]
    pub(crate) fn watch(&mut self, seconds: u64) -> &mut Self {
        for _ in 0..seconds * 30 {
            self.ticks(1).assert_bodies_apart();
        }
        self
    }
}
