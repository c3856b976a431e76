//! A dive's result screen: what was kept or lost, and buttons for what to do next.

use bevy_egui::egui::{Rect, Ui};

use super::{diver::haul, stations::proceed};
use crate::{
    games::depths::{
        playback::name_of,
        sim::{Act, Ending, View},
        ui::controls::enter_key_act,
    },
    ui::{
        controls::Command,
        hud,
        hud::{Hud, widgets, widgets::Button},
        theme,
        theme::BODY,
    },
};

pub(in crate::games::depths::ui) fn potions_on_leaving(view: View) -> &'static str {
    if view.rules.diver.leaving_returns_potions {
        "All the Potions that she brought come back."
    } else {
        "Used Potions stay used."
    }
}

pub(super) fn page(hud: &Hud, view: View, room: Rect) -> Option<Rect> {
    let rules = view.rules;
    let state = view.state;
    let dive = view.state.dive.as_ref()?;
    let ending = dive.ending?;
    let number = dive.tier.number();
    let dungeon = rules.ended_by(dive.tier).filter(|_| matches!(ending, Ending::Cleared(_)));
    let (title, verdict, next) = match ending {
        Ending::Cleared(_) => (
            dungeon.map_or(format!("Tier {number} cleared"), |dungeon| format!("She has taken {}", dungeon.prize.name)),
            "These are hers for good.".into(),
            rules.tiers().nth(number),
        ),
        Ending::Fell(kind, level) => (
            format!("She fell in Tier {number}"),
            format!(
                "A {} struck her down. All the Potions that she brought are back. These are lost.",
                name_of(rules, kind, level)
            ),
            Some(dive.tier),
        ),
        Ending::Left => (
            format!("She left Tier {number}"),
            format!("{} These are lost.", potions_on_leaving(view)),
            Some(dive.tier),
        ),
    };
    let content = |ui: &mut Ui| {
        if let Some(dungeon) = dungeon {
            widgets::parchment(ui, false, false, |ui| {
                widgets::row(ui, 64.0, |ui| {
                    hud.icon(ui, hud.icon_named(&dungeon.prize.sprite), 64.0);
                    widgets::cell(ui, ui.available_width(), &dungeon.ending, theme::serif(19.0), theme::INK);
                });
            });
            let tally = format!(
                "Time {} · level {} · dives {} · deaths {}",
                hud.game.now().clock(),
                state.level,
                state.dives(),
                state.deaths()
            );
            widgets::text(ui, tally, theme::bold(14.0), theme::FOCUS);
            if let Some(tier) = next {
                let name = &view.game.rules[*rules.dungeon_of(tier).quest].name;
                widgets::text(ui, format!("The way down now leads to {name} too."), BODY, theme::TEXT);
            }
        }
        widgets::text(ui, verdict, BODY, theme::TEXT);
        haul(hud, ui, dive, if matches!(ending, Ending::Cleared(_)) { theme::POSITIVE } else { theme::ALARM });
        if let Ending::Cleared(1..) = ending {
            let points = if state.unspent() == 1 { "a point".into() } else { format!("{} points", state.unspent()) };
            let ability = if view.abilities_to_learn() > 0 { " and an ability to learn" } else { "" };
            widgets::text(
                ui,
                format!("Level {}! She has {points} to spend{ability} at the Workstation.", state.level),
                theme::bold(15.0),
                theme::FOCUS,
            );
        }
        widgets::row(ui, 30.0, |ui| {
            if let Some(act) = enter_key_act(view) {
                proceed(hud, ui, act);
            }
            if let Some(tier) = next {
                let label = if tier == dive.tier {
                    "Try again".into()
                } else {
                    format!("Straight on to Tier {}", tier.number())
                };
                Button::new(label).gives(hud, ui, Act::Dive(tier).into());
            }
        });
    };
    Some(hud::Page { title: &title, width: 480.0, close: Command::Give(Act::Close.into()) }.show(
        hud,
        room,
        |_| {},
        content,
    ))
}
