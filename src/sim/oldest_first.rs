//! A fixed order for entities that have no id: statuses, projectiles and hazards.

use std::marker::PhantomData;

use bevy::{app::App, ecs::prelude::*};

/// Keeps an [`OldestFirst`] for `C`, and has its entities despawned when another game is restored.
pub(super) fn track<C: Component>(app: &mut App) {
    app.insert_resource(OldestFirst::<C> { entities: Vec::new(), of: PhantomData });
    app.register_required_components::<C, Transient>();
    app.add_observer(|added: Trigger<OnAdd, C>, mut order: ResMut<OldestFirst<C>>| order.entities.push(added.entity()));
    app.add_observer(|removed: Trigger<OnRemove, C>, mut order: ResMut<OldestFirst<C>>| {
        order.entities.retain(|&entity| entity != removed.entity());
    });
}

/// The entities that have a `C`, oldest first. A query's order would not be the same after a snapshot is restored.
#[derive(Resource)]
pub struct OldestFirst<C> {
    entities: Vec<Entity>,
    of: PhantomData<fn() -> C>,
}

impl<C> OldestFirst<C> {
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter().copied()
    }
}

/// Marks an entity that belongs to one game in progress.
#[derive(Component, Default)]
pub(super) struct Transient;
