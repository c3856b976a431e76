//! Using an item without its panel: by dragging it onto a unit or the ground, or by the Flag's key.

use bevy::prelude::*;

use super::{Aim, Selection};
use crate::{
    sim::{Blocker, Game, ItemId, Order, Purpose, SlotId, Subject, Thing, UnitId, nearest},
    ui::{
        camera::GameCamera,
        controls::{HudTarget, Pointer, spot_to_select},
    },
};

/// The order that uses the item in `slot` on `unit`. What is planted goes at its feet.
pub fn order_to_use(game: Game, slot: SlotId, item: ItemId, unit: UnitId) -> Order {
    match game.rules[item].purpose {
        Purpose::Deploy(_) => Order::Deploy { slot, by: unit, at: game.unit(unit).at },
        Purpose::Consume { .. } => Order::Use { slot, unit },
        Purpose::Wear { .. } | Purpose::Input => Order::Equip { slot, unit },
    }
}

/// The unit that would get the dragged item if it were let go now, and the order that this would give.
pub fn drop_of_carried(world: &World) -> Option<(UnitId, Order)> {
    let game = Game::of(world);
    let slot = world.resource::<Pointer>().carried()?;
    let item = game.slot(slot).item()?;
    let on = |unit| (unit, order_to_use(game, slot, item, unit));
    let spot = spot_to_select(world);
    match (HudTarget::under_pointer(world), spot.and_then(|spot| spot.subject)) {
        (Some(HudTarget::Portrait(unit)), _) => Some(on(unit)),
        (Some(HudTarget::Kind(kind)), _) => {
            // Gear goes to a unit that has none in that slot, and all else to the one that is hurt most.
            let has_gear = |unit| game.rules[item].gear_slot().is_some_and(|place| game.worn(unit, place).is_some());
            game.living(kind).min_by_key(|&unit| (has_gear(unit), game.unit(unit).health.current())).map(on)
        }
        (_, Some(Subject::Unit(unit))) if game.rules.is_commanded(unit) => Some(on(unit)),
        _ => {
            let at = spot.filter(|_| game.rules[item].aura().is_some())?.ground;
            let by = bearer(game, item, game.party(), at)?;
            Some((by, Order::Deploy { slot, by, at }))
        }
    }
}

/// The first item that can be planted, aimed from the unit nearest to the pointer that can plant it. A selected one
/// comes first.
pub fn flag_to_aim(world: &World) -> Result<Aim, Blocker> {
    let game = Game::of(world);
    let rules = game.rules;
    let mut spares = game.slots().filter_map(|(id, slot)| Some((id, slot.spare()?.item)));
    let Some((slot, item)) = spares.find(|&(_, item)| rules[item].aura().is_some()) else {
        let Some(item) = rules.items.ids_where(|item| item.aura().is_some()).next() else {
            return Err(Blocker::new("This scenario has nothing to plant.", "Use your items from the Inventory."));
        };
        let remedy = rules.recipe_for(Thing::Item(item)).map(|recipe| game.next_step(recipe));
        return Err(Blocker::new(
            format!("The Inventory has no {}.", rules[item].name),
            remedy.unwrap_or("Find one first.".into()),
        ));
    };
    let near = spot_to_select(world).map_or(world.resource::<GameCamera>().pose().focus, |spot| spot.ground);
    let selected = world.resource::<Selection>().units().iter().copied();
    let by = bearer(game, item, selected, near).or_else(|| bearer(game, item, game.party(), near));
    by.map(|by| Aim::Deploy { slot, by }).ok_or_else(|| {
        let who = rules.kinds_in_words(rules[item].users());
        Blocker::new(
            format!("Only {who} can plant the {}, and none is alive.", rules[item].name),
            "Try again when one is.",
        )
    })
}

fn bearer(game: Game, item: ItemId, among: impl Iterator<Item = UnitId>, near: Vec2) -> Option<UnitId> {
    let able = among
        .filter(|&unit| game.life(unit).is_alive() && game.rules[item].users().contains(&game.rules.kind_id(unit)));
    nearest(able.map(|unit| game.unit(unit)), near).map(|unit| unit.id)
}
