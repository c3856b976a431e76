//! The hero's dodge, class powers and healing flask.

use bevy::math::Vec2;

use super::{
    AreaShape, Event, Hazard, Play, PowerSlot, Source, View,
    strike::{HitKind, HitSpec},
};
use crate::{
    data::Ticks,
    games::campaign::rules::{Effect, Element, share},
    sim::Blocker,
};

fn cooling(name: &str, left: Ticks) -> Option<Blocker> {
    (left > Ticks::ZERO).then(|| Blocker::new(format!("{name} is on cooldown."), format!("Wait {}.", left.countdown())))
}

impl View<'_> {
    /// A dodge breaks roots, so a stun is the only status that blocks it.
    pub(super) fn check_dodge(self) -> Option<Blocker> {
        self.blocker_if_stunned().or_else(|| cooling("Dodge", self.state.hero.timers.dodge - self.now()))
    }

    fn blocker_if_stunned(self) -> Option<Blocker> {
        self.status_totals(self.me().id).is_stunned.then(|| Blocker::new("She is stunned.", "Wait a moment."))
    }

    /// A blocker if the hero has not unlocked this power. Cooldowns and stuns are not checked.
    pub fn unless_known(self, which: PowerSlot) -> Option<Blocker> {
        let Some(class) = self.state.hero.class else {
            let needed = self.rules.hero.class_after_points.get();
            return Some(Blocker::new(
                "She has no class yet.",
                format!("Spend {needed} points, then choose one at a shrine."),
            ));
        };
        let is_locked = which == PowerSlot::Ultimate && !self.holds(&self.rules.hero.ultimate_when);
        is_locked.then(|| {
            Blocker::new(
                format!("{} is not hers yet.", self.rules[class].ultimate.name),
                &self.rules.hero.ultimate_hint,
            )
        })
    }

    pub(super) fn check_cast(self, which: PowerSlot) -> Option<Blocker> {
        let left = self.state.hero.timers.powers[which as usize] - self.now();
        self.unless_known(which)
            .or_else(|| self.blocker_if_stunned())
            .or_else(|| cooling(&self.sheet().power(which)?.name, left))
    }

    pub(super) fn check_drink(self) -> Option<Blocker> {
        let name = &self.rules.hero.flask.name;
        let health = self.me().health;
        if self.state.hero.sips == 0 {
            return Some(Blocker::new(format!("The {name} is empty."), "Rest at a hearth to fill it."));
        }
        (health.current() == health.max())
            .then(|| Blocker::new("She is unhurt.", format!("Keep the {name} for later.")))
    }

    /// The area that a power would hit if aimed `at` that point, with the aim clamped to the power's range.
    pub fn reach_of(self, which: PowerSlot, at: Vec2) -> Option<AreaShape> {
        let sheet = self.sheet();
        let power = sheet.power(which)?;
        Some(AreaShape::Ring {
            at: self.me().at.move_towards(at, power.range.get()),
            inner: 0.0,
            outer: sheet.farther(power.radius, Effect::Area),
        })
    }
}

impl Play<'_> {
    pub(super) fn dodge(&mut self, towards: Vec2) {
        let view = self.view();
        let hero = &self.rules.hero;
        let from = self.here();
        let now = self.now;
        let sheet = view.sheet();
        let heading = (towards - from).try_normalize().unwrap_or(view.me().facing);
        let afterimage = view.blow(sheet.damage(sheet[Effect::Afterimage]), 0.0, HitKind::Attack);
        let spread =
            AreaShape::Ring { at: from, inner: 0.0, outer: sheet.farther(hero.combat.afterimage, Effect::Area) };
        let untouchable = sheet.longer(hero.dodge.lasts, Effect::DodgeWindow);
        let cooldown = sheet.sooner(hero.dodge.cooldown, Effect::Recovery);
        let timers = &mut self.state.hero.timers;
        // `evading` is an exclusive end, so the extra tick makes a window of n ticks cover the next n.
        timers.evading = now + untouchable + Ticks(1);
        timers.dodge = now + cooldown;
        timers.counter = now + hero.combat.counter.ticks();
        timers.casting = now;
        timers.recovery = now;
        let rules = self.rules;
        let unit = self.unit;
        self.state.afflictions.retain(|affliction| affliction.unit != unit || !rules[affliction.status].roots);
        if afterimage.damage > 0 {
            self.state.hazards.push(Hazard::once(unit, Source::Afterimage, spread, afterimage, now, Ticks(9)));
        }
        self.core.face(unit, from + heading);
        self.core.shove(unit, heading * hero.dodge.metres.get());
        self.tell(Event::Dodged { from });
        self.leave();
    }

    pub(super) fn cast(&mut self, which: PowerSlot, at: Vec2) {
        let view = self.view();
        let now = self.now;
        let unit = self.unit;
        let sheet = view.sheet();
        let (Some(power), Some(spread)) = (sheet.power(which), view.reach_of(which, at)) else { return };
        let blow =
            view.blow(sheet.power_damage(power), sheet.farther(power.knockback, Effect::Knockback), HitKind::Power);
        let blow = HitSpec { drain_percent: power.drain_percent.get(), ..blow };
        let cast = sheet.sooner(power.cast, Effect::CastSpeed);
        let once = Hazard::once(unit, Source::HeroPower(which), spread, blow, now, cast);
        let hazard = once.repeating(power.pulse.ticks(), sheet.longer(power.lasts, Effect::Duration));
        let cooldown = sheet.sooner(power.cooldown, Effect::Cooldown);
        let shield = sheet.power_shield(power);
        // The HP cost always leaves the hero at least 1 HP.
        let hp = view.me().health.current();
        let cost = hp - share(hp, 100 - power.cost_percent.get()).max(1);
        let timers = &mut self.state.hero.timers;
        (timers.powers[which as usize], timers.casting) = (now + cooldown, now + cast);
        timers.stride = now + cast + self.rules.hero.combat.stride.ticks();
        self.state.hazards.push(hazard);
        if shield > 0 {
            self.raise_shield(shield);
        }
        if cost > 0 {
            self.wound(unit, unit, cost, Element::Umbral, super::HitTag::None);
        }
        self.core.face(unit, at);
        self.tell(Event::Cast { by: unit, source: Source::HeroPower(which) });
    }

    pub(super) fn drink(&mut self) {
        self.state.hero.sips -= 1;
        self.core.heal(self.unit, share(self.view().me().health.max(), self.rules.hero.flask.heal_percent.get()));
        self.tell(Event::Drank);
    }
}
