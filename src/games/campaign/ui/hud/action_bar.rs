//! The bottom of the screen: the hero's HP and XP, the action buttons, and the materials.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{Screen, danger::LOW_HP, tooltip};
use crate::{
    data::Ticks,
    games::campaign::{
        rules::{Ability, Element, MaterialId},
        sim::{Act, PowerSlot},
        ui::{color_of, color32, controls::UiAction},
    },
    ui::{
        controls::{Action, Command},
        hud::{
            Icon, widgets,
            widgets::{GUTTER, PADDING, Panel},
        },
        theme,
        theme::SMALL,
    },
};

const TILE: Vec2 = vec2(84.0, 62.0);
const GAP: f32 = 4.0;
const MATERIAL: f32 = 38.0;
const MATERIALS_ACROSS: usize = 8;

struct Key {
    ui_action: UiAction,
    name: String,
    model: Option<Icon>,
    is_known: bool,
    /// The remaining cooldown and the full cooldown.
    wait: (Ticks, Ticks),
}

pub(super) fn draw(screen: Screen) -> Rect {
    let Screen { hud, view, .. } = screen;
    let hero = &view.rules.hero;
    let state = view.hero;
    let sheet = view.sheet();
    let now = view.now();
    let key = |ui_action, name: &str, model: Option<&str>, is_known, wait| Key {
        ui_action,
        name: name.into(),
        model: model.map(|name| hud.icon_named(name)),
        is_known,
        wait,
    };
    let wait = |ability| (view.timers().ready_at(ability) - now, sheet.cooldown_of(ability));
    let power = |which: PowerSlot| {
        let model = sheet.power(which).map(|power| &*power.model);
        key(
            UiAction::Cast(which),
            view.name_of(which.ability()),
            model,
            view.unless_known(which).is_none(),
            wait(which.ability()),
        )
    };
    let mut keys = vec![
        key(UiAction::Dodge, "Dodge", Some(&hero.dodge.model), true, wait(Ability::Dodge)),
        power(PowerSlot::Power),
        power(PowerSlot::Skill),
        power(PowerSlot::Ultimate),
        key(
            UiAction::Drink,
            &format!("{} ×{}", hero.flask.name, state.sips),
            Some(&hero.flask.model),
            state.sips > 0,
            Default::default(),
        ),
        key(
            UiAction::Portal,
            "Town portal",
            view.rules[*view.rules.zones.portal].model.as_deref(),
            view.allows(Act::Portal),
            Default::default(),
        ),
    ];
    let has_skills = hero.classes.iter().any(|(_, class)| class.skill.is_some());
    keys.retain(|key| has_skills || key.ui_action != UiAction::Cast(PowerSlot::Skill));
    let mut hovered = None;
    let width = keys.len() as f32 * (TILE.x + GAP) - GAP + 2.0 * PADDING;
    let screen_rect = hud.ctx.screen_rect();
    let bar = Panel::new("actions", Align2::CENTER_BOTTOM, screen_rect.center_bottom() - vec2(0.0, GUTTER), width)
        .show_over_ground(hud, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            health(screen, ui);
            strain(screen, ui);
            ui.horizontal(|ui| hovered = keys.iter().filter(|key| tile(screen, ui, key)).last());
            let needed = hero.xp_to_leave(state.level);
            let track = ui.allocate_space(vec2(ui.available_width(), 12.0)).1;
            let text = needed.map_or("The highest level".into(), |needed| format!("{}/{needed} XP", state.xp));
            let label = ui.painter().text(track.right_center(), Align2::RIGHT_CENTER, text, SMALL, theme::DIM);
            let track = track.with_max_x(label.left().min(track.right() - 90.0) - 6.0).shrink2(vec2(0.0, 2.0));
            widgets::bar(
                ui.painter(),
                track,
                needed.map_or(1.0, |needed| state.xp as f32 / needed as f32),
                theme::FOCUS,
            );
        });
    if let Some(key) = hovered {
        tooltip::action(screen, key.ui_action, bar.center_top() - vec2(0.0, GUTTER));
    }
    bar
}

fn strain(Screen { view, .. }: Screen, ui: &mut Ui) {
    let Some(rules) = view.strain_rules() else { return };
    let track = ui.allocate_space(vec2(ui.available_width(), 16.0)).1;
    let chance = view.backlash_chance();
    let color = if chance > 0 { theme::WARNING } else { color_of(Element::Umbral) };
    widgets::bar(ui.painter(), track, view.hero.strain as f32 / 100.0, color.lerp_to_gamma(theme::WELL, 0.45));
    let safe = track.left() + track.width() * rules.safe.get() as f32 / 100.0;
    ui.painter().vline(safe, track.bottom() - 3.0..=track.bottom() + 2.0, (2.0, theme::TEXT));
    let risk = if chance > 0 { format!("{chance}% chance of a backlash") } else { "safe to cast".into() };
    let text = format!("Strain {}: +{}% damage, {risk}", view.hero.strain, view.strain_bonus());
    ui.painter().text(track.center(), Align2::CENTER_CENTER, text, SMALL, theme::TEXT);
}

fn health(Screen { view, .. }: Screen, ui: &mut Ui) {
    let health = view.me().health;
    let track = ui.allocate_space(vec2(ui.available_width(), 22.0)).1;
    let share = |hp: u32| hp as f32 / health.max() as f32;
    let color = if share(health.current()) < LOW_HP { theme::NEGATIVE } else { theme::POSITIVE };
    widgets::bar(ui.painter(), track, share(health.current()), color.lerp_to_gamma(theme::WELL, 0.35));
    let mut text = format!("{}/{} HP", health.current(), health.max());
    if let Some(shield) = view.shield() {
        widgets::bar(ui.painter(), track.with_min_y(track.bottom() - 6.0), share(shield), theme::PROGRESS);
        text += &format!("  {} {shield}", glyph::SHIELD);
    }
    let statuses = view.game.statuses().filter(|active| active.unit == view.me().id);
    text.extend(statuses.map(|active| format!("  {} {}", glyph::WARNING, view.game.rules[active.status].name)));
    ui.painter().text(track.center(), Align2::CENTER_CENTER, text, theme::bold(14.0), theme::TEXT);
}

/// Draws a button, and returns whether it is hovered.
fn tile(screen: Screen, ui: &mut Ui, key: &Key) -> bool {
    let tile = widgets::tile(ui, TILE, &key.name, false);
    let area = tile.rect;
    let painter = ui.painter();
    let (left, whole) = key.wait;
    let centre = area.right_top() + vec2(-24.0, 23.0);
    let is_ready = key.is_known && left == Ticks::ZERO;
    match key.model {
        Some(model) => screen.hud.paint_icon(painter, model, centre, 38.0, is_ready),
        None => _ = painter.text(centre, Align2::CENTER_CENTER, glyph::LOCK_SIMPLE, theme::bold(22.0), theme::SEAM),
    }
    if left > Ticks::ZERO {
        painter.rect_filled(
            area.with_min_y(area.bottom() - area.height() * left.share_of(whole).min(1.0)),
            widgets::CORNER,
            Color32::from_black_alpha(110),
        );
        let text = if left.seconds() < 10.0 {
            format!("{:.1}", left.seconds())
        } else {
            format!("{:.0}", left.seconds().ceil())
        };
        painter.text(
            area.left_center() + vec2(6.0, 1.0),
            Align2::LEFT_CENTER,
            text,
            theme::monospace(16.0),
            theme::TEXT,
        );
    }
    let color = if is_ready { theme::TEXT } else { theme::DIM };
    widgets::fitted(
        painter,
        area.center_bottom() - vec2(0.0, 10.0),
        Align2::CENTER_CENTER,
        &key.name,
        SMALL,
        color,
        TILE.x - 6.0,
    );
    let cap = screen.key(key.ui_action);
    widgets::keycap(painter, area.left_top() + vec2(4.0 + widgets::keycap_width(&cap) / 2.0, 12.0), &cap);
    if tile.clicked() {
        screen.hud.send(key.ui_action.into());
    }
    tile.hovered()
}

pub(super) fn materials(screen: Screen) {
    let Screen { hud, view, .. } = screen;
    let all: Vec<_> = view.rules.materials.materials.ids().collect();
    let width = all.len().clamp(6, MATERIALS_ACROSS) as f32 * (MATERIAL + GAP) - GAP + 2.0 * PADDING;
    Panel::new("materials", Align2::LEFT_BOTTOM, pos2(GUTTER, hud.ctx.screen_rect().bottom() - GUTTER), width)
        .show_over_ground(hud, |ui| {
            let told = ui.data(|data| data.get_temp(ui.id())).flatten().unwrap_or(view.hero.material);
            let material = &view.rules[told];
            let is_found = view.hero.materials.contains(&told);
            let status = material.status.as_ref().map(|status| view.game.rules[**status].describe("her"));
            let stat =
                if is_found { status.unwrap_or("No status.".into()) } else { format!("Not found. {}", material.hint) };
            ui.label(widgets::runs(
                &SMALL,
                &[(&format!("{}. ", material.name), color32(material.color)), (&stat, theme::DIM)],
            ));
            for twist in material.twists.iter().filter(|_| is_found && view.hero.class.is_some()) {
                ui.label(widgets::runs(
                    &SMALL,
                    &[("Powers: ", color32(material.color)), (&view.twist_in_words(twist), theme::DIM)],
                ));
            }
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            let mut hovered: Option<MaterialId> = None;
            for row in all.chunks(MATERIALS_ACROSS) {
                ui.horizontal(|ui| {
                    hovered = row.iter().copied().filter(|&id| material_tile(screen, ui, id)).last().or(hovered)
                });
            }
            ui.data_mut(|data| data.insert_temp(ui.id(), hovered));
        });
}

/// Draws a material's tile, and returns whether it is hovered.
fn material_tile(Screen { hud, view, .. }: Screen, ui: &mut Ui, id: MaterialId) -> bool {
    let material = &view.rules[id];
    let hero = view.hero;
    let tile = widgets::tile(ui, vec2(MATERIAL, MATERIAL + 12.0), &material.name, hero.material == id);
    let centre = tile.rect.center_top() + vec2(0.0, 18.0);
    if hero.materials.contains(&id) {
        hud.paint_icon(ui.painter(), hud.icon_named(&material.model), centre, 28.0, true);
    } else {
        ui.painter().text(centre, Align2::CENTER_CENTER, glyph::LOCK_SIMPLE, theme::bold(16.0), theme::SEAM);
    }
    ui.painter().text(
        tile.rect.center_bottom() - vec2(0.0, 9.0),
        Align2::CENTER_CENTER,
        hud.bindings.label(Action::Group(id.index())),
        theme::monospace(12.0),
        theme::DIM,
    );
    if tile.clicked() {
        hud.send(Command::Give(Act::Attune(id).into()));
    }
    tile.hovered()
}
