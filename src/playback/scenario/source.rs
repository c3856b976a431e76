//! Where a scenario's files come from, and the order in which they are read.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use include_dir::Dir;
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{art, named_tunings::TUNINGS_FOLDER, sounds, sounds::SOUNDS_FOLDER};
use crate::{
    data::{
        Checker, Complaint, Tuning, files,
        files::{BadInput, Document, Fault, Name, keep_or_report, unknown},
        looks,
        sounds::Clips,
        tunable_values,
    },
    playback::{GameDefinition, GameType, Games, Saved, Scenario, StartState},
    sim::{BLANK_MILESTONE, Corrections, Definitions, EconomyFile, Files, MapFile, Rules, ScenarioFile, UnitsFile},
};

pub(super) fn built_in_scenarios(
    games: Games,
) -> impl Iterator<Item = (&'static str, &'static [&'static Dir<'static>])> {
    games.iter().flat_map(|game| game.scenarios).copied()
}

const FIXED_FILES: [&str; 2] = ["scenario.ron", "economy.ron"];
/// Every game but a flat (sprite-only) one needs these files too.
const WORLD_FILES: [&str; 3] = ["units.ron", "map.ron", "scenery.ron"];
/// Every `.ron` file in this folder holds models.
const MODELS_FOLDER: &str = "models";
/// Every `.ron` file in this folder holds more scenery, for a game with several locations.
const LANDS_FOLDER: &str = "lands";
/// Every `.ron` file in this folder holds pixel art.
const SPRITES_FOLDER: &str = "sprites";

/// The files of a scenario, by their paths inside its folder.
pub struct Source {
    games: Games,
    documents: BTreeMap<String, Document>,
    /// The files come from a recording, so the Milestone check is skipped: they passed it when they were played, and
    /// the Baseline may have changed since.
    is_recorded: bool,
    /// Where its WAV files are, unless it is built in.
    pub(in crate::playback) sounds_folder: Option<PathBuf>,
    pub start: StartState,
    pub(in crate::playback) corrections: Corrections,
}

impl Source {
    /// Opens the built-in scenario of that name, or else the folder at that path.
    pub fn open(games: Games, name_or_folder: &Path) -> Result<Self, BadInput> {
        let name = Name::from(&name_or_folder.to_string_lossy());
        let documents = match built_in_scenarios(games).find(|(built_in, _)| **built_in == *name) {
            Some((name, layers)) => Self::built_in(name, layers)?,
            None if name_or_folder.is_dir() => Self::folder(games, name_or_folder)?,
            None => {
                let cause = unknown("built-in scenario", &name, built_in_scenarios(games).map(|(name, _)| name));
                let path = name_or_folder.display().to_string();
                return Err(Fault::in_file(&path, format!("this is not a folder, and {cause}")).into());
            }
        };
        let sounds_folder = std::path::absolute(name_or_folder.join(SOUNDS_FOLDER)).ok();
        Ok(Self {
            games,
            documents,
            is_recorded: false,
            sounds_folder: sounds_folder.filter(|_| !Self::is_built_in(games, name_or_folder)),
            start: StartState::default(),
            corrections: Corrections::LATEST,
        })
    }

    pub fn is_built_in(games: Games, name_or_folder: &Path) -> bool {
        built_in_scenarios(games).any(|(name, _)| *name == *Name::from(&name_or_folder.to_string_lossy()))
    }

    /// Rebuilds a source from the texts that [`Self::files`] gave, as stored in the file `name`.
    pub fn of_texts(games: Games, name: &str, texts: BTreeMap<String, String>) -> Result<Self, BadInput> {
        if let Some(missing) = FIXED_FILES.iter().find(|&&file| !texts.contains_key(file)) {
            return Err(Fault::in_file(name, format!("its scenario has no {missing}")).into());
        }
        let decode = |(path, text): (String, String)| {
            Ok((path.clone(), Document::decode(format!("{name}/{path}"), text.as_bytes())?))
        };
        Ok(Self {
            games,
            documents: texts.into_iter().map(decode).collect::<Result<_, BadInput>>()?,
            is_recorded: true,
            sounds_folder: None,
            corrections: Corrections::LATEST,
            start: StartState::default(),
        })
    }

    fn built_in(name: &str, layers: &[&Dir]) -> Result<BTreeMap<String, Document>, BadInput> {
        let files = layers.iter().flat_map(|folder| folder.files().chain(folder.dirs().flat_map(Dir::files)));
        files
            .filter(|file| !file.path().starts_with(TUNINGS_FOLDER))
            .map(|file| {
                let path = file.path().to_string_lossy().replace('\\', "/");
                Document::decode(format!("{name}/{path}"), file.contents()).map(|document| (path, document))
            })
            .collect()
    }

    fn folder(games: Games, folder: &Path) -> Result<BTreeMap<String, Document>, BadInput> {
        let mut faults = Vec::new();
        let mut paths: Vec<_> = FIXED_FILES.iter().map(|&file| (file.to_owned(), folder.join(file))).collect();
        // Which of these files are required is known only once `scenario.ron` is read.
        let own = games.iter().flat_map(|game| game.files).map(|(name, _)| format!("{name}.ron"));
        let optional = WORLD_FILES.map(str::to_owned).into_iter().chain(own);
        paths.extend(optional.map(|file| (file.clone(), folder.join(file))).filter(|(_, path)| path.exists()));
        for inner in [MODELS_FOLDER, LANDS_FOLDER, SPRITES_FOLDER, SOUNDS_FOLDER] {
            let path = folder.join(inner);
            match fs::read_dir(&path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
                Ok(entries) => paths.extend(
                    entries
                        .iter()
                        .filter(|entry| files::is_listed(entry, "ron"))
                        .map(|entry| (format!("{inner}/{}", entry.file_name().display()), entry.path())),
                ),
                Err(_) if !path.exists() => {}
                Err(error) => {
                    faults.push(Fault::in_file(&path.display().to_string(), format!("cannot be read: {error}")))
                }
            }
        }
        let read =
            |(inner, path): (String, PathBuf)| Some((inner, keep_or_report(Document::read(&path), &mut faults)?));
        let documents = paths.into_iter().filter_map(read).collect();
        BadInput::unless_empty(faults).map(|()| documents)
    }

    /// Each file's path inside the scenario's folder, and its text.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.documents.iter().map(|(path, document)| (path.as_str(), document.text()))
    }

    /// Like [`Self::files`], for a copy that is to be edited. Adds a blank Milestone if there is none,
    /// since an edited scenario needs one.
    pub fn editable_files(&self) -> impl Iterator<Item = (&str, String)> {
        const OPENING: &str = "\nScenario(\n";
        let has_milestone =
            self.gameplay_files(&mut Vec::new()).is_some_and(|files| files.scenario.milestone.is_some());
        self.files().map(move |(path, text)| match path {
            "scenario.ron" if !has_milestone => {
                (path, text.replacen(OPENING, &format!("{OPENING}{BLANK_MILESTONE}"), 1))
            }
            _ => (path, text.into()),
        })
    }

    /// Every number and switch that is set, as text, by its tuning key. Expects a scenario that loads.
    pub fn values(&self, tuning: Option<&Tuning>) -> IndexMap<String, String> {
        let set = self.tunables(tuning).into_iter().filter(|(_, value)| !value.is_null());
        set.map(|(key, value)| (key, value.as_f64().map_or(value.to_string(), |number| number.to_string()))).collect()
    }

    /// Like [`Self::values`], as [`tunable_values`] has them.
    pub fn tunables(&self, tuning: Option<&Tuning>) -> IndexMap<String, Value> {
        let files = self.gameplay_files(&mut Vec::new()).map(Files::with_every_key);
        let tuned = files.map(|files| if let Some(tuning) = tuning { tuning.apply(files).0 } else { files });
        tuned.as_ref().map(tunable_values).unwrap_or_default()
    }

    /// Each of `tunings` is applied over those before it.
    pub fn load(&self, tunings: &[&Tuning]) -> Result<Scenario, BadInput> {
        let mut faults: Vec<_> = self.documents.values().flat_map(Document::repeated_keys).collect();
        let mut files = self.gameplay_files(&mut faults);
        if let Some(files) = files.as_mut().filter(|files| is_misnamed_copy(self.games, files)) {
            files.scenario.name = format!("{} (edited)", files.scenario.name.get()).into();
        }
        let rules = files.as_ref().and_then(|files| {
            let locate = |complaint| self.locate(complaint);
            self.resolve(files).map_err(|complaints| faults.extend(complaints.into_iter().map(locate))).ok()
        });
        if !self.is_recorded
            && files
                .as_ref()
                .is_some_and(|files| files.scenario.milestone.is_none() && !is_the_baseline(self.games, files))
        {
            let cause = "its rules are not the Baseline's, whatever it is called, so it needs an Extension Milestone (GFR-075): add `milestone: (…)` with \
                 the texts hypothesis, smallest_scope, success_criteria, counter_metrics and baseline_relationship";
            faults.push(self.locate(Complaint { key: "milestone".into(), cause: cause.into() }));
        }
        let within = |folder| self.documents.iter().filter(move |(path, _)| path.starts_with(folder)).map(|it| it.1);
        let lands = self.documents.iter().filter_map(|(path, document)| {
            Some((Name::from(Path::new(path).strip_prefix(LANDS_FOLDER).ok()?.file_stem()?.to_str()?), document))
        });
        let scenery = self.documents.get("scenery.ron");
        let borrowed = files.as_ref().map(art::borrowed).unwrap_or_default();
        let looks = looks::load(within(MODELS_FOLDER), within(SPRITES_FOLDER), scenery, lands, borrowed, &mut faults);
        if let (Some(files), Some(looks)) = (&files, &looks) {
            let game = rules.as_ref().map(|(_, game)| &**game);
            let missing = art::missing(files, self.game_type(&files.scenario).is_ok_and(|it| it.is_flat), game, looks);
            faults.extend(missing.into_iter().map(|complaint| self.locate(complaint)));
            faults.extend(scenery.into_iter().flat_map(|document| art::unknown_zones(files, looks, document)));
        }
        let clips = match self.sounds_folder.as_deref() {
            Some(folder) if !self.is_recorded => Clips::In(folder),
            folder => Clips::PerhapsIn(folder),
        };
        let game_type = files.as_ref().and_then(|files| self.game_type(&files.scenario).ok());
        let sounds = game_type.map(|game_type| sounds::load(game_type, within(SOUNDS_FOLDER), clips, &mut faults));
        BadInput::unless_empty(faults)?;
        let (Some(mut files), Some(mut rules), Some(looks), Some(sounds)) = (files, rules, looks, sounds) else {
            unreachable!("a part that is missing has reported a fault");
        };

        for tuning in tunings {
            let mut faults;
            (files, faults) = tuning.apply(files.with_every_key());
            match self.resolve(&files) {
                Ok(tuned) => rules = tuned,
                Err(complaints) => faults.extend(complaints.into_iter().map(|complaint| tuning.blame(complaint))),
            }
            BadInput::unless_empty(faults)?;
        }
        let (rules, game) = rules;
        let game_type = self.game_type(&files.scenario)?;
        let scenario =
            Scenario { rules, looks, sounds, game_type, game, saved: self.start.saved.clone().map(Arc::new) };
        if let Some(saved) = &scenario.saved {
            self.check_save(saved, &scenario).map_err(|cause| Fault::in_file("the save", cause))?;
        }
        Ok(scenario)
    }

    fn resolve(&self, files: &Files) -> Result<(Rules, Arc<dyn GameDefinition>), Vec<Complaint>> {
        let check = &mut Checker::default();
        let definitions = Definitions::read(check, files, self.start.seed);
        // A game builds on the shared definitions, so those must be valid first.
        check.finish()?;
        let mut definitions = definitions.expect("there was no complaint");
        definitions.corrections = self.corrections;
        let game_type = self.game_type(&files.scenario).expect("its files were read by its type");
        let game = (game_type.resolve)(check, files.game_files.clone(), &definitions);
        check.finish()?;
        let game = game.expect("there was no complaint");
        Ok((Rules::new(definitions, game.clone()), game))
    }

    fn check_save(&self, saved: &Saved, scenario: &Scenario) -> Result<(), String> {
        let owner = self.games.iter().find(|game| (game.is_its_progress)(&saved.progress));
        if let Some(game) = owner.filter(|owner| owner.name != scenario.game_type.name) {
            let (owner, name) = (game.name, &scenario.rules.name);
            let flag = if game.scenarios.iter().any(|&(it, _)| it == owner) { owner } else { "with its scenario" };
            return Err(format!("is a save of the game \"{owner}\", and not of {name}; add --scenario {flag}"));
        }
        let format = scenario.game.save_format().ok_or("does not fit the scenario, which keeps no saves")?;
        let checked = format.check_progress(&scenario.rules, &saved.progress);
        checked.map_err(|cause| format!("does not fit the scenario: {cause}"))
    }

    fn game_type(&self, scenario: &ScenarioFile) -> Result<&'static GameType, BadInput> {
        let Some(name) = &scenario.extension else { return Ok(&self.games[0]) };
        let extensions = &self.games[1..];
        extensions.iter().find(|game| *game.name == **name).ok_or_else(|| {
            let cause = unknown("extension", name, extensions.iter().map(|game| game.name));
            self.locate(Complaint { key: "extension".into(), cause }).into()
        })
    }

    /// Parses every file before giving up on any, so that each reports its own mistake.
    fn gameplay_files(&self, faults: &mut Vec<Fault>) -> Option<Files> {
        let scenario: Option<ScenarioFile> = self.parse("scenario.ron", faults);
        let economy: Option<EconomyFile> = self.parse("economy.ron", faults);
        let buildings = economy.as_ref().map_or(0, |economy| economy.buildings.len());
        let has = |file| self.documents.contains_key(file);
        let units = if has("units.ron") { self.parse("units.ron", faults) } else { Some(UnitsFile::empty()) };
        let map = if has("map.ron") { self.parse("map.ron", faults) } else { Some(MapFile::with_pads(buildings)) };
        let game_type = keep_or_report(self.game_type(scenario.as_ref()?), faults)?;
        let game_files = self.own_files(game_type, faults);
        Some(Files { scenario: scenario?, economy: economy?, units: units?, map: map?, game_files: game_files? })
    }

    /// An object of the game's own files, if the scenario has every file that its game needs.
    fn own_files(&self, game_type: &GameType, faults: &mut Vec<Fault>) -> Option<Value> {
        let mut needed = |file: &str| {
            let cause = format!("the scenario has no {file}, which its game needs");
            let lacking = || self.documents["scenario.ron"].fault("extension", cause).into();
            keep_or_report(self.documents.get(file).ok_or_else(lacking), faults)
        };
        let world: Vec<_> = WORLD_FILES.into_iter().filter(|_| !game_type.is_flat).map(&mut needed).collect();
        let own: Vec<_> = game_type.files.iter().map(|(name, _)| needed(&format!("{name}.ron"))).collect();
        let trees = game_type.files.iter().zip(own);
        let trees = trees.map(|(&(name, read), file)| Some((name.to_owned(), keep_or_report(read(file?), faults)?)));
        let trees: Option<_> = trees.collect::<Vec<_>>().into_iter().collect();
        trees.filter(|_| world.iter().all(Option::is_some)).map(Value::Object)
    }

    fn parse<T: DeserializeOwned>(&self, file: &str, faults: &mut Vec<Fault>) -> Option<T> {
        keep_or_report(self.documents[file].parse(), faults)
    }

    fn locate(&self, complaint: Complaint) -> Fault {
        let (file, inner) = complaint.key.split_once('.').unwrap_or((&complaint.key, ""));
        let own = self.games.iter().flat_map(|game| game.files).find(|(name, _)| *name == file);
        match own.and_then(|_| self.documents.get(&format!("{file}.ron"))) {
            Some(document) => document.fault(inner, format!("{}: {}", complaint.key, complaint.cause)),
            None => {
                let file = self.documents.get(&format!("{}.ron", Files::file_of_key(&complaint.key)));
                complaint.in_document(file.unwrap_or(&self.documents["scenario.ron"]))
            }
        }
    }
}

/// A copy that was changed and not renamed would pass for the Baseline in every title and report.
fn is_misnamed_copy(games: Games, files: &Files) -> bool {
    let scenario = &files.scenario;
    let has_its_name = scenario.name.get().eq_ignore_ascii_case("baseline");
    has_its_name && scenario.milestone.is_some() && scenario.extension.is_none() && !is_the_baseline(games, files)
}

/// Compares the parsed content, so layout does not matter. The design's targets and questions may differ too.
fn is_the_baseline(games: Games, files: &Files) -> bool {
    let game = |files: &Files| {
        serde_json::to_string(&(
            &files.scenario.quests,
            &files.scenario.triggers,
            &files.economy,
            &files.units,
            &files.map,
        ))
        .ok()
    };
    let baseline = Source::open(games, Path::new("baseline")).ok();
    baseline
        .and_then(|baseline| baseline.gameplay_files(&mut Vec::new()))
        .is_some_and(|baseline| game(&baseline) == game(files))
}
