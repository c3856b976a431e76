//! The benchmark's scripted input: it opens panels and moves the camera.

use bevy::prelude::*;

use crate::{
    data::Id,
    games::strategy::Strategy,
    sim::{Game, Rules},
    ui::{
        camera::{CameraPose, GameCamera},
        controls,
        controls::{Command, Sheet},
        selection::Focus,
    },
};

// How long each panel stays open. These three times are in seconds of game time.
const PANEL: f32 = 4.0;
/// In each round the camera stays over the fight, then visits one zone for the last `VISIT` seconds.
const ROUND: f32 = 40.0;
const VISIT: f32 = 8.0;

pub(super) fn lead(world: &mut World, mut shown: Local<Option<usize>>) {
    let game = Game::of(world);
    if game.rules.of_game::<Strategy>().is_none() {
        return;
    }
    let seconds = game.now().seconds() as f32;
    let pose = pose_at(game.rules, world.resource::<GameCamera>().home(), seconds);
    let turn = (seconds / PANEL) as usize;
    if shown.replace(turn) != Some(turn) {
        let panels = panels(game.rules);
        let commands = [Command::Close, Command::Select(game.party().collect()), panels[turn % panels.len()].clone()];
        for command in commands {
            controls::carry_out(world, command);
        }
    }
    world.resource_mut::<GameCamera>().head_for(pose);
}

fn pose_at(rules: &Rules, home: CameraPose, seconds: f32) -> CameraPose {
    let zone = rules.zones.ids().nth((seconds / ROUND) as usize % rules.zones.len().max(1));
    let visited = zone.filter(|_| seconds % ROUND > ROUND - VISIT).map(|zone| rules[zone].at);
    CameraPose {
        focus: visited.unwrap_or(home.focus + Vec2::Y * 4.0) + Vec2::from_angle(0.4 * seconds) * 4.0,
        yaw: home.yaw + 0.1 * seconds,
        distance: home.distance * (1.0 + 0.35 * (0.25 * seconds).sin()),
    }
}

/// One of each kind of panel.
fn panels(rules: &Rules) -> Vec<Command> {
    let focuses = [
        rules.buildings.ids().last().map(Focus::Building),
        Some(Focus::Slot(Id::new(0))),
        rules.recipes.ids().next().map(Focus::Recipe),
        rules.skills.ids().next().map(Focus::Skill),
        rules.quests.ids().last().map(Focus::Quest),
        rules.listed_units().last().map(Focus::Unit),
    ];
    let others = [Command::Toggle(Sheet::Chain), Command::Select(rules.starting_party().collect())];
    focuses.into_iter().flatten().map(Command::Inspect).chain(others).collect()
}
