//! What the player last tried and was refused, so that the HUD shows the refusal only while its cause holds.

use bevy::prelude::*;

use crate::{
    playback::Session,
    sim::{Blocker, Game, Order, SkillId},
    ui::selection::{Aim, Aiming, Selection, flag_to_aim},
};

#[derive(Resource, Default)]
pub struct LastRefusal(Option<(Attempt, Vec<Blocker>)>);

#[derive(Clone)]
pub(super) enum Attempt {
    Order(Order),
    Aim(Aim),
    /// A Skill's key.
    Skill(SkillId),
    Flag,
    /// A click that was no place for what is being aimed.
    Click(Blocker),
}

impl Attempt {
    /// Why the attempt would be refused now.
    pub(super) fn blockers(&self, world: &World) -> Vec<Blocker> {
        let game = Game::of(world);
        let selection = world.resource::<Selection>();
        match *self {
            // What was missing was a selection, which the order itself will always lack.
            Self::Order(ref order) if order.units() == Some(&[]) && !selection.units().is_empty() => Vec::new(),
            Self::Order(ref order) => game.blockers(order),
            Self::Aim(Aim::Cast(skill)) => game.skill_blockers(skill),
            Self::Aim(Aim::Place(building)) => game.placing_blockers(building),
            Self::Aim(Aim::AttackMove) => game.blockers(&Order::Stop(selection.units().to_vec())),
            Self::Aim(Aim::Deploy { .. }) => Vec::new(),
            Self::Skill(skill) => {
                let (name, hero) = (&game.rules[skill].name, game.rules[skill].hero);
                let unselected = (!selection.has(hero)).then(|| {
                    let hero = game.rules.unit_name(hero);
                    Blocker::new(format!("{name} belongs to {hero}, who is not selected."), format!("Select {hero}."))
                });
                game.skill_blockers(skill).into_iter().chain(unselected).collect()
            }
            Self::Flag => flag_to_aim(world).err().into_iter().collect(),
            Self::Click(ref blocker) => world.resource::<Aiming>().0.map(|_| blocker.clone()).into_iter().collect(),
        }
    }

    /// Returns whether the attempt was refused. Not for an order, which the session refuses itself.
    pub(super) fn refuse_if_blocked(self, world: &mut World) -> bool {
        let blockers = self.blockers(world);
        if blockers.is_empty() {
            return false;
        }
        Session::in_window(world).refuse(blockers.clone());
        self.was_refused(world, blockers);
        true
    }

    pub(super) fn was_refused(self, world: &mut World, blockers: Vec<Blocker>) {
        world.insert_resource(LastRefusal(Some((self, blockers))));
    }
}

impl LastRefusal {
    /// What is left of a refusal for these `blockers`. One that was not the player's own is left as it was.
    pub fn still_blocking(world: &World, blockers: &[Blocker]) -> Vec<Blocker> {
        match &world.resource::<Self>().0 {
            Some((attempt, then)) if then == blockers => attempt.blockers(world),
            _ => blockers.to_vec(),
        }
    }
}
