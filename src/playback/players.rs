//! The built-in players. They see what the HUD shows and give the same orders as the mouse, and
//! they work from the rules alone, so they also play tuned and edited scenarios.

use bevy::math::Vec2;

use super::Session;
use crate::{
    rules::{Deed, ItemId, Purpose, Thing, Ticks, UnitId, UnitKindId, within},
    sim::{Forecast, Game, Order, QuestState, Task, UnitView},
};

/// How long a player tries before it admits that it cannot finish.
const TIME_LIMIT_SECONDS: f64 = 3600.0;
/// It looks at the game five times a second.
const REACTION: Ticks = Ticks(6);
/// How near a foe is, in metres, when a fight counts as begun.
const CONTACT: f32 = 4.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Style {
    /// Marches on the camps at once, and crafts only what a Quest asks for.
    Aggressive,
    /// Crafts and equips one of every item first, and then fights.
    #[default]
    Production,
}

/// Plays until every Quest is complete, and says whether that happened.
pub(crate) fn autoplay(session: &mut Session, style: Style) -> bool {
    let is_done = |game: Game| game.rules.quests.ids().all(|quest| game.quest(quest) == QuestState::Complete);
    while !is_done(session.game()) && session.game().now() < Ticks::from_seconds(TIME_LIMIT_SECONDS) {
        if session.game().now().0.is_multiple_of(REACTION.0) {
            while let Some(order) = style.next_order(session.game()) {
                session.give(&order).expect("a player gives only orders that it has checked");
            }
        }
        if !is_done(session.game()) {
            session.tick();
        }
    }
    is_done(session.game())
}

impl Style {
    /// The most pressing order that is allowed and would change something.
    pub(crate) fn next_order(self, game: Game) -> Option<Order> {
        let rules = game.rules;
        let plan = self.plan(game);
        let accept = rules.quests.ids().map(Order::Accept);
        let place =
            rules.buildings.ids().filter_map(|building| Some(Order::Place { building, pad: game.free_pads().next()? }));
        let learn = rules.skills.ids().map(Order::Learn);
        // Each Hero takes up its first Skill only, or two would take turns in the slot for ever.
        let first_skills =
            rules.party().filter_map(|hero| rules.skills.ids_where(move |skill| skill.hero == hero).next());
        let start = plan
            .tasks()
            .iter()
            .filter_map(|&task| if let Task::Start(recipe) = task { Some(Order::Start(recipe)) } else { None });
        let chores = accept.chain(place).chain(learn).chain(first_skills.map(Order::EquipSkill)).chain(start);
        chores
            .chain(item_orders(game))
            .chain(casts(game))
            .chain(self.attack(game, &plan))
            .find(|order| game.allows(order))
    }

    fn plan(self, game: Game) -> Forecast {
        let mut plan = Forecast::new(game);
        let mut keep_if = |works: &dyn Fn(&mut Forecast) -> bool| {
            let mut longer = plan.clone();
            if works(&mut longer) {
                plan = longer;
            }
        };
        for quest in game.rules.quests.ids() {
            keep_if(&|plan| plan.pursue(quest));
        }
        let is_quests = |item| game.rules.quests.iter().any(|(_, quest)| quest.goal == Deed::Craft(item));
        let has_room = game.slots().any(|(_, slot)| slot.item().is_none());
        let wanted = |&item: &ItemId| {
            self == Self::Production && has_room && game.deeds(Deed::Craft(item)) == 0 && !is_quests(item)
        };
        for item in game.rules.items.ids_where(|item| !item.users().is_empty()).filter(wanted) {
            keep_if(&|plan| plan.obtain(Thing::Item(item), 1).is_some());
        }
        plan
    }

    /// Sends the whole party at one target.
    fn attack(self, game: Game, plan: &Forecast) -> Option<Order> {
        let rules = game.rules;
        let party: Vec<_> = rules.party().map(|unit| game.unit(unit)).filter(UnitView::is_alive).collect();
        let middle = game.middle_of(rules.party())?;

        let prey = plan.tasks().iter().find_map(|&task| if let Task::Hunt(kind) = task { Some(kind) } else { None });
        let quarry = rules.quests.iter().find_map(|(_, quest)| match quest.goal {
            Deed::Defeat(kind) if game.deeds(quest.goal) < quest.count => Some(kind),
            _ => None,
        });
        let is_prepared = plan.tasks().is_empty() && game.buildings().all(|building| building.job.is_none());
        let kind: UnitKindId = match self {
            Self::Aggressive => quarry.or(prey)?,
            Self::Production => prey.or(quarry.filter(|_| is_prepared))?,
        };

        let candidates = || game.units().filter(|unit| unit.is_alive() && rules[unit.id].kind == kind);
        let current = candidates().find(|target| party.iter().any(|unit| unit.intent.target() == Some(target.id)));
        let target = current.or_else(|| nearest(candidates(), middle))?.id;
        let unoccupied =
            party.iter().filter(|unit| unit.intent.target() != Some(target) && rules.may_attack(unit.id, target));
        Some(Order::Attack { units: unoccupied.map(|unit| unit.id).collect(), target })
    }
}

/// Hands out gear, and plants a Flag once its bearer is in a fight.
fn item_orders(game: Game) -> impl Iterator<Item = Order> {
    let spares = game.slots().filter_map(|(slot, held)| Some((slot, held.spare()?.item)));
    spares.flat_map(move |(slot, item)| {
        game.rules.party().filter_map(move |unit| match game.rules[item].purpose {
            Purpose::Input => None,
            Purpose::Wear { .. } => Some(Order::Equip { slot, unit }),
            Purpose::Deploy(_) => {
                let at = game.unit(unit).at;
                nearest_foe(game, unit).filter(|foe| within(foe.at, at, CONTACT)).map(|_| Order::Deploy {
                    slot,
                    by: unit,
                    at,
                })
            }
        })
    })
}

fn casts(game: Game) -> impl Iterator<Item = Order> {
    game.rules
        .skills
        .iter()
        .filter_map(move |(skill, definition)| Some(Order::Cast { skill, at: nearest_foe(game, definition.hero)?.at }))
}

fn nearest_foe(game: Game<'_>, unit: UnitId) -> Option<UnitView<'_>> {
    nearest(game.units().filter(|other| other.is_alive() && game.rules.may_attack(other.id, unit)), game.unit(unit).at)
}

fn nearest<'w>(units: impl Iterator<Item = UnitView<'w>>, to: Vec2) -> Option<UnitView<'w>> {
    units.min_by(|a, b| a.at.distance_squared(to).total_cmp(&b.at.distance_squared(to)))
}
