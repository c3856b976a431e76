//! The Workstation: walking around it, the loadout, and stat points. The shared mechanics handle crafting.

use super::{Event, GameMut, State, View};
use crate::{
    data::Id,
    games::depths::rules::{Cell, Direction, PotionId, Stat, Station},
    sim::{Blocker, Change, Fact, QuestState, RecipeId, Thing},
};

impl<'w> View<'w> {
    pub fn station_at(self, cell: Cell) -> Option<Station> {
        self.rules[self.ground().get(cell).filter(|_| self.state.dive.is_none())?]
            .station
            .filter(|&station| self.rules.stations().any(|it| it == station))
    }

    pub fn potion_name(self, potion: PotionId) -> &'w str {
        &self.game.rules[*self.rules[potion].good].name
    }

    pub fn recipe_of(self, potion: PotionId) -> Option<RecipeId> {
        self.game.rules.recipe_for(Thing::Good(*self.rules[potion].good))
    }

    /// How many of a Potion are in Storage, packed or not.
    pub fn owned(self, potion: PotionId) -> u32 {
        self.game.stored(*self.rules[potion].good).min(u32::MAX.into()) as u32
    }

    /// How many of each Potion a dive would take now: the chosen loadout, limited by Storage and by weight.
    pub fn packed(self) -> Vec<u32> {
        let mut room = self.rules.diver.weight_limit.get();
        let pack = |(id, &chosen): (PotionId, &u32)| {
            let weight = self.rules[id].weight.get();
            // The weights may have been edited since the player chose the loadout.
            let count = chosen.min(self.owned(id)).min(room / weight);
            room -= count * weight;
            count
        };
        self.rules.diver.potions.ids().zip(&self.state.loadout).map(pack).collect()
    }

    pub fn weight_of(self, counts: &[u32]) -> u32 {
        self.rules.diver.potions.iter().zip(counts).map(|((_, potion), count)| count * potion.weight.get()).sum()
    }

    pub fn room_in_loadout(self) -> u32 {
        self.rules.diver.weight_limit.get() - self.weight_of(&self.packed())
    }

    pub(super) fn check_pack(self, potion: PotionId) -> Result<(), Blocker> {
        let packed = self.packed();
        let name = self.potion_name(potion);
        let weight = self.rules[potion].weight.get();
        let room = self.room_in_loadout();
        if packed[potion.index()] == self.owned(potion) {
            Err(Blocker::new(format!("No {name} is left to pack."), "Craft one."))
        } else if weight > room {
            Err(Blocker::new(format!("It weighs {weight}, and there is room for {room}."), "Unpack another Potion."))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_unpack(self, potion: PotionId) -> Result<(), Blocker> {
        match self.packed()[potion.index()] {
            0 => Err(Blocker::new(format!("No {} is packed.", self.potion_name(potion)), "Choose one that is.")),
            _ => Ok(()),
        }
    }
}

impl GameMut<'_> {
    pub(super) fn begin(&mut self) {
        let shared = self.shared.game().rules.clone();
        for building in shared.buildings.ids() {
            self.shared.place(building, Id::new(building.index()));
        }
        for quest in shared.quests.ids() {
            self.shared.set_quest(quest, QuestState::Active { progress: 0 });
        }
        self.shared.clear_journal();
    }

    /// A step in the Workstation, which opens a station if it bumps into one.
    pub(super) fn stroll(&mut self, way: Direction) {
        let to = self.state.at + way.step();
        let station = self.view().station_at(to);
        self.visit(station);
        self.state.facing = way;
        if station.is_none() {
            self.state.at = to;
        }
    }

    pub(super) fn visit(&mut self, station: Option<Station>) {
        if self.state.dive.take().is_some() {
            self.state.at = State::home(self.rules);
            self.state.facing = Direction::default();
        }
        if std::mem::replace(&mut self.state.visiting, station).is_some() && station.is_none() {
            self.shared.record(Fact::Checkpoint);
        }
    }

    pub(super) fn craft(&mut self, potion: PotionId) {
        let view = self.view();
        let recipe = view.recipe_of(potion).expect("the order was checked");
        if self.rules[potion].weight.get() <= view.room_in_loadout() {
            self.pack(potion, 1);
        }
        self.shared.start_job(recipe);
    }

    pub(super) fn pack(&mut self, potion: PotionId, more: i32) {
        let mut packed = self.view().packed();
        let before = packed[potion.index()];
        let after = before.saturating_add_signed(more);
        let chosen = &mut self.state.loadout[potion.index()];
        // Crafting the first of several that have run out must not forget the others.
        *chosen = if more > 0 { after.max(*chosen) } else { after };
        packed[potion.index()] = after;
        // Chosen Potions that have run out stay in the loadout, unless their weight is needed for others.
        while self.view().weight_of(&self.state.loadout) > self.rules.diver.weight_limit.get() {
            let lacking = self.state.loadout.iter_mut().zip(&packed).rfind(|(chosen, packed)| **chosen > **packed);
            *lacking.expect("what is packed fits").0 -= 1;
        }
        self.tell(Event::Packed { potion, count: Change { before, after } });
    }

    pub(super) fn spend(&mut self, stat: Stat) {
        let before = self.view().stats()[stat];
        self.state.points[stat] += 1;
        self.tell(Event::Spent { stat, value: Change { before, after: self.view().stats()[stat] } });
    }
}
