//! The screen of the way down: each dungeon that is open, the latest first, with a row for each of its Tiers.

use bevy_egui::egui::{Align, Layout, Ui};
use egui_phosphor::fill as glyph;

use crate::{
    games::depths::{
        rules::TierId,
        sim::{Act, View},
    },
    ui::{
        controls::Action,
        hud,
        hud::{Hud, widgets, widgets::Button},
        theme,
        theme::SMALL,
    },
};

const ICON_STEP: f32 = 33.0;

pub(super) fn list(hud: &Hud, ui: &mut Ui, view: View) {
    let rules = view.rules;
    let tiers: Vec<_> = rules.tiers().collect();
    let dungeons: Vec<_> = tiers.split_inclusive(|&tier| rules.ended_by(tier).is_some()).collect();
    let name_of = |tier| &view.game.rules[*rules.dungeon_of(tier).quest].name;
    let (open, shut) = dungeons.split_at(dungeons.partition_point(|tiers| tiers[0] <= view.state.deepest_tier()));
    for tiers in open.iter().rev() {
        if open.len() > 1 {
            widgets::text(ui, name_of(tiers[0]), theme::serif(19.0), theme::FOCUS);
        }
        for &tier in *tiers {
            row(hud, ui, view, tier);
        }
    }
    if let Some(next) = shut.first() {
        let prize = &rules.dungeon_of(view.state.deepest_tier()).prize.name;
        let text = format!("{} {} opens when she has taken {prize}.", glyph::LOCK_SIMPLE, name_of(next[0]));
        widgets::text(ui, text, SMALL, theme::DIM);
    }
}

fn row(hud: &Hud, ui: &mut Ui, view: View, id: TierId) {
    let rules = view.rules;
    let tier = &rules[id];
    let is_reached = id <= view.state.deepest_tier();
    let least = tier.enemies.least_level.get();
    let most = tier.enemies.most_level.get();
    widgets::row(ui, 34.0, |ui| {
        let color = if is_reached { theme::color32(tier.tint).lerp_to_gamma(theme::TEXT, 0.4) } else { theme::DIM };
        widgets::cell(ui, 214.0, format!("{} · {}", id.number(), tier.name), theme::serif(18.0), color);
        let levels = if least == most { format!("Level {least}") } else { format!("Levels {least}–{most}") };
        widgets::cell(ui, 80.0, format!("{levels}\n{} XP", view.xp_at_stairs(id)), SMALL, theme::DIM);
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut icons = |icons: Vec<hud::Icon>| {
            let area = ui.allocate_space([5.0 * ICON_STEP + 6.0, 32.0].into()).1;
            // The last five are the newest enemies, and the rarest Crystals.
            for (place, &icon) in (0_u8..).zip(&icons[icons.len().saturating_sub(5)..]) {
                let centre = area.left_center() + [16.0 + ICON_STEP * f32::from(place), 0.0].into();
                hud.paint_icon(ui.painter(), icon, centre, 32.0, is_reached);
            }
        };
        icons(tier.enemies.kinds.iter().map(|(kind, _)| hud.icon_named(&rules[**kind].sprite)).collect());
        icons(tier.crystals.kinds.iter().map(|(good, _)| hud.icon_of(&hud.game.rules.goods, **good)).collect());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = if id.index() < view.state.cleared { "Dive again" } else { "Dive" };
            let button =
                Button::new(label).named(format!("Choose Tier {}", id.number())).lit(id == view.state.deepest_tier());
            button.key(hud.bindings.label(Action::Group(id.index()))).wide(116.0).gives(hud, ui, Act::Dive(id).into());
        });
    });
}
