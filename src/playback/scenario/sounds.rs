//! A scenario's sounds, over the usual ones of its game.

use std::path::Path;

use super::{GameType, Scenario, Source};
use crate::data::{
    files::{Document, Fault},
    sounds::{self, Clips, Sounds},
};

/// Every `.ron` file in this folder holds sounds, and their WAV files lie beside it.
pub const SOUNDS_FOLDER: &str = "sounds";

/// The sounds of the game's first built-in scenario. They stand in for any that a scenario lacks, so one with no
/// `sounds` folder has sound too.
fn usual(game_type: &GameType) -> Vec<Document> {
    let (_, layers) = game_type.scenarios[0];
    let files = layers.iter().filter_map(|layer| layer.get_dir(SOUNDS_FOLDER)).flat_map(|folder| folder.files());
    files.map(|file| Document::decode(SOUNDS_FOLDER, file.contents()).expect("the built-in files are text")).collect()
}

pub(super) fn load<'a>(
    game_type: &GameType,
    own: impl Iterator<Item = &'a Document>,
    clips: Clips,
    faults: &mut Vec<Fault>,
) -> Sounds {
    Sounds::load(own, &usual(game_type), clips, faults)
}

impl Scenario {
    /// The names of the WAV files that its sounds use.
    pub fn wav_files(&self) -> impl Iterator<Item = &Path> {
        self.sounds.table().iter().filter_map(|(_, sound)| Some(Path::new(sound.file.as_ref()?.trim())))
    }
}

impl Source {
    /// A warning for each of the scenario's own sounds whose subject none of its other files names.
    pub fn sound_warnings(&self, scenario: &Scenario) -> Vec<String> {
        let usual = load(scenario.game_type, [].into_iter(), Clips::PerhapsIn(None), &mut Vec::new());
        let others = self.files().filter(|(path, _)| !path.starts_with(SOUNDS_FOLDER));
        let text: String = others.map(|(_, text)| text.to_lowercase()).collect();
        let own = scenario.sounds.table().keys().filter(|id| usual.table().id_of(id).is_none());
        let strays = own.filter_map(|id| {
            let (_, subject) = sounds::split(id);
            (!text.contains(&format!("\"{subject}\"")))
                .then(|| format!("The sound \"{id}\" is never heard, since the scenario has no \"{subject}\"."))
        });
        strays.collect()
    }
}
