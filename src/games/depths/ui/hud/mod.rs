//! The HUD of Depths, built from the shared widgets.
//!
//! The Diver's stats and abilities are at the left, the goal and the log at the right, and the Potions at the bottom. Between them
//! lies the open station's screen, or the dive's result screen.

mod abilities;
mod belt;
mod diver;
mod ending;
mod goal;
mod potions;
mod stations;
mod way_down;

use bevy_egui::egui::{Align, Layout, Rect};

pub(super) use self::{abilities::next_in_branch, ending::potions_on_leaving, stations::sign as station_sign};
use crate::{
    games::depths::{
        rules::{PotionId, TierId},
        sim::View,
    },
    sim::{GoodId, RecipeId},
    ui::{
        hud,
        hud::{Hud, widgets, widgets::GUTTER},
        offers_pace, theme,
    },
};

const MOST_CRYSTALS: usize = 8;
/// What a Crystal takes of the top bar when it is shown with its name, and what the clock and the buttons take.
const NAMED_CRYSTAL_WIDTH: f32 = 102.0;
const CONTROLS_WIDTH: f32 = 420.0;

pub(super) fn panels(hud: &Hud) -> Rect {
    let view = View::of(hud.game);
    let top = top_bar(hud, view).bottom() + GUTTER;
    let left = diver::draw(hud, view, top);
    let right = goal::draw(hud, view, top);
    let belt = belt::draw(hud, view);
    if let Some(dive) = view.under_way() {
        abilities::panel(hud, view, dive);
    }
    hud::log_panel(hud, "routine", right.bottom() + GUTTER, hud.ctx.screen_rect().bottom() - GUTTER);
    Rect::from_x_y_ranges(left.right() + GUTTER..=right.left() - GUTTER, top..=belt.top() - GUTTER)
}

pub(super) fn pages(hud: &Hud, room: Rect) -> f32 {
    let view = View::of(hud.game);
    let page = view.state.visiting.map(|station| stations::page(hud, view, room, station));
    page.or_else(|| ending::page(hud, view, room)).map_or(room.top(), |page| page.bottom() + GUTTER)
}

/// False for a good that she has none of, and that only a dungeon which is still shut has.
fn is_known(view: View, good: GoodId) -> bool {
    let rules = view.rules;
    let mut having = rules.tiers().filter(|&tier| rules[tier].crystals.kinds.iter().any(|(kind, _)| **kind == good));
    let is_open = |tier: TierId| {
        tier <= view.state.deepest_tier()
            || rules.dungeon_of(tier).quest == rules.dungeon_of(view.state.deepest_tier()).quest
    };
    view.game.stored(good) > 0 || having.next().is_none_or(is_open)
}

/// The Potions to show: those that she has, or could make in the dungeons that are open.
fn known_potions(view: View) -> Vec<PotionId> {
    let is_brought = |potion: PotionId| view.under_way().is_some_and(|dive| dive.brought[potion.index()] > 0);
    let can_make = |recipe: RecipeId| view.game.rules[recipe].goods().all(|(good, _)| is_known(view, good));
    let potions = view.rules.diver.potions.ids();
    potions
        .filter(|&potion| view.owned(potion) > 0 || is_brought(potion) || view.recipe_of(potion).is_none_or(can_make))
        .collect()
}

fn top_bar(hud: &Hud, view: View) -> Rect {
    let rules = view.rules;
    let shared = view.game.rules;
    hud::top_strip(hud, |ui| {
        let place =
            view.state.dive.as_ref().map(|dive| format!("Tier {} · {}", dive.tier.number(), rules[dive.tier].name));
        hud::top_title(ui, place.as_ref().unwrap_or(&rules.tiles.workstation.name), 236.0);
        widgets::text(ui, "Kept", theme::serif(17.0), theme::BRASS);
        ui.add_space(6.0);
        let is_potion = |good| rules.diver.potions.iter().any(|(_, potion)| *potion.good == good);
        let crystals = shared.goods.ids().filter(|&good| !is_potion(good) && is_known(view, good));
        let crystals: Vec<_> = crystals.take(MOST_CRYSTALS).collect();
        let is_roomy = ui.available_width() > crystals.len() as f32 * NAMED_CRYSTAL_WIDTH + CONTROLS_WIDTH;
        for good in crystals {
            if is_roomy {
                hud::stock(hud, ui, good);
            } else {
                hud.icon(ui, hud.icon_of(&shared.goods, good), 28.0);
                widgets::text(ui, view.game.stored(good).to_string(), theme::monospace(15.0), theme::TEXT);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !offers_pace(hud.world) {
                hud::keys_button(hud, ui);
                widgets::text(ui, hud.game.now().clock(), theme::monospace(17.0), theme::TEXT);
            } else {
                hud::time_controls(hud, ui);
            }
            hud::saved_mark(hud, ui);
        });
    })
}
