//! Tells the shared mechanics what blocks feet and sight: the zone's layout, and the solid sites that are there now.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use super::View;
use crate::{
    games::campaign::rules::SiteId,
    sim::{Ground, SimCommands},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SolidSites>().add_observer(lay).add_observer(evict);
}

/// The sites that the ground was last laid with.
#[derive(Resource, Default)]
struct SolidSites(Vec<SiteId>);

#[derive(Event)]
pub(super) struct LayGround;

/// Moves aside whoever stands where a site has appeared.
#[derive(Event)]
pub(super) struct Evict;

impl View<'_> {
    pub fn is_in_sight(self, from: Vec2, to: Vec2) -> bool {
        self.game.resource::<Ground>().is_in_sight(from, to)
    }

    /// `to`, or the last point before the wall that hides it from the hero.
    pub(super) fn as_far_as_seen(self, to: Vec2) -> Vec2 {
        self.game.resource::<Ground>().last_in_sight(self.me().at, to)
    }

    fn solid_sites(self) -> impl Iterator<Item = SiteId> {
        let rules = self.rules;
        rules.zones.sites.ids().filter(move |&site| {
            rules.is_corrected
                && rules.zone_of(site) == self.zone()
                && rules[site].footprint().is_some()
                && self.is_there(site)
        })
    }
}

pub(super) fn keep_up(world: &World, mut commands: Commands) {
    if !View::in_world(world).solid_sites().eq(world.resource::<SolidSites>().0.iter().copied()) {
        commands.trigger(LayGround);
        commands.trigger(Evict);
    }
}

fn lay(_: Trigger<LayGround>, world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let layout = view.rules.layout(view.zone());
    let solid: Vec<_> = view.solid_sites().collect();
    let sites = || solid.iter().map(|&site| &view.rules[site]);
    let walls = layout.walls.iter().copied().chain(sites().filter_map(|site| site.footprint()));
    let gates = sites().filter_map(|site| site.blocks.and(site.footprint()));
    let screens = layout.screens.iter().copied().chain(gates).filter(|_| view.rules.is_corrected);
    commands.set_ground(layout.bounds, walls.collect(), screens.collect());
    commands.insert_resource(SolidSites(solid));
}

fn evict(_: Trigger<Evict>, world: &World, mut commands: Commands) {
    let game = View::in_world(world).game;
    for unit in game.units().filter(|unit| unit.is_alive() && !game.is_walkable(unit.at)) {
        commands.teleport(unit.id, unit.at, unit.facing);
    }
}
