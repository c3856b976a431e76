//! The navigation mesh, and the only file that names `oxidized_navigation`.
//!
//! The mesh is one tile over just the part of the map that has obstacles. That makes it a pure
//! function of them: there are no links between tiles, whose order would depend on which finished
//! baking first. So it does not matter which thread bakes it, or when.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy::{
    math::{Rect, UVec2, Vec2, Vec3, Vec3Swizzles},
    tasks::AsyncComputeTaskPool,
    transform::components::Transform,
};
use bevy_rapier3d::parry::shape::Cuboid;
use oxidized_navigation::{
    Area, NavMeshSettings, build_tile_sync,
    conversion::{ColliderType, GeometryCollection, GeometryToConvert},
    query::find_path,
    tiles::NavMeshTiles,
};

/// Metres. The mesh keeps two cells away from an obstacle.
const CELL: f32 = 0.25;
/// Open ground around the obstacles, so that a path can go round the outermost.
const MARGIN: f32 = 4.0;

#[derive(Clone)]
pub(super) struct NavMesh(Arc<Bakery>);

/// The meshes last used under one set of rules. Every game of those rules shares them, what-ifs and restarts included.
#[derive(Default)]
pub(in crate::sim) struct MeshCache(Mutex<Vec<NavMesh>>);

impl MeshCache {
    const MAX_KEPT: usize = 64;

    pub(super) fn around(&self, obstacles: Vec<Rect>, bounds: Option<Rect>) -> NavMesh {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept
            .iter()
            .position(|mesh| mesh.0.obstacles == obstacles && mesh.0.bounds == bounds)
            .map(|index| kept.remove(index));
        let mesh = known.unwrap_or_else(|| NavMesh::around(obstacles, bounds));
        kept.insert(0, mesh.clone());
        kept.truncate(Self::MAX_KEPT);
        mesh
    }
}

struct Bakery {
    obstacles: Vec<Rect>,
    /// Where the ground ends, if an obstacle may be so near that a path would otherwise go round it off the map.
    bounds: Option<Rect>,
    baked: OnceLock<Option<Baked>>,
}

struct Baked {
    centre: Vec2,
    settings: NavMeshSettings,
    tiles: NavMeshTiles,
}

impl NavMesh {
    /// Bakes in the background where there are threads for it, and otherwise on first use.
    fn around(obstacles: Vec<Rect>, bounds: Option<Rect>) -> Self {
        let bakery = Arc::new(Bakery { obstacles, bounds, baked: OnceLock::new() });
        if let Some(pool) = AsyncComputeTaskPool::try_get() {
            let wanted = Arc::downgrade(&bakery);
            pool.spawn(async move { wanted.upgrade().map(|bakery| bakery.baked().is_some()) }).detach();
        }
        Self(bakery)
    }

    pub(super) fn is_baked(&self) -> bool {
        self.0.baked.get().is_some()
    }

    /// Points that lead from near `from` to near `to`. Empty if the mesh knows no way.
    pub(super) fn path(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let Some(Baked { centre, settings, tiles }) = self.0.baked() else { return Vec::new() };
        // Beyond the tile the ground is open, so a path may join it at its nearest point.
        let reach = Vec2::splat(settings.world_half_extents - MARGIN / 2.0);
        let on_tile = |point: Vec2| lift((point - *centre).clamp(-reach, reach), 0.0);
        let path = find_path(tiles, settings, on_tile(from), on_tile(to), Some(MARGIN / 4.0), None);
        path.unwrap_or_default().into_iter().map(|point| point.xz() + *centre).collect()
    }
}

impl Bakery {
    fn baked(&self) -> &Option<Baked> {
        self.baked.get_or_init(|| bake(&self.obstacles, self.bounds))
    }
}

fn bake(obstacles: &[Rect], bounds: Option<Rect>) -> Option<Baked> {
    let covered = obstacles.iter().copied().reduce(|all, next| all.union(next))?.inflate(MARGIN);
    let centre = covered.center();
    let cells = (covered.size().max_element() / CELL).ceil();
    let half_side = cells * CELL / 2.0;
    let settings =
        NavMeshSettings::from_agent_and_bounds(2.0 * CELL, 2.0, half_side, -2.0).with_tile_width(cells as u16);

    let slab = |centre: Vec3, half_size: Vec3, area| GeometryCollection {
        transform: Transform::from_translation(centre),
        geometry_to_convert: GeometryToConvert::Collider(ColliderType::Cuboid(Cuboid::new(half_size.into()))),
        area,
    };
    let tile = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(half_side + MARGIN));
    let floor = bounds.map_or(tile, |map| tile.intersect(Rect { min: map.min - centre, max: map.max - centre }));
    let floor = slab(lift(floor.center(), -0.1), lift(floor.half_size(), 0.1), Some(Area(0)));
    // Obstacles are lower than a unit is tall, because a tall box would leave a walkable island inside it.
    let blocks =
        obstacles.iter().map(|block| slab(lift(block.center() - centre, 0.5), lift(block.half_size(), 0.5), None));

    let tile = build_tile_sync([floor].into_iter().chain(blocks).collect(), UVec2::ZERO, Box::new([]), &settings);
    let mut tiles = NavMeshTiles::default();
    tiles.tiles.insert(UVec2::ZERO, tile);
    Some(Baked { centre, settings, tiles })
}

fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}
