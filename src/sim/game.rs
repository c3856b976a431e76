//! Read-only access to the state. Checks, the HUD, the scene and bots all look through
//! this, so nothing outside the simulation can write to it.

use bevy::{
    ecs::prelude::*,
    math::{Ray3d, Rect, Vec2},
};

use super::{
    BuildingId, GoodId, Intent, ItemId, Life, PadId, QuestEvent, QuestId, QuestState, RecipeId, Rules, SkillId,
    SkillState, Slot, SlotId, Snapshot, StandingOrders, Subject, Thing, UnitId,
    colliders::Colliders,
    mechanics::{
        ai::AutoEngage,
        auras::{Flag, Flags},
        combat::{AttackCooldown, defeat::Respawn},
        inventory::Inventory,
        movement::navigation::Ground,
        production::{
            Work,
            buildings::{BuildingEntities, Site},
            storage::MythicalStorage,
        },
        quests::{QuestCounters, Quests},
        skills::Skills,
    },
    oldest_first::OldestFirst,
    schedule::Clock,
    units::{Home, Roster, UNIT_HAS_COMPONENTS, UnitView, ViewedItem},
};
use crate::{
    data::{Id, Ticks},
    sim::UnitKindId,
};

#[derive(Clone, Copy)]
pub struct Game<'w> {
    world: &'w World,
    roster: &'w Roster,
    pub rules: &'w Rules,
}

/// A Building that is placed.
#[derive(Clone, Copy)]
pub struct BuildingView {
    pub id: BuildingId,
    pub pad: PadId,
    pub area: Rect,
    pub job: Option<RecipeId>,
    /// The time until the Building's job or next output is done; zero when it is idle.
    pub remaining: Ticks,
}

impl BuildingView {
    pub fn is_working(&self) -> bool {
        self.remaining > Ticks::ZERO
    }
}

impl<'w> Game<'w> {
    pub fn of(world: &'w World) -> Self {
        Self { world, roster: world.resource(), rules: world.resource() }
    }

    pub fn snapshot(self) -> Snapshot {
        Snapshot::of(self.world)
    }

    /// Any resource, such as one of a game's own rules.
    pub fn resource<R: Resource>(self) -> &'w R {
        self.world.resource()
    }

    pub fn now(self) -> Ticks {
        self.world.resource::<Clock>().0
    }

    pub fn stored(self, good: GoodId) -> u64 {
        self.world.resource::<MythicalStorage>().amount(good)
    }

    /// How many of `thing` the player has. Equipped items do not count.
    pub fn stock(self, thing: Thing) -> u64 {
        match thing {
            Thing::Good(good) => self.stored(good),
            Thing::Item(item) => self.spares(item).count() as u64,
            Thing::Unit(kind) => self.living(kind).count() as u64,
        }
    }

    pub fn slot(self, slot: SlotId) -> Slot {
        self.world.resource::<Inventory>()[slot]
    }

    pub fn slots(self) -> impl Iterator<Item = (SlotId, Slot)> {
        self.world.resource::<Inventory>().iter()
    }

    /// The slots that hold an unequipped `item`, lowest first.
    pub fn spares(self, item: ItemId) -> impl Iterator<Item = SlotId> {
        self.slots().filter(move |(_, slot)| slot.spare().is_some_and(|piece| piece.item == item)).map(|(id, _)| id)
    }

    pub fn building(self, id: BuildingId) -> Option<BuildingView> {
        let entity = self.world.entity(self.world.resource::<BuildingEntities>().entity(id)?);
        let (&Site(pad), &work) = (entity.get()?, entity.get::<Work>()?);
        Some(BuildingView {
            id,
            pad,
            area: self.rules.pads[pad.index()].area,
            job: if let Work::Job { recipe, .. } = work { Some(recipe) } else { None },
            remaining: work.due().map_or(Ticks::ZERO, |due| due - self.now()),
        })
    }

    pub fn buildings(self) -> impl Iterator<Item = BuildingView> {
        self.rules.buildings.ids().filter_map(move |id| self.building(id))
    }

    pub fn busy_for(self, building: BuildingId) -> Ticks {
        self.building(building).map_or(Ticks::ZERO, |placed| placed.remaining)
    }

    pub fn building_on(self, pad: PadId) -> Option<BuildingId> {
        self.buildings().find(|building| building.pad == pad).map(|building| building.id)
    }

    pub fn free_pads(self) -> impl Iterator<Item = PadId> {
        (0..self.rules.pads.len()).map(Id::new).filter(move |&pad| self.building_on(pad).is_none())
    }

    pub fn unit(self, id: UnitId) -> UnitView<'w> {
        self.roster.entity(id).map_or_else(|| UnitView::absent(id, self.roster), |entity| self.view(id, entity))
    }

    fn view(self, id: UnitId, entity: Entity) -> UnitView<'w> {
        let entity = self.world.entity(entity);
        let viewed = ViewedItem {
            body: entity.get().expect(UNIT_HAS_COMPONENTS),
            health: entity.get().expect(UNIT_HAS_COMPONENTS),
            modifiers: entity.get().expect(UNIT_HAS_COMPONENTS),
            intent: entity.get().expect(UNIT_HAS_COMPONENTS),
            life: entity.get().expect(UNIT_HAS_COMPONENTS),
        };
        UnitView::present(id, viewed)
    }

    /// The units on the map, including defeated ones, in id order.
    pub fn units(self) -> impl Iterator<Item = UnitView<'w>> {
        self.roster.iter().map(move |(id, entity)| self.view(id, entity))
    }

    pub fn living(self, kind: UnitKindId) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&unit| self.rules.kind_id(unit) == kind && self.life(unit).is_alive())
    }

    /// The ids of [`Self::units`].
    pub fn unit_ids(self) -> impl Iterator<Item = UnitId> {
        self.roster.iter().map(|(id, _)| id)
    }

    /// Like [`Self::unit_ids`], with the units that have left and the ids that the map reserves.
    pub fn all_unit_ids(self) -> Vec<UnitId> {
        self.roster.all_ids()
    }

    /// Whether the unit is on the map, has been, or has its id reserved.
    pub fn is_known(self, unit: UnitId) -> bool {
        self.roster.entity(unit).is_some() || self.roster.absent(unit).is_some()
    }

    /// The units that the player commands, including defeated ones.
    pub fn party(self) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&unit| self.rules.is_commanded(unit))
    }

    /// The party, without those that have fallen for good.
    pub fn army(self) -> impl Iterator<Item = UnitId> {
        self.party().filter(move |&unit| !self.is_gone(unit))
    }

    /// Whether the unit is not alive, and will not respawn.
    pub fn is_gone(self, unit: UnitId) -> bool {
        !self.life(unit).is_alive() && self.returns_in(unit).is_none()
    }

    /// `None` if the unit has no `C`, or is not on the map.
    pub fn component<C: Component>(self, unit: UnitId) -> Option<&'w C> {
        self.world.get(self.roster.entity(unit)?)
    }

    /// The units that have a `C`, in id order.
    pub fn units_with<C: Component>(self) -> impl Iterator<Item = (UnitView<'w>, &'w C)> {
        self.roster
            .iter()
            .filter_map(move |(id, entity)| self.world.get(entity).map(|own| (self.view(id, entity), own)))
    }

    /// Every `C`, oldest first, with the `Own` component that a game has put beside it.
    pub fn oldest_first_with<C: Component, Own: Component>(self) -> impl Iterator<Item = (&'w C, &'w Own)> {
        let entities = self.world.get_resource::<OldestFirst<C>>().into_iter().flat_map(OldestFirst::iter);
        entities.map(|entity| self.world.entity(entity)).filter_map(|entity| Some((entity.get()?, entity.get()?)))
    }

    /// Panics for a unit that is not [known](Self::is_known).
    pub fn home(self, unit: UnitId) -> Home {
        let absent = || self.roster.absent(unit).map(|last| last.home);
        self.component(unit).copied().or_else(absent).expect("the unit has been on the map")
    }

    /// The time until a defeated unit respawns. `None` if it is not defeated, or never respawns.
    pub fn returns_in(self, unit: UnitId) -> Option<Ticks> {
        let Life::Defeated { at, .. } = self.life(unit) else { return None };
        self.component(unit).map(|&Respawn(wait)| at + wait - self.now())
    }

    /// The mean position of the living units among `units`.
    pub fn middle_of(self, units: impl IntoIterator<Item = UnitId>) -> Option<Vec2> {
        let living = units.into_iter().map(|unit| self.unit(unit)).filter(UnitView::is_alive);
        let (sum, count) = living.fold((Vec2::ZERO, 0.0), |(sum, count), unit| (sum + unit.at, count + 1.0));
        (count > 0.0).then(|| sum / count)
    }

    pub fn flags(self) -> &'w [Flag] {
        &self.world.resource::<Flags>().0
    }

    pub fn skill(self, skill: SkillId) -> SkillState {
        self.world.resource::<Skills>()[skill].state
    }

    pub fn cooldown(self, skill: SkillId) -> Ticks {
        self.world.resource::<Skills>()[skill].ready_at - self.now()
    }

    pub fn quest(self, quest: QuestId) -> QuestState {
        self.world.resource::<Quests>().0[quest.index()]
    }

    /// How often `event` has happened since launch.
    pub fn times_done(self, event: QuestEvent) -> u32 {
        self.world.resource::<QuestCounters>().total(event)
    }

    /// Whether a unit is doing nothing, and has no order still to carry out.
    pub fn is_idle(self, unit: UnitId) -> bool {
        let is_done = |orders: &StandingOrders| orders.is_empty() || orders.is_holding();
        self.unit(unit).intent == Intent::Idle && self.component(unit).is_none_or(is_done)
    }

    /// The time until a unit's next basic attack can land.
    pub fn attack_ready_in(self, unit: UnitId) -> Ticks {
        self.component(unit).map_or(Ticks::ZERO, |cooldown: &AttackCooldown| cooldown.ready_at - self.now())
    }

    pub fn auto_engage(self) -> bool {
        self.world.resource::<AutoEngage>().0
    }

    /// Whether a unit fits at `at`: on the map, and clear of Buildings and walls. Other units are ignored.
    pub fn is_walkable(self, at: Vec2) -> bool {
        self.ground().is_walkable(at)
    }

    /// Whether a unit could walk straight from `from` to `to` without meeting a Building or wall.
    pub fn is_clear(self, from: Vec2, to: Vec2) -> bool {
        self.ground().is_clear(from, to)
    }

    /// Whether the navigation mesh is ready. If not, a tick that needs a path would wait for it.
    pub fn is_navmesh_ready(self) -> bool {
        self.ground().is_navmesh_ready()
    }

    /// The first `wanted` unit, Building or Scroll that `ray` meets within `reach` metres.
    pub fn pick(self, ray: Ray3d, reach: f32, wanted: impl Fn(Subject) -> bool) -> Option<Subject> {
        self.colliders().pick(ray, reach, wanted)
    }

    /// Cheaper than [`Self::unit`], for a rule that loops over every unit.
    pub fn life(self, unit: UnitId) -> Life {
        self.component(unit).copied().unwrap_or(Life::Away)
    }

    pub(super) fn roster(self) -> &'w Roster {
        self.roster
    }

    pub(super) fn ground(self) -> &'w Ground {
        self.world.resource()
    }

    pub(super) fn colliders(self) -> &'w Colliders {
        self.world.resource()
    }
}
