//! Ordinary scenario folders for the large cases, and games opened from them.

use std::{fmt::Write, fs, path::Path};

use bevy::{
    app::App,
    math::{Rect, Vec2},
    tasks::AsyncComputeTaskPool,
};
use testgame::internal::{
    app::GAMES,
    data::Id,
    playback::{Scenario, Session, Source, headless},
    sim::{Game, Order},
};

/// Metres between neighbours at the start.
const PITCH: f32 = 1.5;

/// A map with square towers on it, and units by their kind in `units.ron`.
pub(crate) struct Field {
    pub(crate) bounds: Rect,
    pub(crate) tower_side: f32,
    pub(crate) towers: Vec<Vec2>,
    pub(crate) units: Vec<(&'static str, Vec2)>,
}

/// Places for `count` units in a block about `centre`, rank by rank from the west.
pub(crate) fn block(count: usize, files: usize, centre: Vec2) -> impl Iterator<Item = Vec2> {
    let size = Vec2::new(count.div_ceil(files) as f32 - 1.0, files as f32 - 1.0);
    (0..count)
        .map(move |index| centre + (Vec2::new((index / files) as f32, (index % files) as f32) - size / 2.0) * PITCH)
}

impl Field {
    /// Writes the scenario, and reads it as `--scenario` does.
    pub(crate) fn scenario(&self) -> Scenario {
        let folder = tempfile::tempdir().unwrap();
        self.write(folder.path());
        let scenario = Source::open(GAMES, folder.path()).and_then(|source| source.load(&[]));
        scenario.unwrap_or_else(|error| panic!("{error}"))
    }

    pub(crate) fn write(&self, folder: &Path) {
        let (mut buildings, mut models, mut pads, mut spawns) = <(String, String, String, String)>::default();
        for (index, at) in self.towers.iter().enumerate() {
            _ = writeln!(buildings, r#""tower_{index}": (name: "Tower", role: "Obstacle"),"#);
            let part = r#"(shape: Box, at: (0, 1.5, 0), size: (5, 3, 5), color: "stone")"#;
            _ = writeln!(models, r#""tower_{index}": (limbs: [(parts: [{part}])]),"#);
            _ = write!(pads, "({}, {}),", at.x, at.y);
        }
        for (index, (kind, at)) in self.units.iter().enumerate() {
            _ = writeln!(
                spawns,
                r#""u{index}": (name: "Unit", kind: "{kind}", zone: "field", at: ({}, {})),"#,
                at.x, at.y
            );
        }
        let (Rect { min, max }, side) = (self.bounds, self.tower_side);
        let map = format!(
            r#"Map(map: (min: ({}, {}), max: ({}, {}), pad_size: {side}, pads: [{pads}],
               zones: {{ "field": (name: "Field", at: (0, 0), radius: 5) }}, spawns: {{ {spawns} }}))"#,
            min.x, min.y, max.x, max.y
        );
        let economy = format!(
            "Economy(goods: {{}}, storage: {{}}, inventory: (slots: 1), gear_slots: {{}}, items: {{}}, recipes: {{}},
             buildings: {{ {buildings} }})"
        );
        let models = format!(r##"Models(palette: {{ "stone": "#938F8A" }}, models: {{ {models} }})"##);

        let baseline = Source::open(GAMES, Path::new("baseline")).unwrap();
        let own = [
            ("scenario.ron", include_str!("scenario.ron")),
            ("units.ron", include_str!("units.ron")),
            ("economy.ron", &economy),
            ("map.ron", &map),
            ("models/towers.ron", &models),
        ];
        fs::create_dir(folder.join("models")).unwrap();
        for (path, text) in baseline.files().chain(own) {
            fs::write(folder.join(path), text).unwrap();
        }
    }
}

/// A game with every tower standing and its navigation mesh baked.
pub(crate) fn open(scenario: &Scenario) -> App {
    // With threads to spare, as in a window, the mesh is baked without being asked for.
    AsyncComputeTaskPool::get_or_init(Default::default);
    let mut app = headless(scenario);
    for building in scenario.rules.buildings.ids() {
        Session::new(&mut app, drop).give(&Order::Place { building, pad: Id::new(building.index()) }).unwrap();
    }
    while !Game::of(app.world()).is_navmesh_ready() {
        std::thread::yield_now();
    }
    app
}
