//! Effects as files write them, and their validation.

use super::{Effect, UnitFilter, waves::Wave};
use crate::{
    data::{Checker, Distance, MAX_DEFINITIONS, Ref},
    sim::{
        ChoiceId, Definitions, Files, GameOver, Gives, GoodId, ItemId, Purpose, QuestId, SkillId, Thing, TriggerId,
        mechanics::{production::definitions::thing, statuses::Dose},
    },
};

/// The most items that one effect may give.
const MAX_ITEMS: u64 = 1000;

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{Count, Distance, Message, Ref, Timer, written},
        sim::{
            Good, Quest, QuestFeat, Recipe, Side, StatBonuses, Status, Thing, UnitKind, Zone,
            mechanics::{combat::definitions::raw::MAX_HP, production::definitions::raw::Amount},
        },
    };

    written! {
        enum Effect {
            Heal(Count<1, MAX_HP>),
            Damage(Count<1, MAX_HP>),
            Boost { gives: StatBonuses, seconds: Timer },
            Status(Ref<Status>),
            Cleanse,
            On {
                #[serde(default)]
                sides: Vec<Ref<Side>>,
                #[serde(default)]
                kinds: Vec<Ref<UnitKind>>,
                zone: Option<Ref<Zone>>,
                within: Option<Distance>,
                effects: Vec<Effect>,
            },
            Give(Ref<Thing>, Amount),
            Take(Ref<Good>, Amount),
            Spawn {
                kind: Ref<UnitKind>,
                count: Count<1, 1000>,
                zone: Ref<Zone>,
                attack: Option<Ref<Zone>>,
                #[serde(default)]
                grows: Count<0, 1000>,
            },
            Offer(Ref<Quest>),
            Unlock(Ref<Recipe>),
            Count(Ref<QuestFeat>),
            Say(Message),
            Win(Message),
            Lose(Message),
        }
    }
}

/// What a list of effects belongs to, which decides what they may say.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    ItemOrSkill,
    Reward,
    Trigger,
}

pub fn effects(check: &mut Checker, field: &str, raw: &[raw::Effect], owner: Owner, files: &Files) -> Vec<Effect> {
    check.at_most(field, raw.len(), MAX_DEFINITIONS);
    check.list(field, raw, |check, raw| effect(check, raw, owner, files))
}

fn effect(check: &mut Checker, raw: &raw::Effect, owner: Owner, files: &Files) -> Effect {
    match raw {
        raw::Effect::Heal(hp) => Effect::Heal(hp.get()),
        raw::Effect::Damage(damage) => Effect::Damage(damage.get()),
        raw::Effect::Boost { gives, seconds } => {
            check.needs_one("gives", gives.len());
            Effect::Boost { gives: Gives::read(check, gives), lasts: seconds.ticks() }
        }
        raw::Effect::Status(status) => Effect::Status(Dose::plain(**status, &files.units.statuses[status.name()])),
        raw::Effect::Cleanse => Effect::Cleanse,
        raw::Effect::On { sides, kinds, zone, within, effects: inner } => {
            if within.is_some() && owner != Owner::ItemOrSkill {
                check.complain("within", "counts from the unit that uses an item or Skill; give a `zone` here");
            }
            let inner = effects(check, "effects", inner, owner, files);
            if let Some(index) = inner.iter().position(|effect| !effect.acts_on_a_unit()) {
                check.complain(&format!("effects.{}", index + 1), "does not act on a unit, so it belongs outside `On`");
            }
            let zone = zone.as_deref().copied();
            let within = within.map(Distance::get);
            Effect::On(UnitFilter { sides: Ref::ids(sides), kinds: Ref::ids(kinds), zone, within }, inner)
        }
        raw::Effect::Give(name, count) => match thing(files, name.name()) {
            Thing::Good(good) => Effect::Give(good, count.get().into()),
            Thing::Item(item) => {
                check.whole("2", count.get(), 0..=MAX_ITEMS);
                Effect::GiveItems(item, count.get().into())
            }
            Thing::Unit(_) => unreachable!("the name was linked as a good or an item"),
        },
        raw::Effect::Take(good, count) => Effect::Take(**good, count.get().into()),
        raw::Effect::Spawn { kind, count, zone, attack, grows } => {
            let written = &files.units.units[kind.name()];
            if written.structure.is_some() {
                check.complain("kind", format!("\"{}\" is a structure, which only the map can place", kind.name()));
            }
            if attack.is_some() && (written.range.is_none() || files.units.sides[written.side.name()].player) {
                check.complain("attack", format!("\"{}\" cannot raid: only an enemy with an attack can", kind.name()));
            }
            if grows.get() > 0 && owner != Owner::Trigger {
                check.complain("grows", "counts the firings of a trigger, so it means nothing here");
            }
            let attack = attack.as_deref().copied();
            Effect::Spawn(Wave { kind: **kind, count: count.get(), grows: grows.get(), zone: **zone, attack })
        }
        raw::Effect::Offer(quest) => Effect::Offer(**quest),
        raw::Effect::Unlock(recipe) => Effect::Unlock(**recipe),
        raw::Effect::Count(feat) => Effect::Count(**feat),
        raw::Effect::Say(text) => Effect::Say(text.get()),
        raw::Effect::Win(reason) => Effect::End(GameOver { is_won: true, reason: reason.get() }),
        raw::Effect::Lose(reason) => Effect::End(GameOver { is_won: false, reason: reason.get() }),
    }
}

/// A list of effects in the rules, by what applies it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EffectSource {
    Item(ItemId),
    Skill(SkillId),
    Reward(QuestId),
    Choice(QuestId, ChoiceId),
    Trigger(TriggerId),
}

impl Definitions {
    /// Every effect in the rules, apart from those inside an `On`.
    pub fn effects(&self) -> impl Iterator<Item = (EffectSource, &Effect)> {
        let items = self.items.iter().filter_map(|(id, item)| match &item.purpose {
            Purpose::Consume { effects, .. } => Some((EffectSource::Item(id), effects)),
            _ => None,
        });
        let skills = self.skills.iter().map(|(id, skill)| (EffectSource::Skill(id), &skill.effects));
        let quests = self.quests.iter().flat_map(|(id, quest)| {
            let choices =
                quest.choices().map(move |(index, choice)| (EffectSource::Choice(id, index), &choice.effects));
            [(EffectSource::Reward(id), &quest.reward)].into_iter().chain(choices)
        });
        let triggers = self.triggers.iter().map(|(id, trigger)| (EffectSource::Trigger(id), &trigger.effects));
        let lists = items.chain(skills).chain(quests).chain(triggers);
        lists.flat_map(|(source, effects)| effects.iter().map(move |effect| (source, effect)))
    }

    /// Whatever has exactly this effect.
    pub fn sources_of(&self, wanted: Effect) -> impl Iterator<Item = EffectSource> {
        self.effects().filter(move |(_, effect)| **effect == wanted).map(|(source, _)| source)
    }

    /// The most times that the effects of `source` can be applied in a game, with `u64::MAX` for no limit.
    pub fn times_applied(&self, source: EffectSource) -> u64 {
        match source {
            EffectSource::Reward(_) | EffectSource::Choice(..) => 1,
            EffectSource::Trigger(trigger) if self.triggers[trigger].every.is_none() => 1,
            EffectSource::Trigger(_) | EffectSource::Item(_) | EffectSource::Skill(_) => u64::MAX,
        }
    }

    /// The goods that an effect gives, or that the enemies which it spawns drop.
    pub fn goods_from(&self, effect: &Effect) -> Vec<(GoodId, u64)> {
        match *effect {
            Effect::Give(good, count) => vec![(good, count)],
            Effect::Spawn(wave) if !self.sides[self.kinds[wave.kind].side].player => {
                self.kinds[wave.kind].loot.iter().map(|&(good, each)| (good, each * u64::from(wave.count))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether anything wins the game. If not, the goal is to complete every Quest.
    pub fn can_be_won(&self) -> bool {
        self.effects().any(|(_, effect)| matches!(effect, Effect::End(GameOver { is_won: true, .. })))
    }
}
