//! Scenes of the campaign, and ways to play and read it.

use serde_json::{Value, json};
use testgame::internal::{
    games::campaign::{
        playback::Bot,
        rules::ClassId,
        sim::{Event, HitTag, View},
    },
    playback::{BotGoal, Pilot, Session},
};

use crate::support::Sandbox;
pub(super) use crate::support::Scene;

pub(super) const CLASSES: [&str; 3] = ["fighter", "mage", "sorcerer"];

impl Scene {
    pub(super) fn new() -> Self {
        Self::of("campaign")
    }

    /// `count` of one enemy, in the square of Eleusis and south of where she starts. No chance is hers.
    pub(super) fn against(enemy: &str, count: u32) -> Self {
        let pack =
            format!("packs: {{ 'test': (name: 'Test', area: 'eleusis', at: (0, 8), pool: 'test', density: {count}),");
        Self::new()
            .edit("zones.ron", "packs: {", &pack)
            .edit("foes.ron", "pools: {", &format!("pools: {{ 'test': (foes: [('{enemy}', 1)]),"))
            .set(&format!("foes.kinds.{enemy}.worth_percent"), 100)
            .set("hero.born_with.statuschance", 0)
            .set("hero.combat.mending_percent", 0)
    }

    /// Keres with 10,000 HP that neither move nor hurt, and take every element alike.
    pub(super) fn dummies(count: u32) -> Self {
        let changes = [
            ("units.ker.hp", 10_000),
            ("units.ker.speed", 0),
            ("units.ker.damage", 0),
            ("foes.kinds.ker.takes.divine", 100),
        ];
        changes.into_iter().fold(Self::against("ker", count), |scene, (key, value)| scene.set(key, value))
    }

    /// Level 11, which has 27 base damage and 220 base HP, with those points in Power, Agility and Intelligence.
    pub(super) fn hero(self, class: impl Into<Option<&'static str>>, [power, agility, intelligence]: [u32; 3]) -> Self {
        self.with(json!({ "level": 11, "class": class.into(), "stats": { "power": power, "agility": agility, "intelligence": intelligence } }))
    }

    pub(super) fn attuned(self, material: &str) -> Self {
        self.with(json!({ "material": material, "materials": ["neutral", material] }))
    }

    /// Spare pieces, from slot 1: each its gear, tier and affixes.
    pub(super) fn carrying(self, pieces: &[(&str, &str, Value)]) -> Self {
        let held = (1..).zip(pieces).map(|(slot, (gear, tier, affixes))| {
            json!({ "slot": slot, "worn": false, "piece": { "gear": gear, "tier": tier, "level": 1, "affixes": affixes, "seal": null } })
        });
        self.with(json!({ "inventory": held.collect::<Vec<_>>() }))
    }

    /// Just in front of a site.
    pub(super) fn at(self, site: &str) -> Self {
        self.with(json!({ "rest": site }))
    }

    /// With no enemy anywhere but in the packs that are named.
    pub(super) fn only(self, packs: &[&str]) -> Self {
        let game = self.fresh().open();
        let rules = game.view().rules;
        let others =
            rules.zones.packs.ids().map(|pack| rules.key(pack).to_string()).filter(|key| !packs.contains(&&**key));
        self.with(json!({ "packs": others.map(|key| (key, json!([10, []]))).collect::<serde_json::Map<_, _>>() }))
    }

    /// With its enemies on the map.
    #[track_caller]
    pub(super) fn begin(&self) -> Sandbox {
        let mut game = self.open();
        game.ticks(10);
        game
    }
}

/// Lets a player play until a condition holds.
struct Until<'a, F>(&'a mut Bot, F);

impl<F: FnMut(View) -> bool> Pilot for Until<'_, F> {
    fn act(&mut self, session: &mut Session) -> bool {
        !self.1(View::of(session.game())) && self.0.act(session)
    }
}

impl Sandbox {
    pub(super) fn view(&self) -> View<'_> {
        View::of(self.game())
    }

    pub(super) fn bot(&self, class: &str) -> Bot {
        let class: ClassId = self.view().rules.find(class).unwrap();
        Bot::new(class, BotGoal::default())
    }

    /// Whether it came to that.
    pub(super) fn let_play(&mut self, bot: &mut Bot, mut until: impl FnMut(View) -> bool) -> bool {
        self.with_session(|session| session.play_with(&mut Until(bot, &mut until)));
        until(self.view())
    }

    /// Walks up to a site and uses it.
    #[track_caller]
    pub(super) fn visit(&mut self, site: &str) -> &mut Self {
        self.play(&format!("Do(Use('{site}')), WaitUntil(Idle('myrra'), 90)"))
    }

    /// Attacks until `count` more attacks have begun, and then lets bolts land.
    pub(super) fn attack(&mut self, target: &str, count: usize) -> &mut Self {
        let hero = self.id("myrra");
        let target_id = self.id(target);
        let begun = |game: &Self| {
            game.events().filter(|(_, event)| **event == Event::Attacked { by: hero, target: target_id }).count()
        };
        let goal = begun(self) + count;
        let limit = self.tick() + 300 + 60 * count as u64;
        self.play(&format!("AutoEngage(false), Attack(units: ['myrra'], target: '{target}')"));
        while begun(self) < goal {
            assert!(self.ticks(1).tick() < limit, "she could not attack {target}");
        }
        self.play("Stop(units: ['myrra']), Wait(0.6)")
    }

    pub(super) fn events(&self) -> impl Iterator<Item = (u64, &Event)> {
        self.journal.iter().filter_map(|entry| Some((entry.at.0, Event::of(&entry.fact)?)))
    }

    /// Each hit that has reached a unit.
    pub(super) fn wounds(&self, unit: &str) -> Vec<(u32, HitTag)> {
        let wounds = self.events().filter_map(|(_, event)| match *event {
            Event::Wounded { target, damage, tag, .. } if target == self.id(unit) => Some((damage, tag)),
            _ => None,
        });
        wounds.collect()
    }

    pub(super) fn damages(&self, unit: &str) -> Vec<u32> {
        self.wounds(unit).into_iter().map(|(damage, _)| damage).collect()
    }

    /// The ticks between her first two attacks.
    pub(super) fn rhythm(&self) -> u64 {
        let hers =
            self.events().filter(|(_, event)| matches!(event, Event::Attacked { by, .. } if *by == self.id("myrra")));
        let ticks: Vec<_> = hers.map(|(tick, _)| tick).collect();
        ticks[1] - ticks[0]
    }

    pub(super) fn statuses(&self, unit: &str) -> Vec<&str> {
        let view = self.view();
        view.game
            .statuses()
            .filter(|it| it.unit == self.id(unit))
            .map(|it| &**view.rules.materials.statuses.key(it.status))
            .collect()
    }

    /// How far she gets in the next tick.
    pub(super) fn stride(&mut self) -> f32 {
        let from = self.play("Move(units: ['myrra'], to: (-20, -2))").at("myrra");
        self.ticks(1).at("myrra").distance(from)
    }
}
