//! How a scenario sounds. The simulation never reads this.
//!
//! A sound's id is a cue, such as `hit`, or a cue and its subject, such as `hit:archer`.

mod clip;
mod recipe;

use std::{path::Path, sync::Arc};

use indexmap::IndexMap;

pub use self::{
    clip::Clip,
    recipe::{Layer, Sound, Wave},
};
use super::{
    Checker, Id, Table,
    files::{Document, Fault, Name, Owners, keep_or_report, unknown},
};

pub type SoundId = Id<Sound>;

/// A clone shares the sounds.
#[derive(Clone)]
pub struct Sounds {
    table: Arc<Table<Sound>>,
    /// Where each cue's sounds are in the table, by subject. The plain cue has an empty subject.
    by_cue: Arc<IndexMap<String, IndexMap<String, SoundId>>>,
}

/// Where the WAV files that sounds name are.
#[derive(Clone, Copy)]
pub enum Clips<'a> {
    In(&'a Path),
    /// They may have moved since a recording was made. A sound whose file is gone is left out.
    PerhapsIn(Option<&'a Path>),
}

impl Sounds {
    /// Reads a scenario's `own` files. The `usual` ones of its game give every sound that those leave out.
    pub fn load<'a>(
        own: impl Iterator<Item = &'a Document>,
        usual: &[Document],
        clips: Clips,
        faults: &mut Vec<Fault>,
    ) -> Self {
        let parse = |document: &Document| document.parse::<recipe::Sounds>();
        let usual = usual.iter().flat_map(|document| parse(document).expect("the built-in sounds are valid").sounds);
        let mut all: IndexMap<Name, Sound> = usual.collect();
        let cues: Vec<_> = all.keys().filter(|id| !id.contains(':')).cloned().collect();

        let mut owners = Owners::default();
        for document in own {
            let Some(file) = keep_or_report(parse(document), faults) else { continue };
            owners.claim(document, file.sounds.keys().map(|id| (format!("sounds.{id}"), id.clone())).collect(), faults);
            let check = &mut Checker::default();
            for (id, mut sound) in file.sounds {
                let is_usable = check.under(format!("sounds.{id}"), |check| {
                    let (cue, _) = split(&id);
                    if !cues.iter().any(|known| **known == *cue) {
                        check.complain("", unknown("cue", cue, cues.iter().map(|known| &**known)));
                    }
                    sound.finish(check, clips)
                });
                if is_usable {
                    all.insert(id, sound);
                }
            }
            faults.extend(check.finish().err().into_iter().flatten().map(|complaint| complaint.in_document(document)));
        }

        let table = Table::new("sound", all);
        let mut by_cue: IndexMap<String, IndexMap<_, _>> = IndexMap::new();
        for id in table.ids() {
            let (cue, subject) = split(table.key(id));
            by_cue.entry(cue.into()).or_default().insert(subject.into(), id);
        }
        Self { table: Arc::new(table), by_cue: Arc::new(by_cue) }
    }

    pub fn table(&self) -> &Table<Sound> {
        &self.table
    }

    /// The sound of `cue` for the first of `subjects` that has one, or else the plain cue's.
    pub fn find(&self, cue: &str, subjects: &[&str]) -> Option<SoundId> {
        let by_subject = self.by_cue.get(cue)?;
        subjects.iter().chain(&[""]).find_map(|&subject| by_subject.get(subject)).copied()
    }
}

/// An id's cue, and its subject, which may be empty.
pub fn split(id: &str) -> (&str, &str) {
    id.split_once(':').map_or((id, ""), |(cue, subject)| (cue.trim(), subject.trim()))
}
