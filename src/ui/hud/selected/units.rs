//! One unit in full, or a group in brief.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as glyph;

use super::{header, prose};
use crate::{
    sim::{
        Flee, Guard, ItemId, ModifierSource, Modifiers, Order, Raid, Rules, SkillState, Stats, UnitId, UnitView,
        stat_changes,
    },
    ui::{
        controls::{Action, Command},
        hud::{Hud, party, status, status::Status, widgets, widgets::Button},
        selection::{Aim, Focus},
        theme,
        theme::{BODY, SMALL},
    },
};

const MAX_ROWS: usize = 5;

pub(super) fn draw_group(hud: &Hud, ui: &mut Ui, units: &[UnitId]) {
    let is_roomy = ui.available_width() > 700.0;
    let hint = Status { text: if is_roomy { "Right-click to move or attack" } else { "" }.into(), color: theme::DIM };
    header(hud, ui, None, &format!("{} units", units.len()), &hint, |ui| order_buttons(hud, ui, units));
    ui.spacing_mut().item_spacing.y = 1.0;
    let rows = if units.len() > MAX_ROWS {
        party::by_kind(hud.game.rules, units)
    } else {
        units.iter().map(|&unit| vec![unit]).collect()
    };
    for row in rows.iter().take(MAX_ROWS) {
        let unit = hud.game.unit(row[0]);
        if row.len() > 1 {
            kind_row(hud, ui, row, is_roomy);
            continue;
        }
        widgets::row(ui, 20.0, |ui| {
            let status = hud.unit_status(&unit, is_roomy);
            hud.icon(ui, hud.portrait(unit.id), 20.0);
            widgets::cell(ui, 124.0, hud.game.rules.unit_name(unit.id), theme::bold(12.5), theme::TEXT);
            widgets::cell(ui, if is_roomy { 170.0 } else { 76.0 }, status.text, SMALL, status.color);
            if is_roomy {
                widgets::cell(
                    ui,
                    60.0,
                    format!("{}/{}", unit.health.current(), unit.health.max()),
                    theme::monospace(12.5),
                    theme::TEXT,
                );
            }
            widgets::cell(ui, ui.available_width(), toughness(hud.game.rules, &unit), SMALL, theme::DIM);
        });
    }
    if rows.len() > MAX_ROWS {
        widgets::text(ui, format!("and {} more", rows[MAX_ROWS..].concat().len()), SMALL, theme::DIM);
    }
}

/// Several units of one kind.
fn kind_row(hud: &Hud, ui: &mut Ui, units: &[UnitId], is_roomy: bool) {
    let rules = hud.game.rules;
    let (alive, health) = party::strength(hud.game, units);
    let status = hud.group_status(units);
    widgets::row(ui, 20.0, |ui| {
        hud.icon(ui, hud.portrait(units[0]), 20.0);
        widgets::cell(
            ui,
            124.0,
            format!("{} {}", units.len(), rules.kind_of(units[0]).plural),
            theme::bold(12.5),
            theme::TEXT,
        );
        widgets::cell(ui, if is_roomy { 170.0 } else { 76.0 }, status.text, SMALL, status.color);
        widgets::cell(
            ui,
            ui.available_width(),
            format!("{alive} alive, at {:.0}% of their HP", 100.0 * health),
            SMALL,
            theme::DIM,
        );
    });
}

pub(super) fn draw_one(hud: &Hud, ui: &mut Ui, id: UnitId) {
    let rules = hud.game.rules;
    let unit = hud.game.unit(id);
    let kind = hud.game.rules.kind_of(id);
    header(hud, ui, Some(hud.portrait(id)), &rules.unit_name(id), &hud.unit_status(&unit, true), |ui| {
        if rules.is_commanded(id) {
            order_buttons(hud, ui, &[id]);
        }
    });
    widgets::row(ui, 18.0, |ui| {
        let track = ui.allocate_space([120.0, 12.0].into()).1;
        widgets::health_bar(ui.painter(), track, unit.health, hud.side_color(id));
        widgets::text(
            ui,
            format!("{}/{}", unit.health.current(), unit.health.max()),
            theme::monospace(14.0),
            theme::TEXT,
        );
        if rules.is_players(id) {
            widgets::cell(ui, ui.available_width(), toughness(rules, &unit), BODY, theme::DIM);
        }
    });
    let attack = kind.attack.map_or("Never attacks".into(), |attack| attack.to_string());
    let speed =
        if kind.structure.is_none() { format!("     {} {} m/s", glyph::FOOTPRINTS, kind.speed) } else { String::new() };
    prose(ui, format!("{} {attack}{speed}", glyph::SWORD));
    modifiers(hud, ui, &unit);
    if rules.is_commanded(id) { equipment(hud, ui, id) } else { habits(hud, ui, &unit) }
}

/// How the unit's stats differ from its kind's base values, and its boosts and statuses with the time that each has
/// left.
fn modifiers(hud: &Hud, ui: &mut Ui, unit: &UnitView) {
    let game = hud.game;
    let rules = game.rules;
    let mut changes = stat_changes(rules.kind_of(unit.id), &Modifiers::NONE, unit.modifiers);
    // The line above the stats has the sum of its HP.
    changes.retain(|change| !change.starts_with("max HP"));
    if !changes.is_empty() {
        widgets::text(ui, format!("{} Now: {}", glyph::ARROW_FAT_UP, changes.join(", ")), BODY, theme::FOCUS);
    }
    let mut boosts: Vec<_> = unit.modifiers.boosts().map(|boost| (boost.source, boost.until)).collect();
    boosts.dedup();
    for boost in boosts {
        if let (ModifierSource::Boost(cause), Some(until)) = boost {
            let text =
                format!("{} {}, {} left", glyph::TIMER, rules.name_of_cause(cause), (until - game.now()).countdown());
            widgets::text(ui, text, SMALL, theme::PROGRESS);
        }
    }
    for active in game.statuses().filter(|active| active.unit == unit.id) {
        let status = &rules[active.status];
        let text = format!(
            "{} {} {} left.",
            glyph::WARNING_CIRCLE,
            status.describe("the attacker"),
            (active.until - game.now()).countdown()
        );
        widgets::text(ui, text, SMALL, theme::color32(status.color));
    }
}

fn order_buttons(hud: &Hud, ui: &mut Ui, units: &[UnitId]) {
    let is_roomy = ui.available_width() > 640.0;
    let button = |name, icon, action| {
        Button::new(if is_roomy { name } else { icon }).named(name).key(hud.bindings.label(action))
    };
    button("Stop", glyph::HAND_PALM, Action::Stop).gives(hud, ui, Order::Stop(units.to_vec()));
    button("Hold", glyph::SHIELD, Action::Hold).gives(hud, ui, Order::Hold(units.to_vec()));
    let attack_move = button("Attack-move", glyph::SWORD, Action::AttackMove);
    attack_move.lit(hud.aim == Some(Aim::AttackMove)).sends(hud, ui, Command::Aim(Aim::AttackMove));
}

fn toughness(rules: &Rules, unit: &UnitView) -> String {
    let hits = status::hits_survived(rules, unit, unit.modifiers);
    let hits = hits.map_or(String::new(), |hits| format!("; {}", status::survives(hits)));
    format!("Max {}{hits}", status::hp_sum(rules, unit.health.base(), unit.modifiers))
}

/// A unit's gear slots and Skills. A click opens the item or the Skill.
fn equipment(hud: &Hud, ui: &mut Ui, id: UnitId) {
    let game = hud.game;
    let rules = hud.game.rules;
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(widgets::BUTTON_HEIGHT);
        for (gear_slot, place) in rules.gear_slots.iter() {
            let fits = |item: ItemId| {
                rules[item].gear_slot() == Some(gear_slot) && rules[item].users().contains(&rules.kind_id(id))
            };
            let spare = || game.slots().find(|(_, slot)| slot.spare().is_some_and(|piece| fits(piece.item)));
            match (game.worn(id, gear_slot), spare()) {
                (Some((slot, item)), _) => Button::new(format!("{}: {}", place.name, rules[item].name)).sends(
                    hud,
                    ui,
                    Command::Inspect(Focus::Slot(slot)),
                ),
                (None, Some((slot, _))) => Button::new(format!("{}: choose", place.name)).lit(true).sends(
                    hud,
                    ui,
                    Command::Inspect(Focus::Slot(slot)),
                ),
                (None, None) => {
                    let state = if rules.items.ids().any(fits) { "empty" } else { "nothing fits" };
                    widgets::text(ui, format!("{} {}: {state}  ", theme::NOTHING, place.name), BODY, theme::DIM);
                }
            }
        }
        for skill in rules.skills.ids_where(|skill| skill.hero == id) {
            let state = if game.skill(skill) == SkillState::Equipped { "" } else { ", not equipped" };
            Button::new(format!("Skill: {}{state}", rules[skill].name)).sends(
                hud,
                ui,
                Command::Inspect(Focus::Skill(skill)),
            );
        }
    });
}

/// How a Monster or a Deer behaves, what it drops, and how many hits kill it.
fn habits(hud: &Hud, ui: &mut Ui, unit: &UnitView) {
    let game = hud.game;
    let rules = hud.game.rules;
    let kind = hud.game.rules.kind_of(unit.id);
    let mut notes = Vec::new();
    if let Some(&Raid(zone)) = game.component(unit.id) {
        notes.push(format!("Raids the {}, and attacks what it meets on the way.", rules[zone].name));
    }
    if let Some(Guard { aggro, leash }) = game.component(unit.id) {
        notes.push(format!("Attacks within {aggro} m (solid ring), and turns back {leash} m from home (dashed ring)."));
    }
    if let Some(Flee { within, until }) = kind.flee {
        notes.push(format!("Flees from {within} m (solid ring) until {until} m away, inside its zone (dashed ring)."));
    }
    if let Some(status) = kind.inflicts {
        notes.push(format!("Its hits inflict {}", rules[status].describe(&kind.name)));
    }
    notes.extend(kind.loot.iter().map(|&(good, count)| format!("Gives {count} {}.", rules[good].name)));
    let carried =
        rules.skills.iter().filter(|&(id, skill)| skill.carrier == unit.id && game.skill(id) == SkillState::Unknown);
    notes.extend(carried.map(|(_, skill)| format!("Carries the {} Scroll.", skill.name)));
    prose(ui, notes.join(" "));

    let hunters = rules.kinds.iter().filter(|(_, other)| {
        rules[other.side].player && other.structure.is_none() && rules[other.side].attacks.contains(&kind.side)
    });
    let hits: Vec<_> = hunters
        .filter_map(|(_, hunter)| {
            Some((
                &hunter.name,
                unit.modifiers.damage_taken(Stats::of(hunter, &Modifiers::of_kind(hunter)).attack?.damage),
            ))
        })
        .filter(|&(_, damage)| damage > 0)
        .map(|(name, damage)| format!("{name} {}", unit.health.current().div_ceil(damage)))
        .collect();
    if unit.is_alive() && !hits.is_empty() {
        widgets::text(ui, format!("Hits to defeat it: {}", hits.join(", ")), BODY, theme::DIM);
    }
}
