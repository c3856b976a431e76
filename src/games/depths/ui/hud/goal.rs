//! The right panel: what to do next, and during a dive a minimap of the explored tiles.

use bevy_egui::egui::{Align2, Color32, Mesh, Rect, Ui, Vec2, pos2, vec2};

use super::stations;
use crate::{
    games::depths::{
        rules::{Cell, Station},
        sim::{Dive, Seen, View},
        ui::{
            controls::EXPLORE,
            walking::{self, WalkOrder},
        },
    },
    sim::Custom,
    ui::{
        controls::{Action, Command},
        hud,
        hud::{
            Hud, widgets,
            widgets::{Button, GUTTER, Panel},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

const MAP_HEIGHT: f32 = 150.0;
const MOST_POINTS_PER_TILE: f32 = 5.0;

pub(super) fn draw(hud: &Hud, view: View, top: f32) -> Rect {
    let rules = view.rules;
    let state = view.state;
    let corner = pos2(hud.ctx.screen_rect().right() - GUTTER, top);
    Panel::new("goal", Align2::RIGHT_TOP, corner, hud::SIDE_WIDTH).show(hud, |ui| {
        let tier = state.dive.as_ref().map_or(state.deepest_tier(), |dive| dive.tier);
        let quest = *rules.dungeon_of(tier).quest;
        widgets::heading(ui, &view.game.rules[quest].name, |ui| {
            let own = || rules.tiers().filter(|&other| *rules.dungeon_of(other).quest == quest);
            let cleared = own().filter(|tier| tier.index() < state.cleared).count();
            widgets::text(ui, format!("{cleared} of {} Tiers cleared", own().count()), SMALL, theme::DIM);
        });
        match &state.dive {
            Some(dive) => {
                let goal = rules.goal_of(tier);
                let text = match view.guardian() {
                    _ if dive.ending.is_some() => "This dive is over.".into(),
                    Some(guardian) => format!("Defeat the {}, to unseal {goal}.", rules[guardian.kind].name),
                    None if view.seen(dive.floor.stairs) == Seen::Never => format!("Find {goal}."),
                    None => format!("Walk onto {goal}."),
                };
                widgets::text(ui, text, BODY, theme::TEXT);
                map(hud, ui, view, dive);
                let key = [
                    ("■ stairs   ", theme::FOCUS),
                    ("■ Crystal   ", theme::PROGRESS),
                    ("■ unexplored", theme::POSITIVE),
                ];
                ui.label(widgets::runs(&SMALL, &key));
                if dive.ending.is_none() {
                    let label = walking::explore_label(view, dive);
                    let button = Button::new(label).key(hud.bindings.label(EXPLORE)).wide(ui.available_width());
                    button.sends(hud, ui, Command::Custom(Custom::new(WalkOrder::Explore)));
                }
            }
            None => {
                widgets::text(ui, format!("{}.", view.game.rules.task_of(quest)), SMALL, theme::DIM);
                widgets::text(ui, next_step(hud, view), BODY, theme::TEXT);
            }
        }
    })
}

fn next_step(hud: &Hud, view: View) -> String {
    let chore = [Station::Points, Station::Abilities, Station::Crafting, Station::Loadout]
        .into_iter()
        .find(|&it| stations::needs_attention(view, it));
    let furniture = |station| {
        let tile = view.rules.tiles.tiles.ids_where(|tile| tile.station == Some(station)).next();
        view.rules.tiles.name_of(tile.expect("loading checks that each station has a tile"))
    };
    let (station, purpose) = match chore {
        _ if view.state.visiting.is_some() => {
            return format!(
                "A star marks each screen with something to do. {} closes this one.",
                hud.bindings.label(Action::Close)
            );
        }
        Some(Station::Points) => (Station::Points, "spend her points".into()),
        Some(Station::Abilities) => (Station::Abilities, "learn an ability".into()),
        Some(Station::Crafting) => {
            (Station::Crafting, "craft a Potion. The arrow keys walk, and so does a click".into())
        }
        Some(other) => (other, "pack her Potions".into()),
        None if view.state.is_finished() => {
            (Station::Games, "start a new game. Every Tier stays open in this one".into())
        }
        None => (Station::WayDown, format!("dive to Tier {}", view.state.deepest_tier().number())),
    };
    format!("Walk into the {}, to {purpose}.", furniture(station))
}

fn map(hud: &Hud, ui: &mut Ui, view: View, dive: &Dive) {
    let area = ui.allocate_space(vec2(ui.available_width(), MAP_HEIGHT)).1;
    let known: Vec<_> =
        view.ground().cells().filter(|&cell| view.seen(cell) != Seen::Never && view.is_walkable(cell)).collect();
    let (least, most) =
        known.iter().fold((view.state.at, view.state.at), |(least, most), &cell| (least.min(cell), most.max(cell)));
    let vector = |cell: Cell| Vec2::from(cell.as_vec2().to_array());
    // Whole pixels to a tile, so that every corridor is as wide as the next.
    let density = ui.ctx().pixels_per_point();
    let fitting = (area.size() / vector(most - least + 3)).min_elem().min(MOST_POINTS_PER_TILE) * density;
    let side = if fitting < 1.0 { fitting } else { fitting.floor() } / density;
    let origin = ((area.center() - vector(least + most + 1) * side / 2.0) * density).round() / density;

    let response = widgets::clickable(ui, area, "Map");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        // A tile is only a few pixels wide, so the click goes to the nearest that she knows.
        let distance = |cell: &&Cell| (origin + (vector(**cell) + Vec2::splat(0.5)) * side).distance_sq(pointer);
        let nearest = known.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(&cell) = nearest.filter(|&&cell| cell != view.state.at) {
            hud.send(Command::Custom(Custom::new(WalkOrder::To(cell))));
        }
    }

    let mut mesh = Mesh::default();
    let mut dot = |cell, grow: f32, color: Color32| {
        mesh.add_colored_rect(Rect::from_min_size(origin + vector(cell) * side, Vec2::splat(side)).expand(grow), color);
    };
    for &cell in &known {
        let brightness = if view.seen(cell) == Seen::Now { 0.4 } else { 0.1 };
        dot(
            cell,
            0.0,
            if view.borders_unexplored(cell) {
                theme::POSITIVE
            } else {
                theme::SEAM.lerp_to_gamma(theme::DIM, brightness)
            },
        );
    }
    let is_known = |cell| view.seen(cell) != Seen::Never;
    let loot = dive.floor.crystals.iter().map(|it| it.0).chain(dive.floor.breakables.iter().map(|it| it.at));
    for cell in loot.filter(|&cell| is_known(cell)) {
        dot(cell, 0.0, theme::PROGRESS);
    }
    if is_known(dive.floor.stairs) {
        dot(dive.floor.stairs, 2.0, theme::FOCUS);
    }
    for cell in view.enemies_in_sight().flat_map(|enemy| enemy.body(view.rules)) {
        dot(cell, 0.0, theme::ALARM);
    }
    dot(view.state.at, 1.0, Color32::WHITE);
    ui.painter().rect_filled(area, widgets::CORNER, theme::WELL);
    ui.painter().add(mesh);
}
