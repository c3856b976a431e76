//! An Inventory slot: its item, and what that would do for each unit before it is used.

use bevy_egui::egui::{ScrollArea, Ui};
use egui_phosphor::fill as glyph;

use super::{header, prose};
use crate::{
    playback::narration::changes_in_words,
    sim::{BonusSource, ItemId, ModifierSource, Order, Purpose, Slot, SlotId, Thing, UnitId, stat_changes},
    ui::{
        controls::Command,
        hud::{
            Hud, status,
            status::Status,
            widgets,
            widgets::{Button, Look},
        },
        selection::{Aim, Focus, order_to_use},
        theme,
        theme::SMALL,
    },
};

const BUTTON_WIDTH: f32 = 76.0;
const MAX_CANDIDATES: usize = 20;

pub(super) fn draw(hud: &Hud, ui: &mut Ui, id: SlotId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let slot = hud.game.slot(id);
    let number = id.number();
    let Some(item) = slot.item() else {
        header(hud, ui, None, &format!("Slot {number}"), &Status::new(theme::NOTHING, "Empty", theme::DIM), |_| {});
        return prose(ui, "A Craft reserves the lowest empty slot when it starts, and delivers its item there.");
    };
    let status = match slot {
        Slot::Reserved { recipe, .. } => {
            let wait = game.busy_for(rules[recipe].building).countdown();
            Status::new(glyph::HOURGLASS_MEDIUM, format!("Slot {number}, reserved; arrives in {wait}"), theme::PROGRESS)
        }
        Slot::Equipped(_, unit) => {
            Status::new(glyph::SHIELD, format!("Slot {number}, equipped by {}", rules.unit_name(unit)), theme::FOCUS)
        }
        _ => Status::new(glyph::PACKAGE, format!("Slot {number}"), theme::DIM),
    };
    header(hud, ui, Some(hud.icon_of(&rules.items, item)), &rules[item].name, &status, |ui| match slot {
        Slot::Reserved { recipe, .. } => {
            Button::new("Cancel Craft").look(Look::Danger).gives(hud, ui, Order::Cancel(rules[recipe].building))
        }
        Slot::Equipped(..) => Button::new("Unequip").gives(hud, ui, Order::Unequip(id)),
        _ => Button::new("Discard").gives(hud, ui, Order::Discard(id)),
    });
    prose(ui, description(hud, item));

    match slot {
        Slot::Equipped(_, unit) => {
            let health = game.unit(unit).health;
            let modifiers = game.unit(unit).modifiers;
            let without = modifiers.without(ModifierSource::Item(BonusSource::Gear(item)));
            let [now, then] =
                [health, health.under(rules, &without)].map(|health| format!("{}/{}", health.current(), health.max()));
            let after = match rules[item].gives.is_empty() {
                true => format!("Unequipped, {now} would become {then}."),
                false => format!(
                    "Unequipped: {}.",
                    changes_in_words(&stat_changes(rules.kind_of(unit), modifiers, &without))
                ),
            };
            prose(
                ui,
                format!(
                    "{}: {}. {after}",
                    rules.unit_name(unit),
                    status::hp_sum(rules, health.base(), game.unit(unit).modifiers)
                ),
            );
        }
        Slot::Occupied(_) if !rules[item].users().is_empty() => {
            ScrollArea::vertical().drag_to_scroll(false).max_height(190.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let mut party: Vec<_> = game.army().collect();
                let left_out = party.len().saturating_sub(MAX_CANDIDATES);
                if left_out > 0 {
                    party.sort_by_key(|&unit| {
                        (!rules[item].users().contains(&rules.kind_id(unit)), !hud.selection.has(unit))
                    });
                }
                for unit in party.into_iter().take(MAX_CANDIDATES) {
                    candidate(hud, ui, id, item, unit);
                }
                if left_out > 0 {
                    widgets::text(
                        ui,
                        format!("and {left_out} more: select one, or drag the item onto it"),
                        SMALL,
                        theme::DIM,
                    );
                }
            });
        }
        Slot::Occupied(_) => {
            for recipe in rules.recipes.ids_where(|recipe| recipe.needs(Thing::Item(item))) {
                Button::new(format!("Show the Recipe for {}", rules[recipe].name)).look(Look::Primary).sends(
                    hud,
                    ui,
                    Command::Inspect(Focus::Recipe(recipe)),
                );
            }
        }
        Slot::Empty | Slot::Reserved { .. } => {}
    }
}

fn description(hud: &Hud, id: ItemId) -> String {
    let rules = hud.game.rules;
    let item = &hud.game.rules[id];
    match &item.purpose {
        Purpose::Input => format!("A crafting input, which cannot be equipped. {}", hud.game.use_of(id)),
        Purpose::Wear { slot, by } => {
            let damage = if item.gives.is_empty() { ", and no change to damage" } else { "" };
            format!("{} for {}: {}{damage}.", rules[*slot].name, rules.kinds_in_words(by), item.bonus_in_words())
        }
        Purpose::Consume { by, effects } => {
            format!("Used up by {}: {}.", rules.kinds_in_words(by), rules.effects_in_words(effects))
        }
        Purpose::Deploy(aura) => format!(
            "For {}, {} within {} m has {}. Auras do not stack. It is planted within {} m, and used up.",
            aura.lasts,
            rules.kinds_in_words(&aura.affects),
            aura.radius,
            item.bonus_in_words(),
            aura.range
        ),
    }
}

/// What the item would do for one unit, or why it cannot.
fn candidate(hud: &Hud, ui: &mut Ui, slot: SlotId, item: ItemId, id: UnitId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let order = order_to_use(game, slot, item, id);
    let (verb, preview) = status::use_of_item(rules, &game.unit(id), item);
    let command = match order {
        Order::Deploy { slot, by, .. } => Command::Aim(Aim::Deploy { slot, by }),
        _ => Command::Give(order.clone()),
    };
    let blockers = game.blockers(&order);
    let is_eligible = rules[item].users().contains(&rules.kind_id(id));
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        hud.icon(ui, hud.portrait(id), 24.0);
        widgets::cell(
            ui,
            124.0,
            rules.unit_name(id),
            theme::bold(12.5),
            if is_eligible { theme::TEXT } else { theme::DIM },
        );
        let (effect, color) = match blockers.first() {
            _ if !is_eligible => (
                format!("{} Ineligible: only for {}", glyph::PROHIBIT, rules.kinds_in_words(rules[item].users())),
                theme::DIM,
            ),
            Some(blocker) => (format!("{} {} {}", glyph::WARNING, blocker.cause, blocker.remedy), theme::WARNING),
            None => (preview, theme::TEXT),
        };
        widgets::cell(ui, ui.available_width() - BUTTON_WIDTH - 8.0, effect, SMALL, color);
        if is_eligible {
            let button = Button::verb(verb, &rules.unit_name(id)).wide(BUTTON_WIDTH);
            if blockers.is_empty() { button.sends(hud, ui, command) } else { button.gives(hud, ui, order) }
        }
    });
}
