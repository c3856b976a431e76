//! XP and score, levels and points, the class, and materials.

use super::{Event, Play, View};
use crate::{
    data::Ticks,
    games::campaign::rules::{AreaId, ClassId, Effect, Feat, MaterialId, SiteKind, StatId, share},
    sim::Blocker,
};

impl View<'_> {
    pub fn spent(self) -> u32 {
        self.state.hero.points.iter().sum()
    }

    /// The stat points left to spend. The hero earns one for each level after the first.
    pub fn unspent(self) -> u32 {
        (self.state.hero.level - 1).saturating_sub(self.spent())
    }

    /// The area's level on the current difficulty.
    pub fn level_of(self, area: AreaId) -> u32 {
        self.rules[area].level.get() + self.rules[self.state.journey.difficulty].levels.get()
    }

    pub(super) fn check_spend(self) -> Option<Blocker> {
        (self.unspent() == 0).then(|| Blocker::new("There is no point to spend.", "Each new level gives one."))
    }

    pub fn is_ready_for_class(self) -> bool {
        self.state.hero.class.is_none() && self.spent() >= self.rules.hero.class_after_points.get()
    }

    pub(super) fn check_choose(self) -> Option<Blocker> {
        if let Some(class) = self.state.hero.class {
            return Some(Blocker::new(
                format!("She is a {} for good.", self.rules[class].name),
                "Start anew to try another class.",
            ));
        }
        let needed = self.rules.hero.class_after_points.get();
        let unready = || {
            Blocker::new(
                format!("A class needs {needed} points spent, and she has spent {}.", self.spent()),
                "Gain levels, and spend their points.",
            )
        };
        (!self.is_ready_for_class()).then(unready).or_else(|| self.unless_at(|kind| matches!(kind, SiteKind::Classes)))
    }

    pub(super) fn check_attune(self, material: MaterialId) -> Option<Blocker> {
        let is_found = self.state.hero.materials.contains(&material);
        (!is_found).then(|| {
            Blocker::new(format!("{} is not found yet.", self.rules[material].name), &self.rules[material].hint)
        })
    }

    pub(super) fn check_respec(self) -> Option<Blocker> {
        let water = *self.rules.loot.lethe;
        let dry = || {
            let water = &self.game.rules[water];
            Blocker::new(
                format!("Needs 1 {}, have 0.", water.name),
                water.found.as_deref().unwrap_or("Find some first."),
            )
        };
        self.unless_at(|kind| matches!(kind, SiteKind::Lethe))
            .or_else(|| {
                (self.spent() == 0).then(|| Blocker::new("No point is spent.", "There is nothing to forget yet."))
            })
            .or_else(|| (self.game.stored(water) == 0).then(dry))
    }
}

impl Play<'_> {
    /// Awards `percent` of the XP and score for `feat`, scaled to `level`, and applies any level-ups.
    pub(super) fn earn(&mut self, feat: Feat, level: u32, percent: u32) {
        let earning = &self.rules.hero.earnings[&feat];
        let growth = self.rules.foes.per_level.xp_percent.get();
        let percent = if feat == Feat::Clue { self.view().sheet().more(percent, Effect::Blessing) } else { percent };
        let scaled = |base: u32| u64::from(share(base, share(percent, 100 + growth * (level - 1))));
        let xp = scaled(earning.xp.get());
        let score = scaled(earning.score.get());
        let tally = self.state.tally.feats.entry(feat).or_default();
        *tally = (tally.0 + 1, tally.1 + xp);
        (self.state.hero.xp, self.state.hero.score) = (self.state.hero.xp + xp, self.state.hero.score + score);
        self.tell(Event::Earned { feat, xp, score });
        while let Some(needed) =
            self.rules.hero.xp_to_leave(self.state.hero.level).filter(|&needed| needed <= self.state.hero.xp)
        {
            (self.state.hero.level, self.state.hero.xp) = (self.state.hero.level + 1, self.state.hero.xp - needed);
            self.tell(Event::Levelled(self.state.hero.level));
            self.core.heal(self.unit, u32::MAX);
        }
    }

    /// Awards the full XP and score for `feat`, at the level of the hero's current area.
    pub(super) fn earn_here(&mut self, feat: Feat) {
        self.earn(feat, self.view().level_of(self.state.journey.area), 100);
    }

    pub(super) fn spend(&mut self, stat: StatId) {
        self.state.hero.points[stat.index()] += 1;
        self.tell(Event::Spent(stat));
    }

    pub(super) fn choose(&mut self, class: ClassId) {
        self.state.hero.class = Some(class);
        self.tell(Event::Chose(class));
        self.leave();
    }

    pub(super) fn attune(&mut self, material: MaterialId) {
        self.state.hero.material = material;
        self.tell(Event::Attuned(material));
    }

    /// Refunds every stat point. The hero keeps the class.
    pub(super) fn respec(&mut self) {
        self.core.change_stock(*self.rules.loot.lethe, -1, "drunk");
        self.tell(Event::Forgot { points: self.view().spent() });
        self.state.hero.points.fill(0);
    }

    pub(super) fn find_materials(&mut self) {
        for (id, material) in self.rules.materials.materials.iter() {
            if !self.state.hero.materials.contains(&id) && self.view().holds(&material.found) {
                self.state.hero.materials.insert(id);
                self.tell(Event::FoundMaterial(id));
            }
        }
    }

    /// Updates the base HP of the hero's unit to match the sheet.
    pub fn refit(&mut self) {
        let base = self.view().sheet().base_hp();
        if base != self.view().me().health.base() {
            self.core.set_base_hp(self.unit, base);
        }
    }

    /// Removes an expired shrine buff or shield, and adds this tick to the play statistics.
    pub(super) fn keep_time(&mut self) {
        let now = self.now;
        let step = self.view().step();
        let is_in_fight = self.view().is_in_fight();
        let hero = &mut self.state.hero;
        let tally = &mut self.state.tally;
        let area = self.state.journey.area;
        hero.blessing.take_if(|(_, until)| *until <= now);
        hero.shield.take_if(|(_, until)| *until <= now);
        let segment = step.map(|step| tally.segments.entry(*self.rules[step].segment).or_default());
        for (time, level) in segment.into_iter().chain([tally.areas.entry(area).or_default()]) {
            *time = *time + Ticks(1);
            *level = hero.level;
        }
        tally.fighting.entry(area).or_default().0 += u64::from(is_in_fight);
    }
}
