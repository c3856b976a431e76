//! A Building, and a card for each of its Recipes.

use bevy_egui::egui::{Align, Id, Layout, Ui, vec2};
use egui_phosphor::fill as glyph;

use super::{header, prose};
use crate::{
    sim::{BuildingId, Order, RecipeId, Slot, Thing},
    ui::{
        controls::Command,
        hud::{
            Hud, widgets,
            widgets::{Button, Look},
        },
        selection::{Aim, Focus},
        theme,
        theme::SMALL,
    },
};

const MIN_CARD_WIDTH: f32 = 190.0;

pub(super) fn draw(hud: &Hud, ui: &mut Ui, id: BuildingId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let building = &rules[id];
    let placed = game.building(id);
    let status = hud.building_status(id);
    let title = format!("{} · {}", building.name, building.role);
    header(hud, ui, Some(hud.icon_of(&rules.buildings, id)), &title, &status, |ui| {
        if placed.is_none() {
            Button::new("Place on a pad").look(Look::Primary).sends(hud, ui, Command::Aim(Aim::Place(id)));
        }
    });
    if let Some(output) = building.generates {
        let good = &rules[output.good].name;
        prose(
            ui,
            format!(
                "Adds {} {good} to Mythical Storage every {}, by itself. In Storage: {}.",
                output.amount,
                output.every,
                game.stored(output.good)
            ),
        );
        if let Some(progress) = placed.and_then(|placed| hud.building_progress(placed)) {
            let track = ui.allocate_space(vec2(ui.available_width(), 8.0)).1;
            widgets::bar(ui.painter(), track, progress, theme::POSITIVE);
        }
    }

    recipe_cards(hud, ui, &rules.recipes_at(id).collect::<Vec<_>>(), Order::Start);
}

/// Draws a card for each Recipe. `start` makes the order that a card's Start button gives.
pub fn recipe_cards(hud: &Hud, ui: &mut Ui, recipes: &[RecipeId], start: impl Fn(RecipeId) -> Order) {
    let room = ((ui.available_width() / MIN_CARD_WIDTH) as usize).max(1);
    let across = recipes.len().div_ceil(recipes.len().div_ceil(room).max(1)).max(1);
    for recipes in recipes.chunks(across) {
        // Each card is padded to the tallest in its row, so that their buttons line up.
        let key = Id::new(("recipe cards", recipes[0]));
        let height = ui.data(|data| data.get_temp(key)).unwrap_or(0.0);
        let highest = ui.columns(across, |columns| {
            recipes
                .iter()
                .zip(columns)
                .map(|(&recipe, ui)| ui.vertical(|ui| recipe_card(hud, ui, recipe, start(recipe), height)).inner)
                .fold(0.0, f32::max)
        });
        ui.data_mut(|data| data.insert_temp(key, highest));
    }
}

/// Draws a card with its content padded to `height`, and returns the unpadded height.
fn recipe_card(hud: &Hud, ui: &mut Ui, id: RecipeId, start: Order, height: f32) -> f32 {
    let game = hud.game;
    let recipe = &hud.game.rules[id];
    let running = game.building(recipe.building).filter(|placed| placed.job == Some(id));
    let mut own_height = 0.0;
    let card =
        widgets::card(ui, &format!("Recipe {}", recipe.name), hud.selection.focus() == Some(Focus::Recipe(id)), |ui| {
            let top = ui.cursor().top();
            widgets::row(ui, 32.0, |ui| {
                hud.icon(ui, hud.icon_of_thing(recipe.output), 30.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = -1.0;
                    widgets::text(ui, &recipe.name, theme::serif(17.0), theme::INK);
                    widgets::text(ui, format!("{} → {}", recipe.duration, destination(hud, id)), SMALL, theme::INK_DIM);
                });
            });
            for &(thing, need) in &recipe.inputs {
                input(hud, ui, thing, need, running.is_some());
            }
            match running {
                Some(placed) => {
                    let left = format!(
                        "{} In progress, {} left. Cancelling returns every input.",
                        glyph::HOURGLASS_MEDIUM,
                        placed.remaining.countdown()
                    );
                    widgets::text(ui, left, SMALL, theme::INK);
                    let track = ui.allocate_space(vec2(ui.available_width(), 8.0)).1;
                    widgets::bar(
                        ui.painter(),
                        track,
                        hud.building_progress(placed).unwrap_or(0.0),
                        theme::INK_POSITIVE,
                    );
                }
                None => widgets::blockers(ui, &game.blockers(&start), true),
            }
            own_height = ui.cursor().top() - top;
            ui.add_space((height - own_height).max(0.0) + 2.0);
            match running {
                Some(_) => Button::verb("Cancel", &recipe.name).look(Look::Danger).wide(ui.available_width()).gives(
                    hud,
                    ui,
                    Order::Cancel(recipe.building),
                ),
                None => Button::verb("Start", &recipe.name).wide(ui.available_width()).gives(hud, ui, start),
            }
        });
    if card.clicked() {
        hud.send(Command::Inspect(Focus::Recipe(id)));
    }
    own_height
}

fn destination(hud: &Hud, id: RecipeId) -> String {
    let game = hud.game;
    let reserved = game
        .slots()
        .find(|(_, slot)| matches!(*slot, Slot::Reserved { recipe, .. } if recipe == id))
        .map(|(slot, _)| slot);
    match (game.rules[id].output, reserved.or(game.slot_for(id))) {
        (Thing::Item(_), _) if game.rules[id].improves => "the chosen item".into(),
        (Thing::Good(good), _) => format!("1 {} in Storage", game.rules[good].name),
        (Thing::Item(_), Some(slot)) => format!("Inventory slot {}", slot.number()),
        (Thing::Item(_), None) => "Inventory".into(),
    }
}

/// One input of a Recipe, as stock against need, or as the amount used once the job has started.
pub fn input(hud: &Hud, ui: &mut Ui, thing: Thing, need: u64, is_committed: bool) {
    let have = hud.game.stock(thing);
    let (count, color) = match have >= need {
        _ if is_committed => (format!("{need} used"), theme::INK_DIM),
        true => (format!("{have}/{need} {}", glyph::CHECK_CIRCLE), theme::INK_POSITIVE),
        false => (format!("{have}/{need} {}", glyph::X_CIRCLE), theme::INK_NEGATIVE),
    };
    widgets::row(ui, 18.0, |ui| {
        hud.icon(ui, hud.icon_of_thing(thing), 18.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::text(ui, count, theme::bold(12.5), color);
            widgets::cell(ui, ui.available_width(), hud.game.rules.name_of(thing), SMALL, theme::INK);
        });
    });
}
