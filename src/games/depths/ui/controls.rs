//! The keys and clicks of Depths. Each press is an order at once, so none waits for an animation.

use bevy::prelude::*;

use super::{walking, world::pointed_at};
use crate::{
    games::depths::{
        rules::{Direction, Stat, Station},
        sim::{Act, Ending, View},
    },
    sim::{Game, Order},
    ui::{
        controls,
        controls::{Action, Bindings, Command, Control, PlayerRole, Sheets},
    },
};

pub(super) const WAIT: Action = Action::Custom(0);
pub(super) const PROCEED: Action = Action::Custom(1);

pub(super) fn action_of(way: Direction) -> Action {
    [Action::PanUp, Action::PanLeft, Action::PanDown, Action::PanRight][way as usize]
}

pub(super) fn keys() -> Vec<Control> {
    use KeyCode::*;
    let own = [
        Control::new(Action::PanUp, "walk_up", "Walk up", &[KeyW, ArrowUp]),
        Control::new(Action::PanLeft, "walk_left", "Walk left", &[KeyA, ArrowLeft]),
        Control::new(Action::PanDown, "walk_down", "Walk down", &[KeyS, ArrowDown]),
        Control::new(Action::PanRight, "walk_right", "Walk right", &[KeyD, ArrowRight]),
        Control::new(WAIT, "wait", "Wait a turn", &[Space]),
        Control::new(PROCEED, "proceed", "Dive, or go on", &[Enter, NumpadEnter]),
    ];
    own.into_iter().chain(Control::numbers("Potion or card")).collect()
}

pub(super) fn help(bindings: Bindings) -> Vec<(String, String)> {
    let ways = |slot| Direction::ALL.map(|way| bindings.labels(action_of(way)).nth(slot).unwrap_or_default()).join(" ");
    let lines = [
        (ways(1), "Walk, attack or collect; hold to go on"),
        (ways(0), "The same"),
        ("Click".into(), "Walk there, until an enemy notices her"),
        (bindings.label(WAIT), "Wait a turn"),
        (bindings.numbers(), "Use a Potion; on a screen, choose a card"),
        (bindings.label(PROCEED), "Dive, or go on"),
        (bindings.label(Action::Close), "Leave the Tier; it asks first"),
    ];
    lines.map(|(keys, does)| (keys, does.into())).into()
}

pub(super) fn give(world: &mut World, order: impl Into<Order>) {
    controls::perform(world, Command::Give(order.into()));
}

pub(super) fn press(world: &mut World, action: Action) -> bool {
    walking::halt(world);
    let view = View::of(Game::of(world));
    let sheets = world.resource::<Sheets>();
    if sheets.question.is_some() && action == PROCEED {
        controls::perform(world, Command::Confirm);
        return true;
    }
    // An open dialog blocks play. The shared controls, which get the key next, ignore the gameplay keys.
    if sheets.question.is_some() || sheets.note.is_some() {
        return false;
    }
    if let Some(way) = Direction::ALL.into_iter().find(|&way| action_of(way) == action) {
        walking::set_off(world, way);
        return true;
    }
    let order = match action {
        Action::Select | Action::Order => {
            if let Some(cell) = pointed_at(world) {
                walking::head_for(world, cell);
            }
            None
        }
        Action::Close if sheets.open.is_some() => return false,
        Action::Close if *world.resource::<PlayerRole>() != PlayerRole::Player => None,
        Action::Close => [Act::Close, Act::Leave].into_iter().find(|&act| view.allows(act)).map(Order::from),
        Action::Group(index) => numbered(view, index),
        WAIT => view.under_way().map(|_| Act::Wait.into()),
        PROCEED => enter_key_act(view).map(Order::from),
        _ => return false,
    };
    if let Some(order) = order {
        give(world, order);
    }
    true
}

/// The order that a number key gives on the current screen. `index` counts from 0.
fn numbered(view: View, index: usize) -> Option<Order> {
    let potion = view.rules.diver.potions.ids().nth(index);
    match view.state.visiting {
        None => potion.filter(|_| view.under_way().is_some()).map(|potion| Act::Drink(potion).into()),
        Some(Station::Crafting) => view.recipe_of(potion?).map(Order::Start),
        Some(Station::Loadout) => Some(Act::Pack(potion?).into()),
        Some(Station::Points) => Some(Act::Spend(*Stat::ALL.get(index)?).into()),
        Some(Station::WayDown) => Some(Act::Dive(view.rules.tiers().nth(index)?).into()),
        Some(Station::Games) => None,
    }
}

/// What Enter does. After a death it opens the loadout, which the player will want to change.
pub(super) fn enter_key_act(view: View) -> Option<Act> {
    match (view.state.dive.as_ref().and_then(|dive| dive.ending), view.state.visiting) {
        (Some(Ending::Fell(..)), _) => Some(Act::Visit(Station::Loadout)),
        (Some(_), _) => Some(Act::Close),
        (_, Some(Station::Points)) => Some(Act::Visit(Station::Crafting)),
        (_, Some(Station::Crafting)) => Some(Act::Visit(Station::Loadout)),
        (_, Some(Station::Loadout | Station::WayDown)) => Some(Act::Dive(view.state.deepest_tier())),
        (_, Some(Station::Games) | None) => None,
    }
}
