//! XP and score, levels and points, the class, materials, and a shrine's blessing.

use std::collections::BTreeSet;

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::{Event, Tally, View, hits::heal_fully, travel::HeroDied, view::CampaignRules, visits::EndVisit};
use crate::{
    data::{Id, Ticks, percent_of},
    games::campaign::rules::{AreaId, AttributeId, Campaign, ClassId, Feat, MaterialId, SiteId, SiteKind},
    sim::{Blocker, Cause, Clock, Effect, SharedState, SimCommands},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(earn)
        .add_observer(raise_level)
        .add_observer(gain_material)
        .add_observer(refresh)
        .add_observer(bless)
        .add_observer(lose_blessing);
}

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct HeroState {
    pub level: u32,
    /// The XP earned towards the next level.
    pub xp: u64,
    pub score: u64,
    /// The points spent on each attribute.
    pub points: Vec<u32>,
    pub class: Option<ClassId>,
    pub material: MaterialId,
    pub materials: BTreeSet<MaterialId>,
    /// How many drinks are left in the flask.
    pub sips: u32,
    /// The shrine whose buff is active, and when the buff ends.
    pub blessing: Option<(SiteId, Ticks)>,
    /// From 0 to 100, in a class that has strain.
    #[serde(skip)]
    pub strain: u32,
}

impl HeroState {
    pub fn initial(rules: &Campaign) -> Self {
        Self {
            level: 1,
            xp: 0,
            score: 0,
            points: vec![0; rules.hero.attributes.len()],
            class: None,
            material: Id::new(0),
            materials: [Id::new(0)].into(),
            sips: rules.hero.flask.sips.get(),
            blessing: None,
            strain: 0,
        }
    }

    pub fn with_class(&self, class: ClassId) -> Self {
        Self { class: Some(class), ..self.clone() }
    }

    pub fn with_point(&self, attribute: AttributeId) -> Self {
        let mut hero = self.clone();
        hero.points[attribute.index()] += 1;
        hero
    }
}

impl View<'_> {
    pub fn spent(self) -> u32 {
        self.hero.points.iter().sum()
    }

    /// The stat points left to spend. The hero earns one for each level after the first.
    pub fn unspent(self) -> u32 {
        (self.hero.level - 1).saturating_sub(self.spent())
    }

    /// The area's level on the current difficulty.
    pub fn level_of(self, area: AreaId) -> u32 {
        self.journey.level_of(self.rules, area)
    }

    pub(super) fn check_spend(self) -> Option<Blocker> {
        (self.unspent() == 0).then(|| Blocker::new("There is no point to spend.", "Each new level gives one."))
    }

    pub fn is_ready_for_class(self) -> bool {
        self.hero.class.is_none() && self.spent() >= self.rules.hero.class_after_points.get()
    }

    pub(super) fn check_choose(self) -> Option<Blocker> {
        if let Some(class) = self.hero.class {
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
        let is_found = self.hero.materials.contains(&material);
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
                water.where_to_find.as_deref().unwrap_or("Find some first."),
            )
        };
        self.unless_at(|kind| matches!(kind, SiteKind::Lethe))
            .or_else(|| {
                (self.spent() == 0).then(|| Blocker::new("No point is spent.", "There is nothing to forget yet."))
            })
            .or_else(|| (self.game.stored(water) == 0).then(dry))
    }
}

/// Awards `percent` of the XP and score for `feat`, scaled to `level`, and applies any level-ups.
#[derive(Event)]
pub(super) struct Earn {
    pub(super) feat: Feat,
    pub(super) level: u32,
    pub(super) percent: u32,
}

impl Earn {
    pub(super) fn fully(feat: Feat, level: u32) -> Self {
        Self { feat, level, percent: 100 }
    }
}

/// Raises the hero to this level, if she is below it.
#[derive(Event)]
pub(super) struct RaiseLevel(pub(super) u32);

/// Refills the hero's HP and flask, and removes her statuses.
#[derive(Event)]
pub(super) struct Refresh;

#[derive(Event)]
pub(super) struct Bless {
    pub(super) shrine: SiteId,
    pub(super) until: Ticks,
}

#[derive(Event)]
struct GainMaterial(MaterialId);

fn earn(
    trigger: Trigger<Earn>,
    rules: CampaignRules,
    mut hero: ResMut<HeroState>,
    mut tally: ResMut<Tally>,
    mut commands: Commands,
) {
    let Earn { feat, level, percent } = *trigger;
    let earning = &rules.hero.earnings[&feat];
    let percent = percent_of(percent, 100 + rules.enemies.per_level.xp_percent.get() * (level - 1));
    let xp = u64::from(percent_of(earning.xp.get(), percent));
    let score = u64::from(percent_of(earning.score.get(), percent));
    tally.count_feat(feat, xp);
    hero.xp += xp;
    hero.score += score;
    commands.record(Event::Earned { feat, xp, score });
    while let Some(needed) = rules.hero.xp_to_leave(hero.level).filter(|&needed| needed <= hero.xp) {
        hero.level += 1;
        hero.xp -= needed;
        commands.record(Event::Levelled(hero.level));
        heal_fully(&mut commands, rules.hero_unit());
    }
}

fn raise_level(
    trigger: Trigger<RaiseLevel>,
    rules: CampaignRules,
    mut hero: ResMut<HeroState>,
    mut commands: Commands,
) {
    while hero.level < trigger.0.min(rules.hero.levels.cap.get()) {
        hero.level += 1;
        hero.xp = 0;
        commands.record(Event::Levelled(hero.level));
        heal_fully(&mut commands, rules.hero_unit());
    }
}

pub(super) fn find_materials(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    for (id, material) in view.rules.materials.materials.iter() {
        if !view.hero.materials.contains(&id) && view.holds(&material.found) {
            commands.trigger(GainMaterial(id));
        }
    }
}

fn gain_material(trigger: Trigger<GainMaterial>, mut hero: ResMut<HeroState>, mut commands: Commands) {
    hero.materials.insert(trigger.0);
    commands.record(Event::FoundMaterial(trigger.0));
}

fn refresh(_: Trigger<Refresh>, rules: CampaignRules, mut hero: ResMut<HeroState>, mut commands: Commands) {
    let unit = rules.hero_unit();
    hero.sips = rules.hero.flask.sips.get();
    hero.strain = 0;
    commands.apply(Effect::Cleanse, unit, Cause::Unit(unit));
    heal_fully(&mut commands, unit);
}

fn bless(trigger: Trigger<Bless>, mut hero: ResMut<HeroState>) {
    hero.blessing = Some((trigger.shrine, trigger.until));
}

fn lose_blessing(_: Trigger<HeroDied>, mut hero: ResMut<HeroState>) {
    hero.blessing = None;
}

pub(super) fn expire_blessing(clock: Res<Clock>, mut hero: ResMut<HeroState>) {
    hero.blessing.take_if(|(_, until)| *until <= clock.now());
}

pub(super) fn spend(world: &mut World, attribute: AttributeId) {
    world.resource_mut::<HeroState>().points[attribute.index()] += 1;
    world.commands().record(Event::Spent(attribute));
}

pub(super) fn choose(world: &mut World, class: ClassId) {
    world.resource_mut::<HeroState>().class = Some(class);
    world.commands().record(Event::Chose(class));
    world.commands().trigger(EndVisit);
}

pub(super) fn attune(world: &mut World, material: MaterialId) {
    world.resource_mut::<HeroState>().material = material;
    world.commands().record(Event::Attuned(material));
}

/// Refunds every attribute point. The hero keeps the class.
pub(super) fn respec(world: &mut World, rules: &Campaign) {
    let points = View::in_world(world).spent();
    SharedState::of(world).change_stock(*rules.loot.lethe, -1, "drunk");
    world.resource_mut::<HeroState>().points.fill(0);
    world.commands().record(Event::Respecced { points });
}
