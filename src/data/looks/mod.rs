//! How a scenario looks: its models, its sprites and its scenery. The simulation never reads these.

mod font;
mod models;
mod scenery;
mod sprites;

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::{Deref, Resource, Srgba};
use indexmap::IndexMap;

pub use self::{
    font::PixelFont,
    models::{Axis, Limb, Model, Motion, Part, Shape, Shot, Shown},
    scenery::{Over, Prop, Road, Row, Scatter, Scenery},
    sprites::{SPRITE_SIDE, Sprite},
};
use super::{
    Checker, Id, Table,
    files::{Document, Fault, Name, Owners, keep_or_report},
};

pub type ModelId = Id<Model>;
pub type SpriteId = Id<Sprite>;

/// The model of a dropped Scroll, whichever Skill it teaches.
pub const SCROLL_MODEL: &str = "scroll";
// The ids of the models that every scenario has.
const PLACEHOLDER_MODEL: &str = "placeholder";
pub const WALL_MODEL: &str = "wall_block";
pub const RUBBLE_MODEL: &str = "rubble";

/// The `model` of each definition that has one, by the noun of its table and its id.
pub type Borrowed = HashMap<&'static str, HashMap<Name, Name>>;

#[derive(Resource, Clone, Deref)]
pub struct Looks(#[deref] Arc<Art>);

pub struct Art {
    pub models: Table<Model>,
    pub sprites: Table<Sprite>,
    pub font: PixelFont,
    pub scenery: Scenery,
    /// Additional scenery, for a game with several locations.
    pub lands: Table<Scenery>,
    borrowed: Borrowed,
}

impl Looks {
    /// The id of a definition's model: the one that it borrows, or else its own.
    pub fn model_name<'a, T>(&'a self, table: &'a Table<T>, id: Id<T>) -> &'a Name {
        let own = table.key(id);
        self.borrowed.get(table.noun()).and_then(|models| models.get(own)).unwrap_or(own)
    }

    pub fn model_of<T>(&self, table: &Table<T>, id: Id<T>) -> ModelId {
        self.model(self.model_name(table, id))
    }

    /// The model with that id, or else the placeholder.
    pub fn model(&self, name: &str) -> ModelId {
        self.models
            .id_of(name)
            .or_else(|| self.models.id_of(PLACEHOLDER_MODEL))
            .expect("every scenario has the placeholder")
    }

    pub fn is_placeholder(&self, model: ModelId) -> bool {
        **self.models.key(model) == *PLACEHOLDER_MODEL
    }

    /// Looks up a sprite whose name was checked at load. Panics on any other name.
    pub fn sprite(&self, name: &str) -> SpriteId {
        self.sprites.find(name).expect("loading checks that each sprite in use exists")
    }
}

pub fn load<'a>(
    model_files: impl Iterator<Item = &'a Document>,
    sprite_files: impl Iterator<Item = &'a Document>,
    scenery_file: Option<&Document>,
    land_files: impl Iterator<Item = (Name, &'a Document)>,
    borrowed: Borrowed,
    faults: &mut Vec<Fault>,
) -> Option<Looks> {
    let report = |check: &mut Checker, document, faults: &mut Vec<Fault>| {
        faults.extend(check.finish().err().into_iter().flatten().map(|complaint| complaint.in_document(document)));
    };
    let check = &mut Checker::default();
    let mut models = IndexMap::new();
    let mut owners = Owners::default();
    let mut whole = true;
    for document in model_files {
        match keep_or_report(document.parse::<models::Models>(), faults) {
            Some(file) if owners.claim(document, file.ids(), faults) => file.add_to(&mut models, check),
            _ => whole = false,
        }
        report(check, document, faults);
    }
    for (id, model) in spare_models() {
        models.entry(id).or_insert(model);
    }
    let mut sprites = IndexMap::new();
    let mut font = PixelFont::default();
    let mut owners = Owners::default();
    for document in sprite_files {
        match keep_or_report(document.parse::<sprites::Sprites>(), faults) {
            Some(file) if owners.claim(document, file.ids(), faults) => file.add_to(&mut sprites, &mut font, check),
            _ => whole = false,
        }
        report(check, document, faults);
    }
    // Stop if an art file failed to load, or every use of its art would be reported as a fault too.
    let scenery = scenery_file.map_or(Ok(Scenery::dark()), Document::parse);
    let scenery = keep_or_report(scenery, faults).filter(|_| whole)?;
    let models = Table::new("model", models);
    scenery.check(check, &models);
    if let Some(document) = scenery_file {
        report(check, document, faults);
    }
    let mut lands = IndexMap::new();
    for (name, document) in land_files {
        let land: Scenery = keep_or_report(document.parse(), faults)?;
        land.check(check, &models);
        report(check, document, faults);
        lands.insert(name, land);
    }
    Some(Looks(Arc::new(Art {
        models,
        sprites: Table::new("sprite", sprites),
        font,
        scenery,
        lands: Table::new("land", lands),
        borrowed,
    })))
}

fn spare_models() -> IndexMap<Name, Model> {
    let file = Document::decode("spare_models.ron", include_bytes!("../../../assets/spare_models.ron"));
    let file = file.and_then(|file| file.parse::<models::Models>()).expect("the built-in models are valid");
    let mut models = IndexMap::new();
    file.add_to(&mut models, &mut Checker::default());
    models
}

/// A colour written as `"#RRGGBB"`.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(pub Srgba);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Srgba::hex(text.trim()).map(Self).map_err(|_| format!("\"{text}\" is not a colour like \"#8A5A33\""))
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.0.to_hex()
    }
}

fn one() -> f32 {
    1.0
}

/// Checks that signed values, such as coordinates and angles, are finite and no larger than a map could need.
fn check_measures(check: &mut Checker, field: &str, values: &[f32]) {
    for &value in values {
        check.number(field, value.into(), -2000.0..=2000.0);
    }
}
