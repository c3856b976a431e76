//! The list of Buildings, with every job's timer (GFR-068).

use bevy_egui::egui::{Align, Align2, Layout, Rect, ScrollArea, Ui, UiBuilder, pos2, vec2};

use super::{
    Hud, widgets,
    widgets::{Button, GUTTER, Look, Panel},
};
use crate::{
    sim::{BuildingId, Thing},
    ui::{
        controls::{Action, Command, Sheet},
        selection::{Aim, Focus},
        theme,
        theme::SMALL,
    },
};

const WIDTH: f32 = 248.0;
const ROW_HEIGHT: f32 = 41.0;
/// Rows are squeezed to this height before the list scrolls.
const LEAST_ROW_HEIGHT: f32 = 36.0;
const ROW_GAP: f32 = 2.0;

pub fn draw(hud: &Hud, top: f32, bottom: f32) -> Rect {
    Panel::new("buildings", Align2::LEFT_TOP, pos2(GUTTER, top), WIDTH).show(hud, |ui| {
        widgets::heading(ui, "Buildings", |ui| {
            Button::new("Chains").key(hud.bindings.label(Action::Chain)).sends(hud, ui, Command::Toggle(Sheet::Chain));
        });
        let room = bottom - top - 50.0;
        let height =
            (room / hud.game.rules.buildings.len() as f32 - ROW_GAP).floor().clamp(LEAST_ROW_HEIGHT, ROW_HEIGHT);
        ScrollArea::vertical().drag_to_scroll(false).max_height(room).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = ROW_GAP;
            for building in hud.game.rules.buildings.ids() {
                building_row(hud, ui, building, height);
            }
        });
    })
}

fn building_row(hud: &Hud, ui: &mut Ui, id: BuildingId, height: f32) {
    let rules = hud.game.rules;
    let placed = hud.game.building(id);
    let building = &rules[id];
    let chosen =
        hud.aim == Some(Aim::Place(id)) || hud.selection.focus().and_then(|focus| focus.building(rules)) == Some(id);
    let tile = widgets::tile(ui, vec2(ui.available_width(), height), &building.name, chosen);
    let area = tile.rect;
    let painter = ui.painter().clone();
    hud.paint_icon(&painter, hud.icon_of(&rules.buildings, id), area.left_center() + vec2(21.0, 0.0), 35.0, true);

    let text = area.with_min_x(area.left() + 43.0).with_max_x(area.right() - if placed.is_some() { 7.0 } else { 64.0 });
    let upper = text.top() + 11.5 * height / ROW_HEIGHT;
    let lower = text.top() + 27.0 * height / ROW_HEIGHT;
    widgets::fitted(
        &painter,
        pos2(text.left(), upper),
        Align2::LEFT_CENTER,
        &building.name,
        theme::bold(13.5),
        theme::TEXT,
        110.0,
    );
    match placed {
        Some(placed) => {
            let status = hud.building_status(id);
            let (aside, color) = match hud.game.building_health(id).filter(|health| health.current() < health.max()) {
                Some(health) => (format!("{}/{}", health.current(), health.max()), theme::ALARM),
                None => (building.role.clone(), theme::DIM),
            };
            widgets::fitted(&painter, pos2(text.right(), upper), Align2::RIGHT_CENTER, &aside, SMALL, color, 66.0);
            widgets::fitted(
                &painter,
                pos2(text.left(), lower),
                Align2::LEFT_CENTER,
                &status.text,
                SMALL,
                status.color,
                text.width(),
            );
            if let Some(progress) = hud.building_progress(placed) {
                let track = Rect::from_x_y_ranges(text.x_range(), area.bottom() - 7.0..=area.bottom() - 2.0);
                widgets::bar(&painter, track, progress, status.color);
            }
        }
        None => {
            let at = pos2(text.left(), lower + 1.0);
            let can_place = hud.game.placing_blockers(id).is_empty();
            let (line, color) = match &building.cost[..] {
                [] if hud.game.is_destroyed(id) => ("Destroyed".into(), theme::ALARM),
                [] => (building.role.clone(), theme::DIM),
                cost => (rules.goods_in_words(cost), if can_place { theme::TEXT } else { theme::WARNING }),
            };
            let role = widgets::fitted(&painter, at, Align2::LEFT_CENTER, &line, SMALL, color, text.width());
            let outputs = building
                .generates
                .map(|output| Thing::Good(output.good))
                .into_iter()
                .chain(rules.recipes_at(id).map(|recipe| rules[recipe].output));
            let places = (0..)
                .map(|index| role.right_center() + vec2(13.0 + 18.0 * index as f32, 0.0))
                .take_while(|at| at.x < text.right() - 4.0);
            for (thing, at) in outputs.zip(places) {
                hud.paint_icon(&painter, hud.icon_of_thing(thing), at, 18.0, true);
            }
            let mut side =
                ui.new_child(UiBuilder::new().max_rect(area.shrink(6.0)).layout(Layout::right_to_left(Align::Center)));
            let look = if can_place { Look::Primary } else { Look::Plain };
            Button::verb("Place", &building.name).look(look).sends(hud, &mut side, Command::Aim(Aim::Place(id)));
        }
    }
    if tile.clicked() {
        hud.send(Command::Inspect(Focus::Building(id)));
    }
    if widgets::double_clicked(&tile)
        && let Some(placed) = placed
    {
        hud.send(Command::LookAt(placed.area.center()));
    }
}
