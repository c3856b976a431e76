//! Strain: the gauge of a class whose powers grow stronger, and less safe, the faster she casts them.

use bevy::ecs::prelude::*;

use super::{Event, HeroState, HitTag, View, enemies::Enemies, hits::wound, view::CampaignRules};
use crate::{
    data::{TICKS_PER_SECOND, percent_of},
    games::campaign::rules::{Campaign, Element, Power, Strain},
    sim::{Cause, Clock, Dice, Effect, SimCommands, mechanics::statuses::Dose},
};

const FULL: u32 = 100;

impl<'w> View<'w> {
    /// The rules of strain, if the hero's class has any.
    pub fn strain_rules(self) -> Option<&'w Strain> {
        self.rules[self.hero.class?].strain.as_ref()
    }

    /// The `Damage` that her strain gives now.
    pub fn strain_bonus(self) -> u32 {
        self.strain_rules().map_or(0, |strain| percent_of(strain.damage_percent.get(), self.hero.strain))
    }

    /// The chance in a hundred that her next power which adds strain turns on her.
    pub fn backlash_chance(self) -> u32 {
        let safe = self.strain_rules().map(|strain| strain.safe.get());
        safe.map_or(0, |safe| self.hero.strain.saturating_sub(safe) * 100 / (FULL - safe))
    }
}

/// Adds or vents the strain of a cast, or lets it lash back. `hp_left` is what the cast's own cost leaves her.
pub(super) fn bear(world: &mut World, rules: &Campaign, power: &Power, hp_left: u32) {
    let view = View::in_world(world);
    let Some(strain) = view.hero.class.and_then(|class| rules[class].strain.as_ref()) else { return };
    let hero = view.me().id;
    let chance = if power.strains.get() > 0 { view.backlash_chance() } else { 0 };
    let damage = percent_of(view.me().health.max(), strain.backlash_percent.get()).min(hp_left - 1);
    let lasts = view.game.rules[*strain.status].seconds.ticks();
    let after = (view.hero.strain + power.strains.get()).saturating_sub(power.vents.get()).min(FULL);

    let lashes_back = world.resource_mut::<Dice>().chance(chance);
    world.resource_mut::<HeroState>().strain = if lashes_back { 0 } else { after };
    if lashes_back {
        let mut commands = world.commands();
        let dose = Dose { status: *strain.status, lasts, hit_damage: damage, strength_percent: 100 };
        commands.record(Event::Backlash { damage });
        wound(&mut commands, hero, hero, damage, Element::Umbral, HitTag::None);
        commands.apply(Effect::Status(dose), hero, Cause::Unit(hero));
    }
}

pub(super) fn fade(rules: CampaignRules, clock: Res<Clock>, enemies: Enemies, mut hero: ResMut<HeroState>) {
    if clock.now().0.is_multiple_of(TICKS_PER_SECOND)
        && let Some(strain) = hero.class.and_then(|class| rules[class].strain.as_ref())
    {
        let fades = if enemies.any_is_alert() { strain.fades } else { strain.fades_at_peace };
        hero.strain = hero.strain.saturating_sub(fades.get());
    }
}
