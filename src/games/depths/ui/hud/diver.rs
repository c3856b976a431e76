//! The left panel: the Diver's level, health, stats and active Potions, and the loot that a death would lose.

use bevy_egui::egui::{Align, Align2, Color32, Layout, Rect, Ui, pos2, vec2};

use crate::{
    games::depths::{
        rules::{Direction, Pose, Stat},
        sim::{Dive, View},
    },
    ui::{
        hud::{
            Hud, Icon, widgets,
            widgets::{GUTTER, Panel},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

pub(super) const WIDTH: f32 = 208.0;

pub(super) fn draw(hud: &Hud, view: View, top: f32) -> Rect {
    let diver = &view.rules.diver;
    let state = view.state;
    let own = state.stats(view.rules);
    let raised = view.stats();
    Panel::new("diver", Align2::LEFT_TOP, pos2(GUTTER, top), WIDTH).show(hud, |ui| {
        widgets::row(ui, 48.0, |ui| {
            hud.icon(ui, hud.icon_named(&diver.sprite(Pose::Standing, Direction::Down)), 48.0);
            ui.vertical(|ui| {
                widgets::text(ui, format!("{}, level {}", diver.name, state.level), theme::serif(20.0), theme::FOCUS);
                let (text, share) = match diver.xp_to_leave(state.level) {
                    Some(needed) => (format!("{}/{needed} XP", state.xp), state.xp as f32 / needed as f32),
                    None => ("The highest level".into(), 1.0),
                };
                meter(ui, 17.0, &text, share, theme::BRASS);
            });
        });
        let health = state.dive.as_ref().map_or(raised.health, |dive| dive.health);
        widgets::row(ui, 32.0, |ui| {
            hud.icon(ui, hud.icon_named(&diver.stats.health.sprite), 32.0);
            let share = health as f32 / raised.health as f32;
            meter(
                ui,
                24.0,
                &format!("{health}/{}", raised.health),
                share,
                if share < 0.35 { theme::NEGATIVE } else { theme::POSITIVE },
            );
        });
        for stat in [Stat::Speed, Stat::Attack, Stat::Defence] {
            let (value, color) = match raised[stat] - own[stat] {
                0 => (own[stat].to_string(), theme::TEXT),
                more => (format!("{} + {more}", own[stat]), theme::POSITIVE),
            };
            line(hud, ui, hud.icon_named(&diver.stats[stat].sprite), &diver.stats[stat].name, &value, color);
        }
        if let Some(dive) = view.under_way() {
            for (&potion, &turns) in &dive.effects {
                let shared = view.game.rules;
                let good = *view.rules[potion].good;
                let left = format!("{turns} turn{}", if turns == 1 { "" } else { "s" });
                line(hud, ui, hud.icon_of(&shared.goods, good), &shared[good].short, &left, theme::PROGRESS);
            }
            ui.separator();
            widgets::text(ui, "Carried", theme::serif(17.0), theme::BRASS);
            haul(hud, ui, dive, theme::TEXT);
            widgets::text(ui, format!("Kept only at {}.", view.rules.goal_of(dive.tier)), SMALL, theme::DIM);
        }
    })
}

pub(super) fn meter(ui: &mut Ui, height: f32, text: &str, share: f32, color: Color32) {
    let track = ui.allocate_space(vec2(ui.available_width(), height)).1;
    widgets::bar(ui.painter(), track, share, color.lerp_to_gamma(theme::WELL, 0.4));
    ui.painter().text(track.center(), Align2::CENTER_CENTER, text, theme::bold((height * 0.7).min(15.0)), theme::TEXT);
}

fn line(hud: &Hud, ui: &mut Ui, icon: Icon, name: &str, value: &str, color: Color32) {
    widgets::row(ui, 32.0, |ui| {
        hud.icon(ui, icon, 32.0);
        widgets::text(ui, name, BODY, theme::TEXT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| widgets::text(ui, value, theme::bold(15.0), color));
    });
}

/// The XP and the Crystals of a dive.
pub(super) fn haul(hud: &Hud, ui: &mut Ui, dive: &Dive, color: Color32) {
    let xp = (hud.icon_named(&View::of(hud.game).rules.tiles.marks.xp), format!("{} XP", dive.xp));
    let crystals =
        dive.haul.iter().map(|(&good, count)| (hud.icon_of(&hud.game.rules.goods, good), format!("×{count}")));
    ui.horizontal_wrapped(|ui| {
        for (icon, text) in [xp].into_iter().chain(crystals) {
            // In one piece, so that a count never wraps away from its icon.
            let text = ui.painter().layout_no_wrap(text, theme::bold(14.0), color);
            let area = ui.allocate_space(vec2(35.0 + text.size().x, 32.0)).1;
            hud.paint_icon(ui.painter(), icon, area.left_center() + vec2(16.0, 0.0), 32.0, true);
            ui.painter().galley(area.left_center() + vec2(33.0, -text.size().y / 2.0), text, color);
        }
    });
}
