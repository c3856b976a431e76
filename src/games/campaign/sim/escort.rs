//! Escorts: an NPC walks to its goal while the hero is near and no alerted enemy is. If the NPC dies or the hero
//! leaves the zone, the NPC returns to its starting site, and the escort can be tried again.

use bevy::{
    app::App,
    ecs::{prelude::*, system::SystemParam},
};
use serde::{Deserialize, Serialize};

use super::{
    Event, Journey, View,
    enemies::{Died, Enemies},
    sites::UseSite,
    travel::LeaveZone,
    view::CampaignRules,
};
use crate::{
    data::{percent_of, within},
    games::campaign::rules::{Campaign, SiteId, SiteKind},
    sim::{Intent, NewUnit, SimCommands, UnitId, UnitView, Units},
};

/// The hero or an enemy counts as near the NPC within this many metres.
const NEAR: f32 = 12.0;
/// The NPC has arrived within this many metres of its goal.
const ARRIVED: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_observer(fail_on_death).add_observer(abandon);
}

/// The site at which the escort that is under way began.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Escort(Option<SiteId>);

impl Escort {
    fn unit_and_goal(&self, rules: &Campaign) -> Option<(UnitId, SiteId)> {
        let SiteKind::Escort { unit, to } = &rules[self.0?].kind else { return None };
        Some(((**unit).into(), **to))
    }

    fn end(&mut self, rules: &Campaign, commands: &mut Commands) {
        if let Some((unit, _)) = self.unit_and_goal(rules) {
            commands.despawn_unit(unit);
        }
        self.0 = None;
    }
}

impl View<'_> {
    /// Who is being escorted, and where to.
    pub fn escort(self) -> Option<(UnitId, SiteId)> {
        self.game.resource::<Escort>().unit_and_goal(self.rules)
    }

    /// Where the escort that is under way began.
    pub fn escort_site(self) -> Option<SiteId> {
        self.game.resource::<Escort>().0
    }
}

/// Lets a system look at the units that enemies attack: the hero and any escorted NPC.
#[derive(SystemParam)]
pub(super) struct Friends<'w, 's> {
    rules: CampaignRules<'w>,
    escort: Res<'w, Escort>,
    units: Units<'w, 's>,
}

impl Friends<'_, '_> {
    pub(super) fn is_hero(&self, unit: UnitId) -> bool {
        unit == self.rules.hero_unit()
    }

    pub(super) fn living(&self) -> impl Iterator<Item = UnitView<'_>> {
        let escorted = self.escort.unit_and_goal(&self.rules).map(|(unit, _)| unit);
        [self.rules.hero_unit()].into_iter().chain(escorted).map(|unit| self.units.get(unit)).filter(UnitView::is_alive)
    }
}

#[derive(Event)]
pub(super) struct BeginEscort {
    pub(super) site: SiteId,
    pub(super) unit: UnitId,
}

fn begin(
    trigger: Trigger<BeginEscort>,
    rules: CampaignRules,
    journey: Res<Journey>,
    mut escort: ResMut<Escort>,
    mut commands: Commands,
) {
    let BeginEscort { site: id, unit } = *trigger;
    let site = &rules[id];
    let growth = rules.enemies.per_level.hp_percent.get() * (journey.level_of(&rules, *site.area) - 1);
    escort.end(&rules, &mut commands);
    escort.0 = Some(id);
    commands.spawn(NewUnit {
        kind: rules.shared.kind_id(unit),
        id: Some(unit),
        zone: rules.shared[*rules.hero.unit].zone,
        at: site.spot,
        facing: site.facing(),
        base_hp: percent_of(rules.shared.kind_of(unit).hp, 100 + growth),
    });
}

pub(super) fn lead(
    rules: CampaignRules,
    units: Units,
    enemies: Enemies,
    mut escort: ResMut<Escort>,
    mut commands: Commands,
) {
    let Some((unit, goal)) = escort.unit_and_goal(&rules) else { return };
    let npc = units.get(unit);
    let to = rules[goal].spot;
    let is_safe = !enemies.living().any(|(other, enemy)| enemy.is_alert && within(other.at, npc.at, NEAR));
    let walks = is_safe && within(npc.at, units.at(rules.hero_unit()), NEAR);
    if is_safe && within(npc.at, to, ARRIVED) {
        escort.end(&rules, &mut commands);
        commands.trigger(UseSite(goal));
    } else if walks != npc.intent.destination().is_some() {
        commands.instruct(unit, if walks { Intent::Move { to } } else { Intent::Idle });
    }
}

fn fail_on_death(died: Trigger<Died>, rules: CampaignRules, mut escort: ResMut<Escort>, mut commands: Commands) {
    if let Some(site) = escort.0
        && escort.unit_and_goal(&rules).is_some_and(|(unit, _)| unit == died.0)
    {
        commands.record(Event::EscortFell(site));
        escort.end(&rules, &mut commands);
    }
}

fn abandon(_: Trigger<LeaveZone>, rules: CampaignRules, mut escort: ResMut<Escort>, mut commands: Commands) {
    if let Some(site) = escort.0 {
        commands.record(Event::EscortFell(site));
    }
    escort.end(&rules, &mut commands);
}
