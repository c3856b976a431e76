//! The screen of each station. Each says what to do there, and leads to the others.

use bevy_egui::egui::{Align, Layout, Rect, Ui};
use egui_phosphor::fill as glyph;

use super::{abilities, potions, way_down};
use crate::{
    games::depths::{
        rules::{Stat, Station},
        sim::{Act, View},
        ui::controls::enter_key_act,
    },
    ui::{
        controls::{Action, Command},
        hud,
        hud::{
            Hud, widgets,
            widgets::{Button, Look},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

fn name_of(station: Station) -> &'static str {
    match station {
        Station::Crafting => "Crafting",
        Station::Loadout => "Loadout",
        Station::Points => "Points",
        Station::Abilities => "Abilities",
        Station::WayDown => "Way down",
        Station::Games => "Games",
    }
}

fn instruction(view: View, station: Station) -> String {
    match station {
        Station::Crafting => {
            "Turn Crystals into Potions. Each is packed at once, if it fits. Nothing is crafted below.".into()
        }
        Station::Loadout => {
            "Choose the Potions to take down. The choice is remembered, and if she falls they all come back.".into()
        }
        Station::Points => match view.state.unspent() {
            0 => "Each level gives one point for a stat. Bring XP to a Tier's stairs to gain a level.".into(),
            1 => "Choose a stat for her point. The choice is for good.".into(),
            points => format!("Choose a stat for each of her {points} points. The choice is for good."),
        },
        Station::Abilities => match (view.abilities_to_learn(), view.next_ability_level()) {
            (0, Some(level)) => {
                format!("She can learn another at level {level}. An upgrade replaces the ability above it.")
            }
            (0, None) => "She has learned all that she can.".into(),
            (count, _) => {
                format!("She can learn {count}. An upgrade replaces the ability above it, and each choice is for good.")
            }
        },
        Station::WayDown => "Choose any Tier that she has reached. Each dive has a new floor.".into(),
        Station::Games => "Start a new game, or take up an earlier one.".into(),
    }
}

/// Whether the player has something to do at `station` before a dive.
pub(super) fn needs_attention(view: View, station: Station) -> bool {
    let mut potions = view.rules.diver.potions.ids();
    match station {
        Station::Points => view.state.unspent() > 0,
        // Crafting is suggested only for a Potion that would still fit in the loadout.
        Station::Crafting => potions
            .any(|potion| view.rules[potion].weight.get() <= view.room_in_loadout() && view.allows(Act::Craft(potion))),
        Station::Abilities => view.rules.diver.abilities.ids().any(|ability| view.allows(Act::Learn(ability))),
        Station::Loadout => potions.any(|potion| view.allows(Act::Pack(potion))),
        Station::WayDown | Station::Games => false,
    }
}

/// The station's label, starred if there is something to do there, and whether it is starred.
pub(in crate::games::depths::ui) fn sign(view: View, station: Station) -> (String, bool) {
    let is_wanted = needs_attention(view, station);
    (if is_wanted { format!("★ {}", name_of(station)) } else { name_of(station).into() }, is_wanted)
}

pub(super) fn page(hud: &Hud, view: View, room: Rect, station: Station) -> Rect {
    let tabs = |ui: &mut Ui| {
        for other in view.rules.stations().rev() {
            let tab = Button::new(sign(view, other).0).named(format!("Open {}", name_of(other)));
            tab.lit(other == station).wide(96.0).sends(hud, ui, Command::Give(Act::Visit(other).into()));
        }
    };
    hud::Page { title: name_of(station), width: 860.0, close: Command::Give(Act::Close.into()) }.show(
        hud,
        room,
        tabs,
        |ui| {
            widgets::text(ui, instruction(view, station), BODY, theme::TEXT);
            match station {
                Station::Crafting => potions::crafting(hud, ui, view),
                Station::Loadout => potions::loadout(hud, ui, view),
                Station::Points => points(hud, ui, view),
                Station::Abilities => abilities::tree(hud, ui, view),
                Station::WayDown => way_down::list(hud, ui, view),
                Station::Games => hud::saved_games(hud, ui),
            }
            let Some(act) = enter_key_act(view) else { return };
            widgets::row(ui, 30.0, |ui| {
                let chores = [
                    (Station::Points, "She has points to spend."),
                    (Station::Abilities, "She can learn an ability."),
                    (Station::Loadout, "There is room for more of her Potions."),
                ];
                for (_, chore) in
                    chores.iter().filter(|&&(other, _)| matches!(act, Act::Dive(_)) && needs_attention(view, other))
                {
                    widgets::text(ui, format!("{} {chore}", glyph::STAR), BODY, theme::FOCUS);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| proceed(hud, ui, act));
            });
        },
    )
}

/// The button that Enter presses.
pub(super) fn proceed(hud: &Hud, ui: &mut Ui, act: Act) {
    let label = match act {
        Act::Dive(tier) => format!("Dive to Tier {}", tier.number()),
        Act::Visit(station) => format!("On to {}", name_of(station)),
        _ => "To the Workstation".into(),
    };
    Button::new(label).look(Look::Primary).key(hud.bindings.label(crate::games::depths::ui::controls::PROCEED)).gives(
        hud,
        ui,
        act.into(),
    );
}

fn points(hud: &Hud, ui: &mut Ui, view: View) {
    let stats = view.stats();
    let rules = &view.rules.diver.stats;
    let body = |ui: &mut Ui, stat: Stat| {
        widgets::row(ui, 48.0, |ui| {
            hud.icon(ui, hud.icon_named(&rules[stat].sprite), 48.0);
            widgets::text(ui, &rules[stat].name, theme::serif(24.0), theme::INK);
        });
        let change = format!("{} → {}", stats[stat], stats[stat] + rules[stat].per_point.get());
        widgets::text(ui, change, theme::bold(20.0), theme::INK_POSITIVE);
        widgets::text(ui, format!("Points in it: {}", view.state.points[stat]), SMALL, theme::INK_DIM);
        widgets::text(ui, &rules[stat].note, BODY, theme::INK);
    };
    let foot = |ui: &mut Ui, stat: Stat| {
        let button = Button::verb("Raise", &rules[stat].name).key(hud.bindings.label(Action::Group(stat as usize)));
        button.large().wide(ui.available_width()).gives(hud, ui, Act::Spend(stat).into());
    };
    hud::cards(ui, "points", Stat::ALL.len(), &Stat::ALL, body, foot);
}
