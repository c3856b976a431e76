//! From a plan's errands to orders for units.

use bevy::math::Vec2;

use super::{Aim, Crew, Errand, Muster, Tactic, fighting::Field, works::Agenda};
use crate::{
    data::{Ticks, within},
    games::strategy::goals::{quarry, winning_questions},
    sim::{Condition, Game, Intent, Order, Raid, UnitId, UnitView, ZoneId},
};

/// A unit has arrived within this many metres of a point, since a crew cannot all stand on it.
const ARRIVED: f32 = 6.0;
/// A zone is defended against the raiders within this many metres of its edge.
const OUTSKIRTS: f32 = 14.0;
/// A crew that waits keeps this many metres beyond the range at which a fight would start by itself.
const SAFETY: f32 = 1.5;
/// A mustered crew has to muster again when none of it is within this many metres of where it waited.
const ROUTED: f32 = 20.0;

pub(super) struct Army {
    errands: Vec<Running>,
    /// The enemy that those with no errand left gang up on.
    last_target: Option<UnitId>,
}

struct Running {
    errand: Errand,
    is_done: bool,
    is_mustered: bool,
    /// Whom the crew waits for. Those that join later are not waited for, or a stream of recruits would keep it waiting.
    called: Vec<UnitId>,
    /// The errand is to raze, and structures have been seen to stand.
    has_structures: bool,
    /// The errand is to clear a zone, in which more than prey has been seen.
    has_enemies: bool,
    last_target: Option<UnitId>,
}

/// What the player knows beyond the [`Field`].
pub(super) struct Briefing<'a> {
    pub(super) agenda: &'a Agenda,
    pub(super) may_attack: bool,
    /// The longest that an order takes to follow a look.
    pub(super) delay: Ticks,
}

/// What a crew does when no enemy is upon it.
enum Mission<'w> {
    Attack(Vec<UnitView<'w>>),
    /// Walk towards the point, and stop that many metres from the nearest of these enemies.
    Close(Vec2, f32, Vec<UnitView<'w>>),
    Go(Vec2),
    Stay,
}

#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Attack(UnitId),
    Go(Vec2),
    Stay,
}

impl Army {
    pub(super) fn new(errands: &[Errand]) -> Self {
        let begin = |&errand| Running {
            errand,
            is_done: false,
            is_mustered: false,
            called: Vec::new(),
            has_structures: false,
            has_enemies: false,
            last_target: None,
        };
        Self { errands: errands.iter().map(begin).collect(), last_target: None }
    }

    pub(super) fn has_cleared_a_zone(&self) -> bool {
        self.errands.iter().any(|running| running.is_done && running.has_enemies)
    }

    /// Whether an errand waits for a later time.
    pub(super) fn is_biding(&self, now: Ticks) -> bool {
        self.errands.iter().any(|running| !running.is_done && running.errand.not_before > now)
    }

    pub(super) fn orders(&mut self, field: &Field, briefing: &Briefing) -> Vec<Order> {
        let game = field.game;
        let party = game.party().enumerate();
        let mut left: Vec<_> = party.map(|(place, id)| (Crew::of_unit(game.rules, id, place), game.unit(id))).collect();
        let mut duties = Vec::new();
        for running in self.errands.iter_mut().filter(|running| !running.is_done) {
            let members = running.errand.crew;
            let crew = left.iter().filter(|(role, _)| members.includes(*role)).map(|&(_, unit)| unit);
            let (crew, fallen): (Vec<_>, Vec<_>) = crew.partition(UnitView::is_alive);
            let is_short = fallen.iter().any(|unit| game.returns_in(unit.id).is_some());
            let Some(mission) = running.mission(field, briefing, &crew, is_short) else {
                running.is_done = true;
                continue;
            };
            left.retain(|(role, _)| !members.includes(*role));
            assign(field, &crew, &mission, running.errand.tactic, &mut running.last_target, &mut duties);
        }
        let rest: Vec<_> = left.into_iter().map(|(_, unit)| unit).filter(UnitView::is_alive).collect();
        if !rest.is_empty() {
            assign(field, &rest, &for_the_goal(field, briefing), Tactic::Focus, &mut self.last_target, &mut duties);
        }
        let order = |(duty, units)| match duty {
            Duty::Attack(target) => Order::Attack { units, target },
            Duty::Go(to) => Order::Move { units, to },
            Duty::Stay => Order::Stop(units),
        };
        duties.into_iter().map(order).collect()
    }
}

impl Running {
    /// `None` once the errand is done. `is_short` if one of the crew is yet to respawn.
    fn mission<'w>(
        &mut self,
        field: &Field<'w>,
        briefing: &Briefing,
        crew: &[UnitView],
        is_short: bool,
    ) -> Option<Mission<'w>> {
        let (game, rules) = (field.game, field.game.rules);
        let Errand { aim, after_works, not_before, waits_at, muster, tactic, defends, .. } = self.errand;
        let is_due = briefing.agenda.works_done >= after_works && game.now() >= not_before;
        let (zone, targets) = match aim {
            Aim::Visit(zone) if is_due && crew.iter().any(|unit| within(unit.at, rules[zone].at, ARRIVED)) => {
                return None;
            }
            Aim::Visit(zone) => (zone, Vec::new()),
            Aim::Hunt(kind) if !briefing.agenda.prey.contains(&kind) => return None,
            Aim::Hunt(kind) => {
                let prey: Vec<_> = field.others.iter().copied().filter(|unit| rules.kind_id(unit.id) == kind).collect();
                let Some(first) = prey.first() else { return Some(Mission::Stay) };
                (game.home(first.id).zone, prey)
            }
            Aim::Clear(zone) => (zone, self.defenders(field, zone, tactic)?),
        };
        let is_due = is_due && (briefing.may_attack || !matches!(aim, Aim::Clear(_)));
        let post = waits_at.filter(|_| !is_due);
        if let Some(raiders) = raiders_near(field, |goal| post.or(defends.then_some(goal))) {
            return Some(Mission::Attack(raiders));
        }
        if let Some(post) = post.or(targets.is_empty().then_some(zone)) {
            return Some(Mission::Go(rules[post].at));
        }
        if is_due && muster == Muster::None {
            return Some(Mission::Attack(targets));
        }
        let distance = waiting_distance(game, crew, &targets, briefing.delay);
        let is_near = |unit: &UnitView, margin| gap(unit, &targets) <= distance + margin;
        // Those in front may leave the others no room to come nearer.
        let is_ready = |unit: &UnitView| is_near(unit, if unit.intent == Intent::Idle { ROUTED } else { ARRIVED });
        if self.is_mustered || !is_due || is_short || self.called.is_empty() {
            self.called = crew.iter().map(|unit| unit.id).collect();
        }
        let mut called = crew.iter().filter(|unit| self.called.contains(&unit.id));
        let is_whole = called.all(is_ready) && !(is_short && muster == Muster::Everyone);
        self.is_mustered = is_due && (self.is_mustered || is_whole) && crew.iter().any(|unit| is_near(unit, ROUTED));
        Some(if self.is_mustered {
            Mission::Attack(targets)
        } else {
            Mission::Close(rules[zone].at, distance, targets)
        })
    }

    /// `None` if there is nothing left to do in the zone.
    fn defenders<'w>(&mut self, field: &Field<'w>, zone: ZoneId, tactic: Tactic) -> Option<Vec<UnitView<'w>>> {
        let game = field.game;
        let belongs = |unit: &UnitView| game.home(unit.id).zone == zone && game.component::<Raid>(unit.id).is_none();
        let defenders: Vec<_> = field.others.iter().copied().filter(belongs).collect();
        let any_stands = defenders.iter().any(|unit| game.rules.kind_of(unit.id).structure.is_some());
        self.has_enemies |= any_stands || defenders.iter().any(|unit| game.rules.kind_of(unit.id).attack.is_some());
        self.has_structures |= any_stands && tactic == Tactic::Raze;
        (!defenders.is_empty() && (any_stands || !self.has_structures)).then_some(defenders)
    }
}

/// What units with no errand left do.
fn for_the_goal<'w>(field: &Field<'w>, briefing: &Briefing) -> Mission<'w> {
    let game = field.game;
    let among = |wanted: &dyn Fn(UnitId) -> bool| {
        Some(field.others.iter().copied().filter(|unit| wanted(unit.id)).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    };
    let enemies = || quarry(game).filter(|_| briefing.may_attack).and_then(|quarry| among(&|it| quarry.contains(&it)));
    let unvisited = || {
        winning_questions(game).find_map(|question| match *question {
            Condition::Entered(zone) if !question.holds(game) => Some(Mission::Go(game.rules[zone].at)),
            _ => None,
        })
    };
    let targets = among(&|unit| briefing.agenda.prey.contains(&game.rules.kind_id(unit)));
    let targets = targets.or_else(enemies).or_else(|| raiders_near(field, Some));
    targets.map(Mission::Attack).or_else(unvisited).unwrap_or(Mission::Stay)
}

/// The raiders that are near the zone that `guarded` gives for their goal, if there are any.
fn raiders_near<'w>(field: &Field<'w>, guarded: impl Fn(ZoneId) -> Option<ZoneId>) -> Option<Vec<UnitView<'w>>> {
    let game = field.game;
    let near = field.others.iter().copied().filter(|unit| {
        let raid = unit.id.spawn().is_none().then(|| game.component::<Raid>(unit.id)).flatten();
        let zone = raid.and_then(|raid| guarded(raid.0)).map(|zone| &game.rules[zone]);
        zone.is_some_and(|zone| within(unit.at, zone.at, zone.radius + OUTSKIRTS))
    });
    Some(near.collect::<Vec<_>>()).filter(|raiders| !raiders.is_empty())
}

fn gap(unit: &UnitView, targets: &[UnitView]) -> f32 {
    targets.iter().map(|target| target.at.distance(unit.at)).fold(f32::INFINITY, f32::min)
}

/// How near a crew can be told to stop without starting a fight.
fn waiting_distance(game: Game, crew: &[UnitView], targets: &[UnitView], delay: Ticks) -> f32 {
    let rules = game.rules;
    let sight = targets.iter().map(|target| rules.kind_of(target.id)).map(|kind| {
        kind.guard.map_or(kind.reach(), |guard| guard.aggro).max(rules.combat.auto_engage_range)
            + kind.structure.map_or(0.0, |structure| structure.size)
    });
    let step = crew.iter().map(|unit| rules.kind_of(unit.id).step()).fold(0.0, f32::max);
    sight.fold(0.0, f32::max) + SAFETY + step * delay.0 as f32
}

/// Adds to `duties` each unit of the crew that is not doing what it should.
fn assign(
    field: &Field,
    crew: &[UnitView],
    mission: &Mission,
    tactic: Tactic,
    last_target: &mut Option<UnitId>,
    duties: &mut Vec<(Duty, Vec<UnitId>)>,
) {
    let common = field.common_target(crew, tactic, *last_target);
    *last_target = common.map(|enemy| enemy.id);
    let is_razing = tactic == Tactic::Raze
        && matches!(mission, Mission::Attack(targets) if targets.iter().any(|it| field.game.rules.kind_of(it.id).structure.is_some()));
    for unit in crew {
        let duty =
            field.answer(unit, common).filter(|_| !is_razing).map(Duty::Attack).unwrap_or_else(|| match *mission {
                Mission::Attack(ref targets) => field.approach(unit, targets, tactic).map_or(Duty::Stay, Duty::Attack),
                Mission::Close(_, distance, ref targets) if gap(unit, targets) <= distance => Duty::Stay,
                Mission::Close(to, ..) | Mission::Go(to) => Duty::Go(to),
                Mission::Stay => Duty::Stay,
            });
        let is_doing_it = match duty {
            Duty::Attack(target) => unit.intent.target() == Some(target),
            Duty::Go(to) => {
                unit.intent.target().is_none() && within(unit.intent.destination().unwrap_or(unit.at), to, ARRIVED)
            }
            Duty::Stay => unit.intent == Intent::Idle,
        };
        match duties.iter_mut().find(|(other, _)| *other == duty) {
            _ if is_doing_it => {}
            Some((_, units)) => units.push(unit.id),
            None => duties.push((duty, vec![unit.id])),
        }
    }
}
