//! The two screens that have a card for each Potion: crafting, and the loadout.

use bevy_egui::egui::{Ui, vec2};

use super::{diver::meter, known_potions};
use crate::{
    games::depths::{
        rules::PotionId,
        sim::{Act, View},
    },
    sim::RecipeId,
    ui::{
        controls::Action,
        hud,
        hud::{
            Hud, widgets,
            widgets::{Button, Look},
        },
        theme,
        theme::SMALL,
    },
};

/// Two rows of cards hold them all.
fn across(view: View) -> usize {
    known_potions(view).len().div_ceil(2).max(4)
}

fn head(hud: &Hud, ui: &mut Ui, view: View, potion: PotionId) {
    let shared = view.game.rules;
    let good = *view.rules[potion].good;
    widgets::row(ui, 36.0, |ui| {
        hud.icon(ui, hud.icon_of(&shared.goods, good), 32.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = -1.0;
            widgets::text(ui, &shared[good].short, theme::serif(19.0), theme::INK);
            let facts = format!("Have {} · weighs {}", view.owned(potion), view.rules[potion].weight.get());
            widgets::text(ui, facts, SMALL, theme::INK_DIM);
        });
    });
    widgets::text(ui, view.describe(potion), SMALL, theme::INK);
}

fn key_of(hud: &Hud, potion: PotionId) -> String {
    hud.bindings.label(Action::Group(potion.index()))
}

pub(super) fn crafting(hud: &Hud, ui: &mut Ui, view: View) {
    let cards: Vec<_> =
        known_potions(view).into_iter().filter_map(|potion| Some((potion, view.recipe_of(potion)?))).collect();
    let body = |ui: &mut Ui, (potion, recipe): (PotionId, RecipeId)| {
        head(hud, ui, view, potion);
        for &(thing, need) in hud.game.rules[recipe].inputs.iter() {
            hud::recipe_input(hud, ui, thing, need, false);
        }
    };
    let foot = |ui: &mut Ui, (potion, _)| {
        let button = Button::verb("Craft", view.potion_name(potion)).key(key_of(hud, potion));
        button.wide(ui.available_width()).gives(hud, ui, Act::Craft(potion).into());
    };
    hud::cards(ui, "crafting", across(view), &cards, body, foot);
}

pub(super) fn loadout(hud: &Hud, ui: &mut Ui, view: View) {
    let packed = view.packed();
    let limit = view.rules.diver.weight_limit.get();
    widgets::row(ui, 32.0, |ui| {
        let weight = view.weight_of(&packed);
        hud.icon(ui, hud.icon_named(&view.rules.tiles.marks.weight), 32.0);
        meter(ui, 24.0, &format!("Weight {weight} of {limit}"), weight as f32 / limit as f32, theme::BRASS);
    });
    let foot = |ui: &mut Ui, potion: PotionId| {
        let name = view.potion_name(potion);
        let count = packed[potion.index()];
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            widgets::cell(
                ui,
                22.0,
                format!("×{count}"),
                theme::bold(15.0),
                if count > 0 { theme::INK_POSITIVE } else { theme::INK_DIM },
            );
            Button::verb("−", name).named(format!("Unpack {name}")).look(Look::Plain).wide(24.0).gives(
                hud,
                ui,
                Act::Unpack(potion).into(),
            );
            Button::verb("Pack", name).key(key_of(hud, potion)).wide(ui.available_width()).gives(
                hud,
                ui,
                Act::Pack(potion).into(),
            );
        });
    };
    let potions = known_potions(view);
    hud::cards(ui, "loadout", across(view), &potions, |ui, potion| head(hud, ui, view, potion), foot);
}
