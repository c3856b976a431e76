//! Where a scenario's files come from, and the order in which they are read.

use std::{collections::BTreeMap, fs, path::Path};

use include_dir::{Dir, include_dir};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Loader, Outset, Rules, Saved, Table, Tuning,
    brief::BLANK_MILESTONE,
    looks::{self, Looks},
    raw,
    resolve::{Complaint, resolve},
    tuning,
};
use crate::{
    extensions::LOADERS,
    files::{self, BadInput, Document, Fault, Name, unknown},
};

static BASELINE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/baseline");
static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/trolls");

/// Each is its folders laid over each other, so that none need repeat the Baseline's art.
fn built_in_scenarios() -> impl Iterator<Item = (&'static str, Vec<&'static Dir<'static>>)> {
    let extended = LOADERS.iter().map(|loader| (loader.name, vec![&BASELINE, loader.folder]));
    [("baseline", vec![&BASELINE]), ("trolls", vec![&BASELINE, &EXAMPLE])].into_iter().chain(extended)
}

const FIXED_FILES: [&str; 5] = ["scenario.ron", "economy.ron", "units.ron", "map.ron", "scenery.ron"];
/// Every `.ron` file in this folder holds models.
const MODELS_FOLDER: &str = "models";
/// And every one in this holds more scenery, for an extension with several places.
const LANDS_FOLDER: &str = "lands";
/// And in this, pixel art.
const SPRITES_FOLDER: &str = "sprites";

/// A scenario that is ready to play.
#[derive(Clone)]
pub struct Scenario {
    pub rules: Rules,
    pub looks: Looks,
}

/// The files of a scenario, by their paths inside its folder.
pub struct Source {
    documents: BTreeMap<String, Document>,
    /// It needed no Milestone, or had one, when it was played. The Baseline may have changed since.
    is_recorded: bool,
    pub outset: Outset,
}

impl Source {
    /// Opens the built-in scenario of that name, or else the folder at that path.
    pub fn open(name_or_folder: &Path) -> Result<Self, BadInput> {
        let name = Name::from(&name_or_folder.to_string_lossy());
        let documents = match built_in_scenarios().find(|(built_in, _)| **built_in == *name) {
            Some((name, layers)) => Self::built_in(name, &layers)?,
            None if name_or_folder.is_dir() => Self::folder(name_or_folder)?,
            None => {
                let cause = unknown("built-in scenario", &name, built_in_scenarios().map(|(name, _)| name));
                let path = name_or_folder.display().to_string();
                return Err(Fault::in_file(&path, format!("this is not a folder, and {cause}")).into());
            }
        };
        Ok(Self { documents, is_recorded: false, outset: Outset::default() })
    }

    pub fn is_built_in(name_or_folder: &Path) -> bool {
        built_in_scenarios().any(|(name, _)| *name == *Name::from(&name_or_folder.to_string_lossy()))
    }

    /// From the texts that [`Self::files`] gave, which are now kept in the file `name`.
    pub fn of_texts(name: &str, texts: BTreeMap<String, String>) -> Result<Self, BadInput> {
        if let Some(missing) = FIXED_FILES.iter().find(|&&file| !texts.contains_key(file)) {
            return Err(Fault::in_file(name, format!("its scenario has no {missing}")).into());
        }
        let decode = |(path, text): (String, String)| {
            Ok((path.clone(), Document::decode(format!("{name}/{path}"), text.as_bytes())?))
        };
        Ok(Self {
            documents: texts.into_iter().map(decode).collect::<Result<_, BadInput>>()?,
            is_recorded: true,
            outset: Outset::default(),
        })
    }

    fn built_in(name: &str, layers: &[&Dir]) -> Result<BTreeMap<String, Document>, BadInput> {
        let files = layers.iter().flat_map(|folder| folder.files().chain(folder.dirs().flat_map(Dir::files)));
        files
            .map(|file| {
                let path = file.path().to_string_lossy().replace('\\', "/");
                Document::decode(format!("{name}/{path}"), file.contents()).map(|document| (path, document))
            })
            .collect()
    }

    fn folder(folder: &Path) -> Result<BTreeMap<String, Document>, BadInput> {
        let mut faults = Vec::new();
        let mut paths: Vec<_> = FIXED_FILES.iter().map(|&file| (file.to_owned(), folder.join(file))).collect();
        // Which of these it must have is known once `scenario.ron` is read.
        let extended = LOADERS.iter().flat_map(|loader| loader.files).map(|(name, _)| format!("{name}.ron"));
        paths.extend(extended.map(|file| (file.clone(), folder.join(file))).filter(|(_, path)| path.exists()));
        for inner in [MODELS_FOLDER, LANDS_FOLDER, SPRITES_FOLDER] {
            let path = folder.join(inner);
            match fs::read_dir(&path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
                Ok(entries) => paths.extend(
                    entries
                        .iter()
                        .filter(|entry| files::is_listed(entry, "ron"))
                        .map(|entry| (format!("{inner}/{}", entry.file_name().display()), entry.path())),
                ),
                Err(_) if inner != MODELS_FOLDER && !path.exists() => {}
                Err(error) => {
                    faults.push(Fault::in_file(&path.display().to_string(), format!("cannot be read: {error}")))
                }
            }
        }
        let read =
            |(inner, path): (String, std::path::PathBuf)| Some((inner, keep(Document::read(&path), &mut faults)?));
        let documents = paths.into_iter().filter_map(read).collect();
        BadInput::unless_empty(faults).map(|()| documents)
    }

    /// Each file's path inside the scenario's folder, and its text.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.documents.iter().map(|(path, document)| (path.as_str(), document.text()))
    }

    /// The same for a copy that is to be edited, which will need a Milestone.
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

    /// Every number and switch by its tuning key, of a scenario that loads.
    pub fn values(&self, tuning: Option<&Tuning>) -> IndexMap<String, String> {
        let files = self.gameplay_files(&mut Vec::new());
        let tuned = files.map(|files| if let Some(tuning) = tuning { tuning.apply(files).0 } else { files });
        tuned.map(tuning::values).unwrap_or_default()
    }

    /// Each of `tunings` is applied over those before it.
    pub fn load(&self, tunings: &[&Tuning]) -> Result<Scenario, BadInput> {
        let mut faults: Vec<_> = self.documents.values().flat_map(Document::repeated_keys).collect();
        let mut files = self.gameplay_files(&mut faults);
        if let Some(files) = files.as_mut().filter(|files| is_misnamed_copy(files)) {
            files.scenario.name += " (edited)";
        }
        let rules = files.as_ref().and_then(|files| {
            let locate = |complaint| self.locate(complaint);
            resolve(files, loader_of(files), &self.outset)
                .map_err(|complaints| faults.extend(complaints.into_iter().map(locate)))
                .ok()
        });
        if !self.is_recorded
            && files.as_ref().is_some_and(|files| files.scenario.milestone.is_none() && !is_the_baseline(files))
        {
            let cause = "its rules are not the Baseline's, whatever it is called, so it needs an Extension Milestone (GFR-075): add `milestone: (…)` with \
                 the texts hypothesis, smallest_scope, success_criteria, counter_metrics and baseline_relationship";
            faults.push(self.locate(Complaint { key: "milestone".into(), cause: cause.into() }));
        }
        let within = |folder| self.documents.iter().filter(move |(path, _)| path.starts_with(folder)).map(|it| it.1);
        let lands = self.documents.iter().filter_map(|(path, document)| {
            Some((Name::from(Path::new(path).strip_prefix(LANDS_FOLDER).ok()?.file_stem()?.to_str()?), document))
        });
        let scenery = &self.documents["scenery.ron"];
        let looks = looks::load(within(MODELS_FOLDER), within(SPRITES_FOLDER), scenery, lands, &mut faults);
        if let (Some(files), Some(looks)) = (&files, &looks) {
            faults.extend(missing_art(files, rules.as_ref(), looks).into_iter().map(|it| self.locate(it)));
        }
        BadInput::unless_empty(faults)?;
        let (Some(files), Some(rules), Some(looks)) = (files, rules, looks) else {
            unreachable!("a part that is missing has reported a fault");
        };

        let (mut files, mut rules) = (files, rules);
        for tuning in tunings {
            let mut faults;
            (files, faults) = tuning.apply(files);
            match resolve(&files, loader_of(&files), &self.outset) {
                Ok(tuned) => rules = tuned,
                Err(complaints) => faults.extend(complaints.into_iter().map(|complaint| tuning.blame(complaint))),
            }
            BadInput::unless_empty(faults)?;
        }
        if let Some(saved) = &self.outset.saved {
            check_save(saved, &files, &rules).map_err(|cause| Fault::in_file("the save", cause))?;
        }
        Ok(Scenario { rules, looks })
    }

    fn gameplay_files(&self, faults: &mut Vec<Fault>) -> Option<raw::Files> {
        // All four are read before any is given up on, so that each reports its own mistake.
        let (scenario, economy) = (self.parse("scenario.ron", faults), self.parse("economy.ron", faults));
        let (units, map) = (self.parse("units.ron", faults), self.parse("map.ron", faults));
        let extension = self.extension_files(scenario.as_ref()?, faults);
        Some(raw::Files { scenario: scenario?, economy: economy?, units: units?, map: map?, extension: extension? })
    }

    fn extension_files(&self, scenario: &raw::Scenario, faults: &mut Vec<Fault>) -> Option<Value> {
        let Some(name) = &scenario.extension else { return Some(Value::Null) };
        let fault = |cause| BadInput::from(self.locate(Complaint { key: "extension".into(), cause }));
        let loader = LOADERS.iter().find(|loader| *loader.name == **name);
        let loader = loader.ok_or_else(|| fault(unknown("extension", name, LOADERS.iter().map(|loader| loader.name))));
        let trees = keep(loader, faults)?.files.iter().map(|&(file, read)| {
            let document =
                self.documents.get(&format!("{file}.ron")).ok_or_else(|| fault(format!("it needs a {file}.ron")));
            Some((file.to_owned(), keep(document.and_then(read), faults)?))
        });
        trees.collect::<Vec<_>>().into_iter().collect::<Option<_>>().map(Value::Object)
    }

    fn parse<T: DeserializeOwned>(&self, file: &str, faults: &mut Vec<Fault>) -> Option<T> {
        keep(self.documents[file].parse(), faults)
    }

    fn locate(&self, complaint: Complaint) -> Fault {
        let (file, inner) = complaint.key.split_once('.').unwrap_or((&complaint.key, ""));
        let own = LOADERS.iter().flat_map(|loader| loader.files).find(|(name, _)| *name == file);
        match own.and_then(|_| self.documents.get(&format!("{file}.ron"))) {
            Some(document) => document.fault(inner, format!("{}: {}", complaint.key, complaint.cause)),
            None => complaint.in_document(&self.documents[&format!("{}.ron", raw::Files::holding(&complaint.key))]),
        }
    }
}

fn check_save(saved: &Saved, files: &raw::Files, rules: &Rules) -> Result<(), String> {
    let owner = LOADERS.iter().find(|loader| (loader.is_its_progress)(&saved.progress)).map(|loader| loader.name);
    if let Some(owner) = owner.filter(|&owner| files.scenario.extension.as_deref() != Some(owner)) {
        return Err(format!("is a save of the game \"{owner}\", and not of {}; add --scenario {owner}", rules.name));
    }
    let extension = rules.extension.as_ref().ok_or("does not fit the scenario, which keeps no saves")?;
    extension.check_progress(rules, &saved.progress).map_err(|cause| format!("does not fit the scenario: {cause}"))
}

fn loader_of(files: &raw::Files) -> Option<&'static Loader> {
    LOADERS.iter().find(|loader| files.scenario.extension.as_deref() == Some(loader.name))
}

/// A copy that was changed and not renamed would pass for the Baseline in every title and report.
fn is_misnamed_copy(files: &raw::Files) -> bool {
    let scenario = &files.scenario;
    let has_its_name = scenario.name.trim().eq_ignore_ascii_case("baseline");
    has_its_name && scenario.milestone.is_some() && scenario.extension.is_none() && !is_the_baseline(files)
}

/// By what the files say, however they are laid out. Their targets and questions may differ.
fn is_the_baseline(files: &raw::Files) -> bool {
    let game = |files: &raw::Files| {
        serde_json::to_string(&(&files.scenario.quests, &files.economy, &files.units, &files.map)).ok()
    };
    let baseline = Source::open(Path::new("baseline")).ok();
    baseline
        .and_then(|baseline| baseline.gameplay_files(&mut Vec::new()))
        .is_some_and(|baseline| game(&baseline) == game(files))
}

fn missing_art(files: &raw::Files, rules: Option<&Rules>, looks: &Looks) -> Vec<Complaint> {
    fn lacking<T>(table: &Table<T>, needed: Vec<(String, Name)>) -> impl Iterator<Item = Complaint> {
        needed.into_iter().filter_map(|(key, id)| Some(Complaint { key, cause: table.find(&id).err()? }))
    }
    let extension = rules.and_then(|rules| rules.extension.as_ref());
    let mut needed = extension.map(|extension| extension.art_needed()).unwrap_or_default();
    match extension {
        Some(extension) if extension.is_flat() => needed.sprites.extend(drawn(files)),
        // An extension that did not load has not said which kind of art it wants.
        None if files.scenario.extension.is_some() => {}
        _ => needed.models.extend(drawn(files)),
    }
    lacking(&looks.models, needed.models)
        .chain(lacking(&looks.lands, needed.lands))
        .chain(lacking(&looks.sprites, needed.sprites))
        .collect()
}

/// The key of each definition that is drawn, and the id of its art.
fn drawn(files: &raw::Files) -> Vec<(String, Name)> {
    fn of<'a, T>(table: &'a str, entries: &'a raw::Named<T>) -> impl Iterator<Item = (String, Name)> {
        entries.keys().map(move |id| (format!("{table}.{id}"), id.clone()))
    }
    let (economy, units) = (&files.economy, &files.units);
    of("goods", &economy.goods)
        .chain(of("items", &economy.items))
        .chain(of("buildings", &economy.buildings))
        .chain(of("units", &units.units))
        .chain(of("skills", &units.skills))
        .chain((!units.skills.is_empty()).then(|| ("skills".into(), looks::SCROLL_MODEL.into())))
        .collect()
}

/// Moves a failure into `faults`, so that reading can go on.
pub(super) fn keep<T>(result: Result<T, BadInput>, faults: &mut Vec<Fault>) -> Option<T> {
    result.map_err(|error| faults.extend(error.into_faults())).ok()
}
