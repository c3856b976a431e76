//! What shows above the action bar while the pointer is on one of its buttons, or on a piece of gear on the ground.

use bevy_egui::egui::{Align2, Pos2, Rect, Ui};

use super::{Screen, choices, inventory};
use crate::{
    data::percent_of,
    games::campaign::{
        rules::Ability,
        sim::{Act, DropContents, PowerSlot, changes},
        ui::controls::{Pointed, UiAction},
    },
    sim::Blocker,
    ui::{
        hud::{widgets, widgets::Panel},
        theme,
        theme::{BODY, SMALL},
    },
};

const WIDTH: f32 = 460.0;

fn show(screen: Screen, at: Pos2, content: impl FnOnce(&mut Ui)) {
    let area = Panel::new("tooltip", Align2::CENTER_BOTTOM, at, WIDTH).on_top().show_passive(screen.hud, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        content(ui);
    });
    screen.hud.keep_clear(area);
}

pub(super) fn action(screen: Screen, ui_action: UiAction, at: Pos2) {
    let view = screen.view;
    let flask = &view.rules.hero.flask;
    let plain = |name: &str, line: String, blockers: Vec<Blocker>| {
        show(screen, at, |ui| {
            widgets::text(ui, name, theme::serif(18.0), theme::FOCUS);
            widgets::text(ui, line, BODY, theme::TEXT);
            widgets::blockers(ui, &blockers, false);
        });
    };
    match ui_action {
        UiAction::Dodge => show(screen, at, |ui| ability(screen, ui, Ability::Dodge)),
        UiAction::Cast(which) => show(screen, at, |ui| ability(screen, ui, which.ability())),
        UiAction::Drink => {
            let heals = percent_of(view.me().health.max(), flask.heal_percent.get());
            let line = format!(
                "Heals {heals} HP at once. {} of {} are left; a rest fills it.",
                view.hero.sips,
                flask.sips.get()
            );
            plain(&flask.name, line, Vec::new());
        }
        UiAction::Portal => {
            let line = "Takes her to town, and leaves a way back to this very spot.".into();
            plain("Town portal", line, view.game.blockers(&Act::Portal.into()));
        }
        _ => {}
    }
}

fn ability(Screen { view, .. }: Screen, ui: &mut Ui, ability: Ability) {
    let which = PowerSlot::of(ability);
    widgets::text(ui, view.name_of(ability), theme::serif(18.0), theme::FOCUS);
    if let Some(power) = which.and_then(|which| view.sheet().power(which)) {
        widgets::text(ui, &power.note, SMALL, theme::DIM);
    }
    for line in view.ability_in_words(ability) {
        widgets::text(ui, line, BODY, theme::TEXT);
    }
    for (giver, twist) in view.twists_of(ability) {
        ui.label(widgets::runs(
            &BODY,
            &[(&format!("{giver}: "), theme::BRASS), (&view.twist_in_words(twist), theme::TEXT)],
        ));
    }
    widgets::blockers(ui, which.and_then(|which| view.unless_known(which)).as_slice(), false);
}

pub(super) fn gear_on_ground(screen: Screen, room: Rect) {
    let view = screen.view;
    let pointed = view.gear_lying().find(|drop| screen.ui_state.pointed == Some(Pointed::Gear(drop.at)));
    let Some(DropContents::Gear(roll)) = pointed.filter(|_| !view.is_in_fight()).map(|drop| &drop.find) else { return };
    show(screen, room.center_bottom(), |ui| {
        ui.columns(2, |columns| {
            inventory::describe(screen, &mut columns[0], roll, "Click to take");
            choices::if_worn(&mut columns[1], &changes(&view.sheet(), &view.sheet_wearing(roll)));
        });
    });
}
