//! The production chains: a graph drawn from the Recipes, and the outlook for each item (GFR-067).

mod graph;

use bevy_egui::egui::{Align2, Rect, ScrollArea, Ui};
use egui_phosphor::fill as glyph;

use super::{
    Hud,
    theme::{self, SMALL},
    widgets::{self, Panel},
};
use crate::{
    controls::{Command, Sheet},
    rules::{RecipeId, Thing},
    sim::{Forecast, Game},
};

/// Each column's heading and its share of the width.
const COLUMNS: [(&str, f32); 5] =
    [("One more", 0.2), ("Earliest", 0.09), ("Missing", 0.17), ("Next step", 0.29), ("Making it first delays", 0.25)];

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    let rules = hud.game.rules;
    let crafts: Vec<_> = rules.recipes.ids_where(|recipe| matches!(recipe.output, Thing::Item(_))).collect();
    Panel::new("chains", Align2::CENTER_TOP, room.center_top(), room.width().min(960.0)).on_top().show(hud, |ui| {
        widgets::heading(ui, "Production chains", |ui| {
            widgets::close_button(hud, ui, "Close sheet", Command::Toggle(Sheet::Chain));
            widgets::text(ui, "Click anything to open where it is made", SMALL, theme::DIM);
        });
        ScrollArea::vertical().drag_to_scroll(false).max_height((room.height() - 50.0).max(100.0)).show(ui, |ui| {
            graph::draw(hud, ui);
            ui.separator();
            table_row(ui, 16.0, |ui, column| widgets::text(ui, COLUMNS[column].0, theme::bold(12.5), theme::BRASS));
            crafts.iter().for_each(|&craft| outlook(hud, ui, craft, &crafts));
            let note = "Times count from now, with every step taken at once. A Building works one job at a time, so Crafts wait for each other.";
            widgets::text(ui, note, SMALL, theme::DIM);
        });
    })
}

fn table_row(ui: &mut Ui, height: f32, mut content: impl FnMut(&mut Ui, usize)) {
    let width = ui.available_width() - ui.spacing().item_spacing.x * COLUMNS.len() as f32;
    widgets::row(ui, height, |ui| {
        for (column, (_, share)) in COLUMNS.into_iter().enumerate() {
            widgets::cell(ui, width * share, |ui| content(ui, column));
        }
    });
}

fn outlook(hud: &Hud, ui: &mut Ui, id: RecipeId, crafts: &[RecipeId]) {
    let (game, recipe) = (hud.game, &hud.game.rules[id]);
    let mut plan = Forecast::new(game);
    let finish = plan.make(id);
    let missing: Vec<_> = recipe
        .inputs
        .iter()
        .filter(|&&(thing, need)| game.stock(thing) < need)
        .map(|&(thing, _)| game.rules.name_of(thing))
        .collect();
    table_row(ui, 30.0, |ui, column| match (column, finish) {
        (0, _) => {
            hud.icon(ui, hud.model_of_thing(recipe.output), 22.0);
            widgets::text(ui, &recipe.name, SMALL, theme::TEXT);
        }
        (1, Some(finish)) => widgets::text(ui, finish.countdown(), theme::figures(13.0), theme::PROGRESS),
        (1, None) => widgets::text(ui, format!("{} Never", glyph::PROHIBIT), SMALL, theme::ALARM),
        (2, _) if missing.is_empty() => {
            widgets::text(ui, format!("{} Nothing", glyph::CHECK_CIRCLE), SMALL, theme::POSITIVE)
        }
        (2, _) => widgets::text(ui, missing.join(", "), SMALL, theme::WARNING),
        (3, _) => widgets::text(ui, game.next_step(id), SMALL, theme::TEXT),
        (_, Some(_)) => widgets::text(ui, delays(game, id, crafts), SMALL, theme::TEXT),
        (_, None) => {}
    });
}

/// How much later each other Craft could finish if `first` went before it.
fn delays(game: Game, first: RecipeId, crafts: &[RecipeId]) -> String {
    let now = Forecast::new(game);
    let mut after = now.clone();
    after.queue(first);
    let delays: Vec<_> = crafts
        .iter()
        .filter(|&&other| other != first)
        .filter_map(|&other| {
            let Thing::Item(item) = game.rules[other].output else { return None };
            let (name, alone) = (&game.rules[item].short, now.clone().make(other)?);
            match after.clone().make(other) {
                None => Some(format!("{name}\u{a0}for\u{a0}good")),
                Some(later) => {
                    (later > alone).then(|| format!("{name} +{}", (later - alone).countdown()).replace(' ', "\u{a0}"))
                }
            }
        })
        .collect();
    if delays.is_empty() { "Nothing".into() } else { delays.join(", ") }
}
