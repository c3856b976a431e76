//! The production chains: a graph drawn from the Recipes, and the outlook for each item (GFR-067).

mod graph;

use bevy_egui::egui::{Align2, Color32, FontId, Rect, ScrollArea, Ui, vec2};
use egui_phosphor::fill as glyph;

use super::{Hud, widgets, widgets::Panel};
use crate::{
    sim::{Forecast, Game, RecipeId, Thing},
    ui::{
        controls::{Command, Sheet},
        theme,
        theme::SMALL,
    },
};

/// Each column's heading and its share of the width.
const COLUMNS: [(&str, f32); 5] = [
    ("One more", 0.16),
    ("Earliest", 0.085),
    ("Missing", 0.165),
    ("Next step", 0.24),
    ("If made first, it delays", 0.35),
];

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    let rules = hud.game.rules;
    let crafts: Vec<_> = rules.recipes.ids_where(|recipe| !matches!(recipe.output, Thing::Good(_))).collect();
    Panel::new("chains", Align2::CENTER_TOP, room.center_top(), room.width().min(960.0)).on_top().show(hud, |ui| {
        widgets::heading(ui, "Production chains", |ui| {
            widgets::close_button(hud, ui, "Close sheet", Command::Toggle(Sheet::Chain));
            widgets::text(ui, "Click anything to open where it is made", SMALL, theme::DIM);
        });
        ScrollArea::vertical().drag_to_scroll(false).max_height((room.height() - 50.0).max(100.0)).show(ui, |ui| {
            graph::draw(hud, ui);
            ui.separator();
            table_row(hud, ui, None, theme::bold(12.5), COLUMNS.map(|(title, _)| (title.into(), theme::BRASS)));
            for &craft in crafts.iter() { outlook(hud, ui, craft, &crafts); }
            let note = "Times count from now, with every step taken at once. A Building works one job at a time, so Crafts wait for each other.";
            widgets::text(ui, note, SMALL, theme::DIM);
        });
    })
}

/// The first column leaves room for an icon.
fn table_row(hud: &Hud, ui: &mut Ui, thing: Option<Thing>, font: FontId, cells: [(String, Color32); 5]) {
    const ICON: f32 = 22.0;
    let width = ui.available_width() - ICON - ui.spacing().item_spacing.x * COLUMNS.len() as f32;
    let widths = COLUMNS.map(|(_, share)| (width * share).floor());
    let heights = cells
        .iter()
        .zip(widths)
        .map(|((text, color), width)| ui.painter().layout(text.clone(), font.clone(), *color, width).size().y);
    widgets::row(ui, heights.fold(ICON, f32::max), |ui| {
        if thing.is_some() {
            ui.painter().rect_filled(ui.max_rect().expand2(vec2(0.0, 1.0)), widgets::CORNER, theme::RAISED);
        }
        match thing {
            Some(thing) => hud.icon(ui, hud.icon_of_thing(thing), ICON),
            None => _ = ui.allocate_space(vec2(ICON, ICON)),
        }
        for ((text, color), width) in cells.into_iter().zip(widths) {
            widgets::cell(ui, width, text, font.clone(), color);
        }
    });
}

fn outlook(hud: &Hud, ui: &mut Ui, id: RecipeId, crafts: &[RecipeId]) {
    let game = hud.game;
    let recipe = &hud.game.rules[id];
    let (earliest, delayed) = match Forecast::new(game).make(id) {
        Some(finish) => ((format!("in {}", finish.countdown()), theme::PROGRESS), delays(game, id, crafts)),
        None => ((format!("{} Never", glyph::PROHIBIT), theme::ALARM), String::new()),
    };
    let short = recipe.inputs.iter().filter(|&&(thing, need)| game.stock(thing) < need);
    let names = short
        .map(|&(thing, _)| game.rules.name_of(thing))
        .chain(game.lacks_slot_for(id).then_some("A free slot"))
        .chain(game.is_locked(id).then_some("Unlocking"));
    let missing = match names.map(unbroken).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => (format!("{} Nothing", glyph::CHECK_CIRCLE), theme::POSITIVE),
        names => (names, theme::WARNING),
    };
    let plain = |text| (text, theme::TEXT);
    table_row(
        hud,
        ui,
        Some(recipe.output),
        SMALL,
        [plain(recipe.name.clone()), earliest, missing, plain(game.next_step(id)), plain(delayed)],
    );
}

/// Replaces spaces with non-breaking ones, so that `text` stays on one line.
fn unbroken(text: &str) -> String {
    text.replace(' ', "\u{a0}")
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
            let name = &game.rules[other].name;
            let alone = now.clone().make(other)?;
            match after.clone().make(other) {
                None => Some(unbroken(&format!("{name} for good"))),
                Some(later) => (later > alone).then(|| unbroken(&format!("{name} +{}", (later - alone).countdown()))),
            }
        })
        .collect();
    if delays.is_empty() { "Nothing".into() } else { delays.join(", ") }
}
