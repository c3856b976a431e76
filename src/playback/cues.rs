//! What each fact sounds like, as [`narration`](super::narration) is what it reads like. The scenario's files give
//! each cue its sound.

use bevy::math::Vec2;

use super::Scenario;
use crate::{
    data::{Id, Table, looks::Shot},
    sim::{BonusSource, BuildingId, Cause, Fact, Game, StockCause, UnitId},
};

/// A reason for a sound.
pub struct Cue<'g> {
    pub name: &'static str,
    /// The ids of what it is about, the most particular first. The first that has a sound of its own is used.
    pub subjects: Vec<&'g str>,
    /// Where it happens. With no place, it is heard wherever the camera is.
    pub at: Option<Vec2>,
}

impl<'g> Cue<'g> {
    pub fn new(name: &'static str) -> Self {
        Self { name, subjects: Vec::new(), at: None }
    }

    pub fn about(mut self, subject: &'g str) -> Self {
        self.subjects.push(subject);
        self
    }

    /// Adds a definition as a subject, and then the one whose model it borrows.
    pub fn about_drawn<T>(self, game: Game<'g>, table: &'g Table<T>, id: Id<T>) -> Self {
        self.about(table.key(id)).about(game.resource::<Scenario>().looks.model_name(table, id))
    }

    pub fn at(self, at: Vec2) -> Self {
        Self { at: Some(at), ..self }
    }

    /// Adds the unit's kind as a subject, and places the cue where the unit is.
    pub fn of_unit(self, game: Game<'g>, unit: UnitId) -> Self {
        self.about_drawn(game, &game.rules.kinds, game.rules.kind_id(unit)).at(game.unit(unit).at)
    }

    fn of_building(self, game: Game<'g>, building: BuildingId) -> Self {
        let at = game.building(building).map(|placed| placed.area.center());
        Self { at, ..self.about_drawn(game, &game.rules.buildings, building) }
    }

    fn about_gear_of(self, game: Game<'g>, unit: UnitId) -> Self {
        let worn = game.unit(unit).bonuses().filter(|bonus| matches!(bonus.source, BonusSource::Gear(_)));
        worn.fold(self, |cue, bonus| cue.about_drawn(game, &game.rules.items, bonus.source.item()))
    }
}

/// A game's cues. By default they are those of the shared mechanics.
pub trait Cues {
    fn cues_of<'g>(&self, game: Game<'g>, fact: &Fact, cues: &mut Vec<Cue<'g>>) {
        shared(game, fact, cues);
    }

    /// The cues that go on while game time does. Each sound's `gap` gives it its rhythm.
    fn ongoing_cues<'g>(&self, game: Game<'g>, cues: &mut Vec<Cue<'g>>) {
        let working = game.buildings().filter(|building| building.is_working());
        cues.extend(working.map(|building| Cue::new("work").of_building(game, building.id)));
    }

    /// The ids of the place at `at`, the most particular first, for its ambience.
    fn place(&self, game: Game, at: Vec2) -> Vec<String> {
        let zones = &game.rules.zones;
        let nearest = (!zones.is_empty()).then(|| game.rules.zone_at(at));
        let around = nearest.filter(|&zone| at.distance(zones[zone].at) < zones[zone].radius + ZONE_HEARD_FROM);
        around.map(|zone| zones.key(zone).to_string()).into_iter().collect()
    }

    /// Where the game is heard from, when there is no camera over the ground to say.
    fn listener(&self, game: Game) -> Option<Vec2> {
        game.middle_of(game.army())
    }
}

/// How far beyond a zone's edge its ambience is heard, in metres.
const ZONE_HEARD_FROM: f32 = 12.0;

/// Adds the cues of a fact of the shared mechanics.
pub fn shared<'g>(game: Game<'g>, fact: &Fact, cues: &mut Vec<Cue<'g>>) {
    let rules = game.rules;
    let of_item = |name, item| Cue::new(name).about_drawn(game, &rules.items, item);
    let of_quest = |name, quest| Cue::new(name).about(rules.quests.key(quest));
    let cue = match *fact {
        Fact::Refused(_) => Cue::new("refuse"),
        Fact::SentTo(_) => Cue::new("order"),
        Fact::SentAgainst(_) => Cue::new("order_attack"),

        Fact::Placed { building, .. } => Cue::new("place").of_building(game, building),
        Fact::Destroyed { building, .. } => Cue::new("collapse").about(rules.buildings.key(building)),
        Fact::JobStarted { recipe, .. } => Cue::new("start").of_building(game, rules[recipe].building),
        Fact::JobCancelled { .. } | Fact::Discarded { .. } | Fact::Depleted(_) => Cue::new("cancel"),
        Fact::Stock { good, cause: StockCause::Generated(building), .. } => {
            Cue::new("gather").about(rules.goods.key(good)).of_building(game, building)
        }
        Fact::Stock { good, cause: StockCause::Made(_), .. } => Cue::new("deliver").about(rules.goods.key(good)),
        Fact::Crafted { item, .. } | Fact::Received { item, .. } => of_item("craft", item),
        Fact::Recruited { unit, .. } => Cue::new("recruit").about(rules.kinds.key(rules.kind_id(unit))),

        Fact::Bonus { source: BonusSource::Gear(item), gained: true, .. } => of_item("equip", item),
        Fact::Used { item, .. } => of_item("use", item),
        Fact::Deployed { item, by } => of_item("deploy", item).at(game.unit(by).at),

        Fact::Hit { attacker, target, cause, .. } => return hit(game, attacker, target, cause, cues),
        Fact::Defeated { unit, .. } => match (rules.kind_of(unit).structure.is_some(), rules.is_players(unit)) {
            (true, true) => return,
            (true, false) => Cue::new("collapse").of_unit(game, unit),
            (false, true) => Cue::new("fall").of_unit(game, unit),
            (false, false) => Cue::new("death").of_unit(game, unit),
        },
        Fact::Respawned { unit, .. } if rules.is_players(unit) => Cue::new("respawn").of_unit(game, unit),
        Fact::Cleared(zone) => Cue::new("cleared").about(rules.zones.key(zone)),
        Fact::Wiped => Cue::new("wiped"),

        Fact::ScrollDropped(skill) => Cue::new("scroll").about(rules.skills.key(skill)),
        Fact::Learned(skill) | Fact::SkillEquipped(skill) => Cue::new("learn").about(rules.skills.key(skill)),
        Fact::Cast { skill, at, .. } => Cue::new("skill").about_drawn(game, &rules.skills, skill).at(at),

        Fact::Accepted(quest) => of_quest("quest_begun", quest),
        Fact::Completed(quest) => of_quest("quest_done", quest),
        Fact::Failed(quest) => of_quest("quest_failed", quest),
        Fact::Chosen { quest, .. } => of_quest("reward", quest),
        Fact::Spawned { wave, cause } if wave.attack.is_some() && !rules[rules[wave.kind].side].player => match cause {
            Cause::Trigger(trigger) => Cue::new("raid").about(rules.triggers.key(trigger)),
            _ => Cue::new("raid"),
        },
        Fact::Said { .. } => Cue::new("message"),
        Fact::Ended { ref over, .. } => Cue::new(if over.is_won { "victory" } else { "defeat" }),
        _ => return,
    };
    cues.push(cue);
}

/// A basic attack sounds of its weapon, and of the armor that it strikes.
fn hit<'g>(game: Game<'g>, attacker: UnitId, target: UnitId, cause: Cause, cues: &mut Vec<Cue<'g>>) {
    let rules = game.rules;
    if rules.kind_of(target).building().is_some() {
        cues.push(Cue::new("alarm"));
    }
    if cause != Cause::Unit(attacker) {
        return;
    }
    let at = game.unit(target).at;
    let looks = &game.resource::<Scenario>().looks;
    let cue = match looks.models[looks.model_of(&rules.kinds, rules.kind_id(attacker))].shot {
        _ if !rules.kind_of(attacker).attack.is_some_and(|attack| attack.range > Shot::FROM_RANGE) => "hit",
        Shot::Bolt => "hit_bolt",
        Shot::Arrow => "hit_arrow",
        Shot::Stone => "hit_stone",
    };
    cues.push(Cue::new(cue).about_gear_of(game, attacker).of_unit(game, attacker).at(at));
    cues.push(Cue::new("struck").about_gear_of(game, target).of_unit(game, target));
}
