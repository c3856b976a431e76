//! Markers at the edge of the view that point to off-screen places. A click moves the camera there, and a
//! right-click the selected units.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, vec2};
use egui_phosphor::fill as glyph;

use crate::{
    data::within,
    sim::{Raid, UnitView, ZoneId, nearest},
    ui::{
        controls::{Command, HudTarget},
        hud::{
            Hud, coming, widgets,
            widgets::{GUTTER, Panel},
        },
        theme,
        theme::SMALL,
    },
};

const HEIGHT: f32 = 24.0;
/// How far a marker moves at each try for a free place, in points.
const STEP: f32 = 4.0;
const MAX_STEPS: u8 = 120;

impl Hud<'_> {
    /// Whether a zone lies inside a larger one, as the starting area does in the yard.
    pub(super) fn is_inner(&self, id: ZoneId) -> bool {
        let zone = &self.game.rules[id];
        self.game
            .rules
            .zones
            .iter()
            .any(|(_, outer)| outer.radius > zone.radius && within(outer.at, zone.at, outer.radius))
    }
}

pub(super) fn draw(hud: &Hud) {
    let game = hud.game;
    let rules = hud.game.rules;
    let living: Vec<_> =
        game.party().map(|unit| game.unit(unit)).filter(UnitView::is_alive).map(|unit| unit.at).collect();
    let coming = game.announced();
    let next_wave = |zone| coming.iter().find(|&&(_, trigger)| game.next_waves(trigger).any(|wave| wave.zone == zone));
    let raiders = game.units_with::<Raid>().map(|(unit, _)| unit).filter(UnitView::is_alive);
    if let Some(raider) = nearest(raiders, hud.view.pose().focus) {
        marker_with_note(
            hud,
            "Raiders",
            "",
            (&format!(" {}", glyph::SWORD), theme::ALARM),
            raider.at,
            0.0,
            Command::LookAt(raider.at),
        );
    }
    for (id, zone) in rules.zones.iter().filter(|&(id, _)| !hud.is_inner(id) || next_wave(id).is_some()) {
        let away = living.iter().map(|at| at.distance(zone.at)).reduce(f32::min).filter(|&metres| metres > zone.radius);
        let distance = away.map_or(String::new(), |metres| format!(", {metres:.0} m"));
        let (countdown, color) = next_wave(id).map_or((String::new(), theme::DIM), |&(wait, trigger)| {
            let (icon, color) = coming::look_of(game, trigger);
            (format!("  {icon} {}", wait.countdown_clock()), color)
        });
        marker_with_note(
            hud,
            &zone.name,
            &distance,
            (&countdown, color),
            zone.at,
            zone.radius,
            Command::LookAt(zone.at),
        );
    }
    if living.iter().all(|&at| hud.on_screen(at, 0.0).is_none())
        && let Some(party) = game.middle_of(game.party())
    {
        marker(hud, "Party", "", party, 0.0, Command::LookAt(party));
    }
}

pub fn marker(hud: &Hud, name: &str, distance: &str, target: Vec2, radius: f32, on_click: Command) {
    marker_with_note(hud, name, distance, ("", theme::DIM), target, radius, on_click);
}

/// `note` ends the marker's text, in a colour of its own.
fn marker_with_note(
    hud: &Hud,
    name: &str,
    distance: &str,
    note: (&str, Color32),
    target: Vec2,
    radius: f32,
    on_click: Command,
) {
    let is_covered =
        |area: Rect| hud.covered.borrow().iter().chain(hud.notices.borrow().iter()).any(|other| other.intersects(area));
    let mut heart =
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().map(|way| target + way * radius * 0.4);
    if heart.any(|at| hud.on_screen(at, 0.0).is_some_and(|point| !is_covered(Rect::from_pos(point)))) {
        return;
    }
    let galley = hud
        .ctx
        .fonts(|fonts| fonts.layout_job(widgets::runs(&SMALL, &[(name, theme::TEXT), (distance, theme::DIM), note])));
    let screen = hud.ctx.screen_rect();
    let size = vec2(galley.size().x + 34.0, HEIGHT);
    let bearing = hud.view.bearing_of(target);
    let bearing = vec2(bearing.x, bearing.y);

    // The marker goes where its bearing meets the window's edge, or to the nearest free place in line with that.
    let reach = ((screen.size() - size) / 2.0 - vec2(GUTTER, GUTTER)) / bearing.abs().max(vec2(0.001, 0.001));
    let on_edge = Rect::from_center_size(screen.center() + bearing * reach.min_elem(), size);
    let ways = [vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(1.0, 0.0)];
    let mut places = (0..MAX_STEPS).flat_map(|step| ways.map(|way| on_edge.translate(way * STEP * f32::from(step))));
    let is_free =
        |area: &Rect| screen.contains_rect(area.expand(GUTTER - 1.0)) && !is_covered(area.expand(GUTTER / 2.0));
    let Some(area) = places.find(is_free) else { return };
    hud.notices.borrow_mut().push(area);
    hud.stands_for(area, HudTarget::Marker(target));

    let panel = Panel::new(("marker", name), Align2::LEFT_TOP, area.min, size.x)
        .framed(|frame| frame.inner_margin(0).stroke(Stroke::NONE));
    panel.show(hud, |ui| {
        let tile = widgets::tile(ui, size, &format!("Go to {name}"), false);
        let area = tile.rect;
        let leads = bearing.x < 0.0;
        let arrow = if leads { area.left_center() + vec2(13.0, 0.0) } else { area.right_center() - vec2(13.0, 0.0) };
        let corners = [bearing * 7.5, bearing.rot90() * -4.5 - bearing * 5.0, bearing.rot90() * 4.5 - bearing * 5.0];
        ui.painter().add(Shape::convex_polygon(
            corners.map(|corner| arrow + corner).to_vec(),
            theme::FOCUS,
            Stroke::NONE,
        ));
        ui.painter().galley(
            area.left_center() + vec2(if leads { 26.0 } else { 8.0 }, -galley.size().y / 2.0),
            galley,
            theme::TEXT,
        );
        if tile.clicked() {
            hud.send(on_click);
        }
    });
}
