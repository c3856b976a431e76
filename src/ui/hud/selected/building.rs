//! A Building, and a card for each of its Recipes.

use bevy_egui::egui::{Align, Id, Layout, Ui, vec2};
use egui_phosphor::fill as glyph;

use super::{header, prose};
use crate::{
    data::{capitalised, listed},
    sim::{BuildingId, Order, Purpose, RecipeId, Rules, Slot, Thing},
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
            let look = if game.placing_blockers(id).is_empty() { Look::Primary } else { Look::Blocked };
            Button::new("Place on a pad").look(look).sends(hud, ui, Command::Aim(Aim::Place(id)));
        }
    });
    if placed.is_none() && !building.cost.is_empty() {
        let cost = building
            .cost
            .iter()
            .map(|&(good, need)| format!("{need} {} (have {})", rules[good].name, game.stored(good)));
        prose(ui, format!("Costs {}.", listed(cost)));
        widgets::blockers(ui, &game.placing_blockers(id), false);
    }
    defences(hud, ui, id);
    if let Some(output) = building.generates {
        let good = &rules[output.good].name;
        let deposit = game
            .deposit_left(id)
            .zip(output.deposit)
            .map(|(left, all)| format!(" Its deposit has {left} of {all} left."));
        let deposit = deposit.unwrap_or_default();
        prose(
            ui,
            format!(
                "Adds {} {good} to Mythical Storage every {}, by itself.{deposit} In Storage: {}.",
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

    recipe_cards(hud, ui, &rules.recipes_at(id).collect::<Vec<_>>(), Order::Start, |recipe| {
        output_in_words(rules, rules[recipe].output)
    });
}

/// A Building's HP and attack, if it has them.
fn defences(hud: &Hud, ui: &mut Ui, id: BuildingId) {
    let Some(kind) = hud.game.rules.unit_of(id).map(|unit| hud.game.rules.kind_of(unit)) else { return };
    widgets::row(ui, 18.0, |ui| {
        let hp = match hud.game.building_health(id) {
            Some(health) => {
                let track = ui.allocate_space(vec2(120.0, 12.0)).1;
                widgets::health_bar(ui.painter(), track, health, theme::POSITIVE);
                format!("{}/{} HP", health.current(), health.max())
            }
            None => format!("{} HP", kind.hp),
        };
        widgets::text(ui, hp, theme::monospace(14.0), theme::TEXT);
        let loss =
            if hud.game.rules.is_vital(id) { "the game is lost" } else { "its job is lost and it can be placed again" };
        let loss = format!("If it is destroyed, {loss}.");
        let text = kind.attack.map_or(loss, |attack| format!("{} {attack}", glyph::SWORD));
        widgets::cell(ui, ui.available_width(), text, theme::BODY, theme::DIM);
    });
}

/// What a Recipe's output is good for, if the strategy game's own fields say.
fn output_in_words(rules: &Rules, output: Thing) -> Option<String> {
    let words = match output {
        Thing::Good(_) => return None,
        Thing::Item(item) => match &rules[item].purpose {
            Purpose::Consume { effects, .. } => rules.effects_in_words(effects),
            Purpose::Input => {
                let next = rules.recipes.ids_where(|recipe| recipe.needs(output)).next()?;
                format!("a material for {}", rules[next].name)
            }
            _ if rules[item].hp_percent.0 == 0 && rules[item].gives.is_empty() => return None,
            Purpose::Deploy(_) => format!("aura: {}", rules[item].bonus_in_words()),
            Purpose::Wear { by, .. } => format!("{}, for {}", rules[item].bonus_in_words(), rules.kinds_in_words(by)),
        },
        Thing::Unit(kind) => {
            let attack = rules[kind].attack.map_or(String::new(), |attack| format!(", {attack}"));
            format!("{} HP{attack}", rules[kind].hp)
        }
    };
    Some(capitalised(&words))
}

/// Draws a card for each Recipe. `start` makes the order that a card's Start button gives, and `makes` says what
/// its output is good for.
pub fn recipe_cards(
    hud: &Hud,
    ui: &mut Ui,
    recipes: &[RecipeId],
    start: impl Fn(RecipeId) -> Order,
    makes: impl Fn(RecipeId) -> Option<String>,
) {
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
                .map(|(&recipe, ui)| {
                    ui.vertical(|ui| recipe_card(hud, ui, recipe, start(recipe), makes(recipe), height)).inner
                })
                .fold(0.0, f32::max)
        });
        ui.data_mut(|data| data.insert_temp(key, highest));
    }
}

/// Draws a card with its content padded to `height`, and returns the unpadded height.
fn recipe_card(hud: &Hud, ui: &mut Ui, id: RecipeId, start: Order, makes: Option<String>, height: f32) -> f32 {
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
            if let Some(words) = makes {
                widgets::text(ui, words, SMALL, theme::INK_POSITIVE);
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
            widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
                if game.rules.repeat_jobs {
                    let on = game.repeated_at(recipe.building) == Some(id);
                    let repeat = Button::new(format!("{} {}", glyph::REPEAT, if on { "Is on" } else { "Repeat" }))
                        .lit(on)
                        .wide(84.0);
                    repeat.named(format!("Repeat {}", recipe.name)).gives(
                        hud,
                        ui,
                        Order::Repeat { recipe: id, on: !on },
                    );
                }
                let (button, order) = match running {
                    Some(_) => {
                        (Button::verb("Cancel", &recipe.name).look(Look::Danger), Order::Cancel(recipe.building))
                    }
                    None => (Button::verb("Start", &recipe.name), start),
                };
                button.wide(ui.available_width()).gives(hud, ui, order);
            });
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
        (Thing::Unit(kind), _) => game.rules.count_of(kind, 1),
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
