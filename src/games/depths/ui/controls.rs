//! The keys and clicks of Depths. Each press is an order at once, so none waits for an animation.

use bevy::prelude::*;

use super::{hud::next_in_branch, walking, walking::WalkOrder, world::pointed_at};
use crate::{
    games::depths::{
        rules::{Cell, Depths, Direction, MAX_BRANCHES, Stat, Station},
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
pub(super) const EXPLORE: Action = Action::Custom(2);
const FIRST_ABILITY: usize = 3;

pub(super) fn ability_key(branch: usize) -> Action {
    Action::Custom(FIRST_ABILITY + branch)
}

pub(super) fn action_of(way: Direction) -> Action {
    [Action::PanUp, Action::PanLeft, Action::PanDown, Action::PanRight][way as usize]
}

pub(super) fn keys(rules: &Depths) -> Vec<Control> {
    use KeyCode::*;
    let own = [
        Control::new(Action::PanUp, "walk_up", "Walk up", &[KeyW, ArrowUp]),
        Control::new(Action::PanLeft, "walk_left", "Walk left", &[KeyA, ArrowLeft]),
        Control::new(Action::PanDown, "walk_down", "Walk down", &[KeyS, ArrowDown]),
        Control::new(Action::PanRight, "walk_right", "Walk right", &[KeyD, ArrowRight]),
        Control::new(WAIT, "wait", "Wait a turn", &[Space]),
        Control::new(EXPLORE, "explore", "Explore", &[KeyX]),
        Control::new(PROCEED, "proceed", "Dive, or go on", &[Enter, NumpadEnter]),
    ];
    let keys: [_; MAX_BRANCHES] = [KeyQ, KeyE, KeyR, KeyF, KeyC];
    let abilities = rules.diver.branches().zip(keys).enumerate().map(|(branch, (root, key))| {
        Control::new(ability_key(branch), &format!("ability_{}", branch + 1), &rules[root].name, &[key])
    });
    own.into_iter().chain(abilities).chain(Control::numbers("Potion or card")).collect()
}

pub(super) fn help(bindings: Bindings, rules: &Depths) -> Vec<(String, String)> {
    let ways = |slot| Direction::ALL.map(|way| bindings.labels(action_of(way)).nth(slot).unwrap_or_default()).join(" ");
    let abilities: Vec<_> =
        (0..rules.diver.branches().count()).map(|branch| bindings.label(ability_key(branch))).collect();
    let lines = [
        (ways(1), "Walk, attack or collect; hold to go on"),
        (ways(0), "The same"),
        ("Click".into(), "Walk there, also on the map"),
        (bindings.label(EXPLORE), "Explore, until something is seen"),
        (abilities.join(" "), "Use an ability; point at an enemy to aim"),
        (bindings.label(WAIT), "Wait a turn"),
        (bindings.numbers(), "Use a Potion; on a screen, choose a card"),
        (bindings.label(PROCEED), "Dive, or go on"),
        (bindings.label(Action::Close), "Leave the Tier; it asks first"),
    ];
    lines.into_iter().filter(|(keys, _)| !keys.is_empty()).map(|(keys, does)| (keys, does.into())).collect()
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
                walking::obey(world, WalkOrder::To(cell));
            }
            None
        }
        Action::Close if sheets.open.is_some() => return false,
        Action::Close if *world.resource::<PlayerRole>() != PlayerRole::Player => None,
        Action::Close => [Act::Close, Act::Leave].into_iter().find(|&act| view.allows(act)).map(Order::from),
        Action::Group(index) => numbered(view, index),
        WAIT => view.under_way().map(|_| Act::Wait.into()),
        PROCEED => enter_key_act(view).map(Order::from),
        EXPLORE => {
            walking::obey(world, WalkOrder::Explore);
            None
        }
        Action::Custom(index) => {
            let root = view.rules.diver.branches().nth(index - FIRST_ABILITY).filter(|_| view.under_way().is_some());
            root.map(|root| Act::Use(root, aimed(view, pointed_at(world))).into())
        }
        _ => return false,
    };
    if let Some(order) = order {
        give(world, order);
    }
    true
}

/// The tile that a shot is aimed at: the one under the pointer, if an enemy is in sight there.
pub(super) fn aimed(view: View, pointed: Option<Cell>) -> Option<Cell> {
    pointed.filter(|&cell| view.enemies_in_sight().any(|enemy| enemy.covers(view.rules, cell)))
}

/// The order that a number key gives on the current screen. `index` counts from 0.
fn numbered(view: View, index: usize) -> Option<Order> {
    let potion = view.rules.diver.potions.ids().nth(index);
    match view.state.visiting {
        None => potion.filter(|_| view.under_way().is_some()).map(|potion| Act::Drink(potion).into()),
        Some(Station::Crafting) => Some(Act::Craft(potion?).into()),
        Some(Station::Abilities) => {
            Some(Act::Learn(next_in_branch(view, view.rules.diver.branches().nth(index)?)?).into())
        }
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
        (_, Some(Station::Points)) if view.abilities_to_learn() > 0 => Some(Act::Visit(Station::Abilities)),
        (_, Some(Station::Points | Station::Abilities)) => Some(Act::Visit(Station::Crafting)),
        (_, Some(Station::Crafting)) => Some(Act::Visit(Station::Loadout)),
        (_, Some(Station::Loadout | Station::WayDown)) => Some(Act::Dive(view.state.deepest_tier())),
        (_, Some(Station::Games) | None) => None,
    }
}
