//! The map of what the hero has seen: a small one with the buttons of the pages, and a page of its own.

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, vec2};
use egui_phosphor::fill as glyph;

use super::{Screen, labels};
use crate::{
    games::campaign::{
        rules::SiteKind,
        sim::{Explored, View},
        ui::controls::Page,
    },
    ui::{
        hud,
        hud::{
            widgets,
            widgets::{Button, GUTTER, Look, Panel},
        },
        theme,
        theme::SMALL,
    },
};

const HEIGHT: f32 = 120.0;
const POINTS_PER_METRE: f32 = 1.9;
const WATER: Color32 = Color32::from_rgb(0x2F, 0x5A, 0x78);

pub(super) fn draw(screen: Screen) -> Rect {
    let Screen { hud, view, .. } = screen;
    let corner = hud.ctx.screen_rect().max - vec2(GUTTER, GUTTER);
    Panel::new("map", Align2::RIGHT_BOTTOM, corner, hud::SIDE_WIDTH).show_over_ground(hud, |ui| {
        let area = ui.allocate_space(vec2(ui.available_width(), HEIGHT)).1;
        // A small zone is shown whole, and a large one centred on the hero.
        let whole = Chart::of_zone(view, ui.painter_at(area));
        let is_small = whole.scale > POINTS_PER_METRE;
        if is_small { whole } else { Chart { centre: view.me().at, scale: POINTS_PER_METRE, ..whole } }.draw(false);
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let look = if view.room_in_bag() == 0 { Look::Danger } else { Look::Plain };
            screen.opener(ui, Button::new("Inventory").look(look), Page::Inventory);
            screen.opener(ui, Button::new("Map"), Page::Map);
            screen.opener(ui, Button::new("Games").wide(ui.available_width()), Page::Games);
        });
    })
}

pub(super) fn page(screen: Screen, room: Rect) -> Rect {
    let view = screen.view;
    screen.page(room, &view.rules[view.zone()].name, room.width(), |ui| {
        let area = ui.allocate_space(vec2(ui.available_width(), (room.height() - 80.0).min(0.6 * room.width()))).1;
        Chart::of_zone(view, ui.painter_at(area)).draw(true);
    })
}

struct Chart<'w> {
    view: View<'w>,
    painter: Painter,
    area: Rect,
    centre: Vec2,
    /// Points to a metre.
    scale: f32,
}

impl<'w> Chart<'w> {
    fn of_zone(view: View<'w>, painter: Painter) -> Self {
        let bounds = view.rules.layout(view.zone()).bounds;
        let area = painter.clip_rect();
        let scale = (Vec2::new(area.width(), area.height()) / (bounds.size() + 6.0)).min_element();
        Self { view, painter, area, centre: bounds.center(), scale }
    }

    fn point(&self, at: Vec2) -> Pos2 {
        self.area.center() + egui::Vec2::from((at - self.centre).to_array()) * self.scale
    }

    fn draw(&self, with_names: bool) {
        let view = self.view;
        self.painter.rect_filled(self.area, widgets::CORNER, theme::WELL);
        self.ground();
        let mut taken = Vec::new();
        // What comes first is drawn, and nothing is drawn over it.
        let mut sign = |at: Pos2, text: &str, color| {
            let words = self.painter.layout_no_wrap(text.into(), SMALL, color);
            let cell = Rect::from_center_size(at, words.size());
            if self.area.contains_rect(cell) && !taken.iter().any(|other: &Rect| other.intersects(cell)) {
                taken.push(cell);
                self.painter.galley(cell.min, words, color);
            }
        };
        if let Some((_, at)) = labels::goal_marker(view) {
            sign(self.area.shrink(9.0).clamp(self.point(at)), glyph::STAR, theme::FOCUS);
        }
        let clues = view.journey.used.iter().filter(|&&site| view.rules.zone_of(site) == view.zone());
        for cache in clues.flat_map(|&clue| view.caches_told_by(clue)) {
            sign(self.point(view.rules[cache].spot), glyph::MAP_PIN, theme::WARNING);
        }
        for site in view.sites().filter(|&site| view.has_seen(view.rules[site].spot)) {
            let (icon, color) = match &view.rules[site].kind {
                SiteKind::Hidden | SiteKind::Prize | SiteKind::Mark => continue,
                SiteKind::Chest | SiteKind::Clue(_) if view.has_used(site) => continue,
                kind => labels::sign_of(kind),
            };
            sign(self.point(view.rules[site].spot), icon, color);
        }
        let reached = view.journey.reached.iter().map(|&area| &view.rules[area]);
        for area in reached.filter(|area| with_names && *area.zone == view.zone()) {
            let above = self.point(area.rect.center().with_y(area.rect.min.y)) - vec2(0.0, 9.0);
            sign(above, &area.name, theme::DIM);
        }
        for (unit, _) in view.enemies().filter(|(unit, _)| view.has_seen(unit.at)) {
            self.painter.circle_filled(self.point(unit.at), 1.8, theme::ALARM);
        }
        self.painter.circle(self.point(view.me().at), 3.5, theme::TEXT, (1.0, theme::WELL));
    }

    /// One mesh without anti-aliased edges, which would show as seams between neighbours.
    fn ground(&self) {
        let view = self.view;
        let layout = view.rules.layout(view.zone());
        let mut mesh = egui::Mesh::default();
        let mut fill = |min: Vec2, max: Vec2, color| {
            let shown = Rect::from_two_pos(self.point(min), self.point(max)).intersect(self.area);
            if shown.is_positive() {
                mesh.add_colored_rect(shown, color);
            }
        };
        let floor = theme::SEAM.lerp_to_gamma(theme::PARCHMENT, 0.15);
        for (rects, color) in [(&layout.open, floor), (&layout.walls, theme::WELL), (&layout.water, WATER)] {
            rects.iter().for_each(|rect| fill(rect.min, rect.max, color));
        }
        let reach = Vec2::new(self.area.width(), self.area.height()) / 2.0 / self.scale;
        let [min, max] = [self.centre - reach, self.centre + reach]
            .map(|at| Explored::cell_of(at.clamp(layout.bounds.min, layout.bounds.max)));
        let corner = |x, y| IVec2::new(x, y).as_vec2() * Explored::CELL;
        for y in min.y..=max.y {
            let mut unseen_from = None;
            for x in min.x..=max.x + 1 {
                if x <= max.x && !view.explored().has_seen(view.zone(), IVec2::new(x, y)) {
                    unseen_from.get_or_insert(x);
                } else if let Some(from) = unseen_from.take() {
                    fill(corner(from, y), corner(x, y + 1), theme::WELL);
                }
            }
        }
        self.painter.add(egui::Shape::mesh(mesh));
    }
}
