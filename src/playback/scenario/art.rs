//! Which art each definition is drawn with, and the checks that join the gameplay files to the art files.

use indexmap::IndexSet;

use super::{GameDefinition, Scenario};
use crate::{
    data::{
        Complaint, Name, Named, Noun, Table,
        files::{Document, Fault, unknown},
        looks::{Borrowed, Looks, SCROLL_MODEL},
    },
    sim::{Building, Files, Good, Item, Skill, UnitKind},
};

/// A definition that is drawn.
struct Drawn<'a> {
    /// The field of the file that holds its table.
    table: &'static str,
    noun: &'static str,
    id: &'a Name,
    model: Option<&'a Name>,
}

fn drawn(files: &Files) -> Vec<Drawn<'_>> {
    fn of<'a, T: Noun, R>(
        table: &'static str,
        entries: &'a Named<R>,
        model: fn(&R) -> &Option<Name>,
    ) -> Vec<Drawn<'a>> {
        entries.iter().map(|(id, entry)| Drawn { table, noun: T::NOUN, id, model: model(entry).as_ref() }).collect()
    }
    let Files { economy, units, .. } = files;
    let tables = [
        of::<Good, _>("goods", &economy.goods, |good| &good.model),
        of::<Item, _>("items", &economy.items, |item| &item.model),
        of::<Building, _>("buildings", &economy.buildings, |building| &building.model),
        of::<UnitKind, _>("units", &units.units, |kind| &kind.model),
        of::<Skill, _>("skills", &units.skills, |skill| &skill.model),
    ];
    tables.into_iter().flatten().collect()
}

pub(super) fn borrowed(files: &Files) -> Borrowed {
    let mut borrowed = Borrowed::new();
    for Drawn { noun, id, model, .. } in drawn(files) {
        let Some(model) = model else { continue };
        borrowed.entry(noun).or_default().insert(id.clone(), model.clone());
        // A Building with HP is a kind of unit too.
        if noun == Building::NOUN && files.economy.buildings[id].hp.is_some() {
            borrowed.entry(UnitKind::NOUN).or_default().insert(id.clone(), model.clone());
        }
    }
    borrowed
}

/// Complains of art that is named and does not exist. A definition that has no model is no mistake, since it gets a
/// placeholder; but one in a flat game needs the sprite with its id.
pub(super) fn missing(
    files: &Files,
    is_flat: bool,
    game: Option<&dyn GameDefinition>,
    looks: &Looks,
) -> Vec<Complaint> {
    fn lacking<T>(table: &Table<T>, needed: Vec<(String, Name)>) -> impl Iterator<Item = Complaint> {
        needed.into_iter().filter_map(|(key, id)| Some(Complaint { key, cause: table.find(&id).err()? }))
    }
    let mut needed = game.map(GameDefinition::art_needed).unwrap_or_default();
    for Drawn { table, id, model, .. } in drawn(files) {
        needed.models.extend(model.map(|model| (format!("{table}.{id}.model"), model.clone())));
        needed.sprites.extend(is_flat.then(|| (format!("{table}.{id}"), id.clone())));
    }
    lacking(&looks.models, needed.models)
        .chain(lacking(&looks.lands, needed.lands))
        .chain(lacking(&looks.sprites, needed.sprites))
        .collect()
}

pub(super) fn unknown_zones(files: &Files, looks: &Looks, scenery: &Document) -> Vec<Fault> {
    let zones = &files.map.map.zones;
    let strays = looks.scenery.zones().filter(|(_, zone)| !zones.contains_key(*zone));
    let complaints =
        strays.map(|(key, zone)| Complaint { key, cause: unknown("zone", zone, zones.keys().map(|key| &**key)) });
    complaints.map(|complaint| complaint.in_document(scenery)).collect()
}

impl Scenario {
    /// A warning for each definition that is drawn as a placeholder.
    pub fn placeholder_warnings(&self) -> Vec<String> {
        fn lacking<'a, T>(looks: &'a Looks, table: &'a Table<T>) -> impl Iterator<Item = &'a Name> {
            table.ids().filter(|&id| looks.is_placeholder(looks.model_of(table, id))).map(|id| table.key(id))
        }
        let Self { rules, looks, .. } = self;
        let scroll = Name::from(SCROLL_MODEL);
        let lacks_scroll = !rules.skills.is_empty() && looks.models.id_of(SCROLL_MODEL).is_none();
        let ids = lacking(looks, &rules.goods)
            .chain(lacking(looks, &rules.items))
            .chain(lacking(looks, &rules.buildings))
            .chain(lacking(looks, &rules.kinds))
            .chain(lacking(looks, &rules.skills))
            .chain(lacks_scroll.then_some(&scroll));
        let ids: IndexSet<_> = ids.filter(|_| !self.game_type.is_flat).collect();
        let warn = |id| {
            format!(
                "\"{id}\" has no model, so a placeholder is drawn. Add a model with that id, or borrow one with `model`."
            )
        };
        ids.into_iter().map(warn).collect()
    }
}
