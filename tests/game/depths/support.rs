//! Scenes of Depths. Most are set in the first room of Tier 1: 13 by 7 tiles of bare floor, with her in the middle.

use bevy::prelude::Mut;
use serde_json::json;
use testgame::internal::{
    data::Id,
    games::depths::{
        playback::Bot,
        rules::{BreakableId, Cell},
        sim::{Dive, Event, State, View, Who, floor::PlacedBreakable},
    },
    playback::{BotGoal, Pilot, Session},
};

use crate::support::{Sandbox, Scene};

pub(super) const POTIONS: [&str; 9] =
    ["health", "speed", "attack", "defence", "invisibility", "thunderbolt", "teleport", "vigour", "stillness"];

pub(super) fn depths() -> Scene {
    Scene::of("depths")
}

/// Every hit is its attack less the defence.
pub(super) fn exact() -> Scene {
    depths().set("diver.damage.spread_percent", 0).set("diver.damage.critical_chance", 0)
}

impl Scene {
    /// With two of each Potion packed, and room for them.
    pub(super) fn laden(self) -> Self {
        let pack = |scene: Self, potion| {
            scene.set(&format!("storage.{potion}_potion"), 2).set(&format!("diver.potions.{potion}.packed"), 2)
        };
        POTIONS.into_iter().fold(self.set("diver.weight_limit", 32), pack)
    }

    pub(super) fn knowing(self, abilities: &[&str]) -> Self {
        self.with(json!({ "abilities": abilities }))
    }

    /// The Slime, Rat, Skeleton, Golem and Ogre notice her, and do nothing.
    pub(super) fn still(self) -> Self {
        let behaviours = ["hunter", "coward", "blocker", "ogre"].map(|name| format!("'{name}': ["));
        behaviours.iter().fold(self, |scene, start| scene.edit("enemies.ron", start, &format!("{start}(does: Rest),")))
    }

    /// With every Tier of the first dungeon reached.
    pub(super) fn deep(self) -> Self {
        self.with(json!({ "cleared": 7 }))
    }

    /// In Tier 1, with no enemies but these: each a kind, a level, and tiles east and south of her.
    pub(super) fn facing(&self, enemies: &[(&str, u32, i32, i32)]) -> Sandbox {
        let mut game = self.open();
        game.play("Do(Dive(1))").station(enemies);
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

pub(super) fn explorer() -> Bot {
    Bot::new(BotGoal::default())
}

impl Sandbox {
    pub(super) fn depths(&self) -> View<'_> {
        View::of(self.game())
    }

    pub(super) fn dive(&self) -> &Dive {
        self.depths().state.dive.as_ref().unwrap()
    }

    pub(super) fn stage(&mut self) -> Mut<'_, State> {
        self.app.world_mut().resource_mut()
    }

    pub(super) fn stage_dive(&mut self) -> &mut Dive {
        self.stage().into_inner().dive.as_mut().unwrap()
    }

    /// In place of the enemies that there are.
    pub(super) fn station(&mut self, enemies: &[(&str, u32, i32, i32)]) -> &mut Self {
        let view = self.depths();
        let pattern = self.dive().floor.enemies[0];
        let enemy = |(index, &(kind, level, east, south)): (usize, &(&str, u32, i32, i32))| {
            let mut enemy = pattern;
            enemy.id = Id::new(index);
            enemy.kind = view.rules.find(kind).unwrap();
            enemy.level = level;
            (enemy.at, enemy.health) = (view.state.at + Cell::new(east, south), enemy.profile(view.rules).stats.health);
            enemy
        };
        let enemies = enemies.iter().enumerate().map(enemy).collect();
        self.stage_dive().floor.enemies = enemies;
        self
    }

    /// So many tiles east of her.
    pub(super) fn move_stairs(&mut self, east: i32) -> &mut Self {
        self.stage_dive().floor.stairs = self.depths().state.at + Cell::new(east, 0);
        self
    }

    pub(super) fn drop_crystal(&mut self, good: &str, east: i32, south: i32) -> &mut Self {
        let crystal = (self.depths().state.at + Cell::new(east, south), self.rules().goods.find(good).unwrap());
        self.stage_dive().floor.crystals.push(crystal);
        self
    }

    pub(super) fn lay(&mut self, tile: &str, east: i32, south: i32) -> &mut Self {
        let at = self.depths().state.at + Cell::new(east, south);
        let tile = self.depths().rules.find(tile).unwrap();
        self.stage_dive().floor.ground.set(at, Some(tile));
        self
    }

    pub(super) fn put_breakable(&mut self, kind: &str, east: i32, south: i32) -> &mut Self {
        let View { rules, state, .. } = self.depths();
        let kind: BreakableId = rules.find(kind).unwrap();
        let placed = PlacedBreakable { kind, at: state.at + Cell::new(east, south), left: rules[kind].turns.get() };
        self.stage_dive().floor.breakables.push(placed);
        self
    }

    /// Two of each Potion, in a game that began from a save.
    pub(super) fn fill_belt(&mut self) -> &mut Self {
        let dive = self.stage_dive();
        dive.belt.fill(2);
        dive.brought.fill(2);
        self
    }

    pub(super) fn healths(&self) -> Vec<u32> {
        self.dive().floor.enemies.iter().map(|enemy| enemy.health).collect()
    }

    #[track_caller]
    pub(super) fn repeat(&mut self, order: &str, times: usize) -> &mut Self {
        self.play(&format!("Do({order}),").repeat(times))
    }

    /// Tiles east and south of her.
    pub(super) fn enemy_places(&self) -> Vec<[i32; 2]> {
        self.dive().floor.enemies.iter().map(|enemy| (enemy.at - self.depths().state.at).to_array()).collect()
    }

    /// The damage of each hit so far that she dealt, or else suffered, and whether it was critical.
    pub(super) fn hits(&self, are_hers: bool) -> Vec<(u32, bool)> {
        let hits = self.journal.iter().filter_map(|entry| match *Event::of(&entry.fact)? {
            Event::Struck { by, target, damage, is_critical, .. }
                if (if are_hers { by } else { target }) == Who::Diver =>
            {
                Some((damage, is_critical))
            }
            _ => None,
        });
        hits.collect()
    }

    /// Whether it came to that.
    pub(super) fn explore(&mut self, player: &mut Bot, mut until: impl FnMut(View) -> bool) -> bool {
        self.with_session(|session| session.play_with(&mut Until(player, &mut until)));
        until(self.depths())
    }
}
