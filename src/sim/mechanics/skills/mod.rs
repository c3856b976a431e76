//! Scrolls and Skills: dropped, learned, equipped and cast (GFR-048 to GFR-052).

pub(in crate::sim) mod definitions;

use std::ops::{Index, IndexMut};

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use crate::{
    data::{Ticks, within},
    sim::{
        AreaShape, Blocker, Cause, Effect, Fact, Game, Journal, Modifiers, Rules, SimCommands, SkillId, Stat, UnitId,
        journal, remedies,
        units::{Body, rules_of, unit_mut},
    },
};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Skills(Vec<SkillProgress>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct SkillProgress {
    pub(in crate::sim) state: SkillState,
    pub(in crate::sim) ready_at: Ticks,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum SkillState {
    /// The unit that carries the Skill's Scroll has not dropped it yet.
    Unknown,
    Dropped {
        at: Vec2,
    },
    Learned,
    Equipped,
}

impl SkillState {
    /// The state's name in the state dump.
    pub fn word(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Dropped { .. } => "dropped",
            Self::Learned => "learned",
            Self::Equipped => "equipped",
        }
    }
}

impl Skills {
    pub(in crate::sim) fn initial(rules: &Rules) -> Self {
        Self(vec![SkillProgress { state: SkillState::Unknown, ready_at: Ticks::ZERO }; rules.skills.len()])
    }
}

impl Index<SkillId> for Skills {
    type Output = SkillProgress;

    fn index(&self, skill: SkillId) -> &SkillProgress {
        &self.0[skill.index()]
    }
}

impl IndexMut<SkillId> for Skills {
    fn index_mut(&mut self, skill: SkillId) -> &mut SkillProgress {
        &mut self.0[skill.index()]
    }
}

impl<'w> Game<'w> {
    /// The units that `skill` would strike if it were cast `at` that point now.
    pub fn struck_by(self, id: SkillId, at: Vec2) -> Vec<UnitId> {
        let rules = self.rules;
        let skill = &self.rules[id];
        let hero = self.unit(skill.hero);
        let origin = if skill.range.is_some() { at } else { hero.at };
        let area = self.skill_area(id).placed(origin, (at - hero.at).try_normalize().unwrap_or(hero.facing));
        let caught = self.colliders().units_within(origin, area.reach()).into_iter();
        let exposed = caught.filter(|&(_, there)| area.includes(there) && !rules.walls.is_between(origin, there));
        let units = exposed.map(|(unit, _)| unit).filter(|&unit| unit != skill.hero || skill.is_harmless());
        units.filter(|&unit| skill.hits.contains(&rules.kind_of(unit).side)).collect()
    }

    /// The Skill's damage under its Hero's present modifiers, as are its area and cooldown below.
    pub fn skill_damage(self, skill: SkillId) -> u32 {
        self.rules.skill_damage_with(skill, self.heros_modifiers(skill))
    }

    pub fn skill_area(self, skill: SkillId) -> AreaShape {
        self.rules[skill].area.scaled(self.heros_modifiers(skill).raised_length(1.0_f32, Stat::Area))
    }

    pub fn skill_cooldown(self, skill: SkillId) -> Ticks {
        self.heros_modifiers(skill).shortened_time(self.rules[skill].cooldown, Stat::Cooldown).max(Ticks(1))
    }

    fn heros_modifiers(self, skill: SkillId) -> &'w Modifiers {
        self.unit(self.rules[skill].hero).modifiers
    }

    /// The reasons why `skill` cannot be cast, whatever point it is aimed at.
    pub fn skill_blockers(self, skill: SkillId) -> Vec<Blocker> {
        let cooldown = self.cooldown(skill);
        let cooling = (cooldown > Ticks::ZERO).then(|| {
            Blocker::new(
                format!("{} is on cooldown.", self.rules[skill].name),
                format!("Wait {}.", cooldown.countdown()),
            )
        });
        let unready = (self.skill(skill) != SkillState::Equipped).then(|| blocker_for_state(self, skill));
        let hero = self.rules[skill].hero;
        let stunned = self.status_totals(hero).is_stunned.then(|| {
            Blocker::new(format!("{} cannot act.", self.rules.unit_name(hero)), "Wait for the status to end.")
        });
        unready.into_iter().chain(remedies::blocker_unless_alive(self, hero)).chain(stunned).chain(cooling).collect()
    }
}

/// A blocker that states the Skill's [`SkillState`], with the player's next step as the remedy.
fn blocker_for_state(game: Game, id: SkillId) -> Blocker {
    let rules = game.rules;
    let skill = &game.rules[id];
    let name = &skill.name;
    let hero = &rules.unit_name(skill.hero);
    match game.skill(id) {
        SkillState::Unknown => Blocker::new(
            format!("The {name} Scroll has not dropped."),
            format!(
                "Defeat {} ({}), who carries it.",
                rules.unit_name(skill.carrier),
                rules[game.home(skill.carrier).zone].name
            ),
        ),
        SkillState::Dropped { .. } => Blocker::new(format!("{name} is not learned yet."), "Learn it from its Scroll."),
        SkillState::Learned => Blocker::new(
            format!("{name} is learned, but not equipped."),
            format!("Equip it in the skill slot of {hero}."),
        ),
        SkillState::Equipped => {
            Blocker::new(format!("{name} is already learned and equipped."), format!("Select {hero} and cast it."))
        }
    }
}

impl Skills {
    pub(in crate::sim) fn drop_scrolls(&mut self, rules: &Rules, carrier: UnitId, at: Vec2, journal: &mut Journal) {
        for skill in rules.skills.ids_where(|skill| skill.carrier == carrier) {
            // A carrier that respawns does not drop the Scroll again.
            if self[skill].state == SkillState::Unknown {
                self[skill].state = SkillState::Dropped { at };
                journal.record(Fact::ScrollDropped(skill));
            }
        }
    }
}

pub(in crate::sim) fn check_learn(game: Game, skill: SkillId) -> Vec<Blocker> {
    if matches!(game.skill(skill), SkillState::Dropped { .. }) {
        Vec::new()
    } else {
        vec![blocker_for_state(game, skill)]
    }
}

pub(in crate::sim) fn learn(world: &mut World, skill: SkillId) {
    world.resource_mut::<Skills>()[skill].state = SkillState::Learned;
    journal::record(world, Fact::Learned(skill));
}

pub(in crate::sim) fn check_equip(game: Game, skill: SkillId) -> Vec<Blocker> {
    if game.skill(skill) == SkillState::Learned { Vec::new() } else { vec![blocker_for_state(game, skill)] }
}

/// A Hero has one skill slot, so this unequips any Skill that was in it.
pub(in crate::sim) fn equip(world: &mut World, skill: SkillId) {
    let rules = rules_of(world);
    let mut skills = world.resource_mut::<Skills>();
    for other in rules.skills.ids_where(|other| other.hero == rules[skill].hero) {
        if skills[other].state == SkillState::Equipped {
            skills[other].state = SkillState::Learned;
        }
    }
    skills[skill].state = SkillState::Equipped;
    journal::record(world, Fact::SkillEquipped(skill));
}

pub(in crate::sim) fn check_cast(game: Game, id: SkillId, at: Vec2) -> Vec<Blocker> {
    let rules = game.rules;
    let skill = &game.rules[id];
    let hero = game.unit(skill.hero);
    let hero_name = &rules.unit_name(skill.hero);
    let mut blockers = game.skill_blockers(id);
    if !hero.is_alive() {
        return blockers;
    }
    match skill.range {
        Some(range) if !within(hero.at, at, range) => blockers.push(Blocker::new(
            format!(
                "That point is {} away, and {} reaches {range} m.",
                remedies::metres_between(hero.at, at),
                skill.name
            ),
            format!("Aim nearer, or move {hero_name} closer."),
        )),
        Some(_) if rules.walls.is_between(hero.at, at) => {
            blockers.push(Blocker::new("A wall is in the way.", format!("Aim where {hero_name} can see.")))
        }
        None if game.struck_by(id, at).is_empty() => {
            let radius = game.skill_area(id).reach();
            let kinds: Vec<_> = rules.kinds.ids_where(|kind| skill.hits.contains(&kind.side)).collect();
            let any_left = game.units().any(|unit| unit.is_alive() && kinds.contains(&rules.kind_id(unit.id)));
            let remedy = if any_left {
                format!("Bring {hero_name} within {radius} m of {}, and aim at it.", rules.kinds_in_words(&kinds))
            } else {
                "None is left to strike; give another order.".into()
            };
            blockers.push(Blocker::new(format!("No target is in the arc of {}.", skill.name), remedy));
        }
        Some(_) | None => {}
    }
    blockers
}

/// Casting is instant: it neither interrupts the Hero's order nor resets the attack cooldown.
pub(in crate::sim) fn cast(world: &mut World, skill: SkillId, at: Vec2) {
    let game = Game::of(world);
    let attacker = game.rules[skill].hero;
    let rules = game.rules.clone();
    let damage = game.skill_damage(skill);
    let cooldown = game.skill_cooldown(skill);
    let ready_at = game.now() + cooldown;
    let struck = game.struck_by(skill, at);

    let mut body = unit_mut::<Body>(world, attacker);
    body.facing = body.facing_towards(at);
    let fact = Fact::Cast { skill, from: body.at, facing: body.facing, at, cooldown };
    journal::record(world, fact);
    world.resource_mut::<Skills>()[skill].ready_at = ready_at;
    let hit = (!rules[skill].is_harmless()).then_some(Effect::Damage(damage));
    for mut effect in hit.into_iter().chain(rules[skill].effects.iter().cloned()) {
        if let (Effect::Status(dose), 1..) = (&mut effect, damage) {
            dose.hit_damage = damage;
        }
        for &target in if effect.acts_on_a_unit() { &struck[..] } else { std::slice::from_ref(&attacker) } {
            world.commands().apply(effect.clone(), target, Cause::Skill(skill));
        }
    }
}
