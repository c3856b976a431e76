//! Effects in words, for the HUD, the log and `check`.

use std::borrow::Cow;

use super::{Cause, Effect, UnitFilter, definitions::EffectSource, waves::Wave};
use crate::{
    data::listed,
    sim::{GoodId, QuestId, Rules, UnitKindId, with_article},
};

impl Rules {
    /// What `effects` do, such as "heals 40 HP; +3 Iron Ore". What they only say is left out.
    pub fn effects_in_words(&self, effects: &[Effect]) -> String {
        effects.iter().filter_map(|effect| self.effect_in_words(effect)).collect::<Vec<_>>().join("; ")
    }

    /// Like [`Self::effects_in_words`], for a reward or a trigger, whose effects on a unit reach the whole party.
    pub fn party_effects_in_words(&self, effects: &[Effect]) -> String {
        let march_together = |a: &Effect, b: &Effect| match (a, b) {
            (Effect::Spawn(a), Effect::Spawn(b)) => (a.zone, a.attack) == (b.zone, b.attack),
            _ => false,
        };
        let words = effects.chunk_by(march_together).filter_map(|group| {
            let waves = group.iter().filter_map(|it| if let Effect::Spawn(wave) = *it { Some(wave) } else { None });
            let whom = if group[0].acts_on_a_unit() { "your units: " } else { "" };
            self.waves_in_words(&waves.collect::<Vec<_>>())
                .or_else(|| Some(format!("{whom}{}", self.effect_in_words(&group[0])?)))
        });
        words.collect::<Vec<_>>().join("; ")
    }

    /// What a Quest's reward gives, without the Quests that it leads on to.
    pub fn gifts_in_words(&self, quest: QuestId) -> String {
        let gifts = self[quest].reward.iter().filter(|effect| !matches!(effect, Effect::Offer(_)));
        self.party_effects_in_words(&gifts.cloned().collect::<Vec<_>>())
    }

    fn effect_in_words(&self, effect: &Effect) -> Option<String> {
        Some(match *effect {
            Effect::Say(_) => return None,
            Effect::Damage(damage) => format!("{damage} damage"),
            Effect::Heal(hp) => format!("heals {hp} HP"),
            Effect::Shove(_) => "a shove".into(),
            Effect::Boost { ref gives, lasts } => format!("{} for {lasts}", listed(gives.in_words())),
            Effect::Status(dose) => format!("{} for {}", self[dose.status].name, dose.lasts),
            Effect::Cleanse => "ends every status".into(),
            Effect::Unroot => "frees from roots".into(),
            Effect::On(ref filter, ref effects) => {
                let effects = listed(effects.iter().filter_map(|effect| self.effect_in_words(effect)));
                format!("{}: {effects}", self.filter_in_words(filter))
            }
            Effect::Give(good, count) => format!("+{count} {}", self[good].name),
            Effect::GiveItems(item, count) => format!("+{count} {}", self[item].name),
            Effect::Take(good, count) => format!("−{count} {}", self[good].name),
            Effect::Spawn(wave) => self.wave_in_words(wave),
            Effect::Offer(quest) => format!("offers the {}", self[quest].name),
            Effect::Unlock(recipe) => format!("unlocks {}", self[recipe].name),
            Effect::Count(feat) => format!("counts towards \"{}\"", self.feats[feat].task),
            Effect::End(ref over) => if over.is_won { "wins the game" } else { "loses the game" }.into(),
        })
    }

    fn filter_in_words(&self, filter: &UnitFilter) -> String {
        let picked = self.kinds.iter().filter(|&(id, kind)| {
            (filter.kinds.is_empty() || filter.kinds.contains(&id))
                && (filter.sides.is_empty() || filter.sides.contains(&kind.side))
                && kind.building().is_none()
        });
        let who = match filter.sides[..] {
            [] if filter.kinds.is_empty() => "all units".into(),
            [side] if filter.kinds.is_empty() && self[side].player => "your units".into(),
            _ => listed(picked.map(|(_, kind)| &kind.plural)),
        };
        let zone = filter.zone.map(|zone| format!(" in the {}", self[zone].name));
        let range = filter.within.map(|metres| format!(" within {metres} m"));
        who + &zone.unwrap_or_default() + &range.unwrap_or_default()
    }

    /// Such as "3 Monsters from the Near camp raid the Building yard".
    pub fn wave_in_words(&self, wave: Wave) -> String {
        self.waves_in_words(&[wave]).unwrap_or_default()
    }

    /// For waves that have the same start and goal. `None` if there is none.
    fn waves_in_words(&self, waves: &[Wave]) -> Option<String> {
        let first = waves.first()?;
        let units = listed(waves.iter().map(|wave| self.count_of(wave.kind, wave.count)));
        let from = &self[first.zone].name;
        let verb = if matches!(waves, [Wave { count: 1, .. }]) { "raids" } else { "raid" };
        Some(match first.attack {
            Some(goal) => format!("{units} from the {from} {verb} the {}", self[goal].name),
            None => format!("{units} at the {from}"),
        })
    }

    /// Such as "1 Monster" or "3 Monsters".
    pub fn count_of(&self, kind: UnitKindId, count: u32) -> String {
        format!("{count} {}", if count == 1 { &self[kind].name } else { &self[kind].plural })
    }

    /// Such as "2 Timber and 1 Rope".
    pub fn goods_in_words(&self, goods: &[(GoodId, u64)]) -> String {
        listed(goods.iter().map(|&(good, count)| format!("{count} {}", self[good].name)))
    }

    /// A Quest's reward and its choices, if it has any.
    pub fn reward_in_words(&self, quest: QuestId) -> Option<String> {
        let quest = &self[quest];
        let choices = quest
            .choices()
            .map(|(_, choice)| format!("{} ({})", choice.name, self.party_effects_in_words(&choice.effects)));
        let parts = [self.party_effects_in_words(&quest.reward), choices.collect::<Vec<_>>().join(" or ")];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        (!parts.is_empty()).then(|| parts.join("; and "))
    }

    pub fn name_of_cause(&self, cause: Cause) -> Cow<'_, str> {
        Cow::from(match cause {
            Cause::Unit(unit) => return self.unit_name(unit),
            Cause::Skill(skill) => &self[skill].name,
            Cause::Item { item, .. } => &self[item].name,
            Cause::Status { status, .. } => &self[status].name,
            Cause::Quest(quest) => &self[quest].name,
            Cause::Trigger(trigger) => &self[trigger].name,
            Cause::Regeneration => "regeneration",
            Cause::Other(words) => words,
        })
    }

    pub fn name_of_source(&self, source: EffectSource) -> &str {
        match source {
            EffectSource::Item(item) => &self[item].name,
            EffectSource::Skill(skill) => &self[skill].name,
            EffectSource::Reward(quest) | EffectSource::Choice(quest, _) => &self[quest].name,
            EffectSource::Trigger(trigger) => &self[trigger].name,
        }
    }

    /// What the player must do for the effects of `source`, as a sentence.
    pub fn how_to_get(&self, source: EffectSource) -> String {
        let name = self.name_of_source(source);
        match source {
            EffectSource::Item(_) => format!("Use {}.", with_article(name)),
            EffectSource::Skill(_) => format!("Cast {name}."),
            EffectSource::Reward(_) => format!("Complete the {name}."),
            EffectSource::Choice(quest, choice) => {
                format!("Complete the {name}, and choose {}.", self[quest].choice(choice).name)
            }
            EffectSource::Trigger(trigger) => {
                format!("That comes when {}.", self.condition_in_words(&self[trigger].when))
            }
        }
    }
}
