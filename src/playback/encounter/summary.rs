//! The summary of a finished fight. Recordings hold these, so fields may be added, with a default, but never renamed.

use serde::{Deserialize, Serialize};

use crate::data::Ticks;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FightSummary {
    /// The names of the zones that the enemies came from.
    pub place: String,
    /// The time of the first hit. `length` runs from there to the last hit.
    pub start: Ticks,
    pub length: Ticks,
    pub ending: Ending,
    pub party: Vec<Fighter>,
    #[serde(rename = "foes")]
    pub enemies: Vec<Fighter>,
    /// HP that the party gained during the fight by equipping gear, and by entering auras.
    pub hp_from_equipping: u64,
    pub hp_from_auras: u64,
    /// What gear did against the same hits, in one sentence. Whether it decided the fight is for the what-ifs to say.
    pub verdict: String,
    /// What each item and Skill did.
    pub findings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Won,
    Lost,
    #[serde(rename = "BrokenOff")]
    Disengaged,
    /// The session ended first.
    Unfinished,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    /// HP when the fight began, or on respawning if the unit was dead then.
    pub hp: u32,
    pub max_hp: u32,
    pub gear: Vec<String>,
    pub skills: Vec<String>,
    /// Damage dealt and taken count only HP really lost, so overkill is left out.
    pub dealt: u64,
    pub taken: u64,
    /// How many times the unit died.
    pub falls: u32,
    pub hp_left: u32,
}

impl Ending {
    pub fn word(self) -> &'static str {
        match self {
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::Disengaged => "Disengaged",
            Self::Unfinished => "Unfinished",
        }
    }
}

impl FightSummary {
    /// A one-line summary, such as "Near camp: won in 12.4 s".
    pub fn headline(&self) -> String {
        let link = if self.ending == Ending::Won { "in" } else { "after" };
        format!("{}: {} {link} {:.1} s", self.place, self.ending.word().to_lowercase(), self.length.seconds())
    }

    /// The names of the figures by which two fights are compared.
    pub const FIGURES: [&str; 7] =
        ["Result", "Length", "Dealt", "Taken", "Enemies defeated", "Party defeats", "Party HP left"];

    pub fn figures(&self) -> [String; 7] {
        [
            self.ending.word().into(),
            format!("{:.1} s", self.length.seconds()),
            sum(&self.party, |fighter| fighter.dealt).to_string(),
            sum(&self.party, |fighter| fighter.taken).to_string(),
            format!("{} of {}", sum(&self.enemies, |fighter| fighter.falls.into()), self.enemies.len()),
            self.party_defeats().to_string(),
            self.party_hp_left().to_string(),
        ]
    }

    pub fn party_defeats(&self) -> u64 {
        sum(&self.party, |fighter| fighter.falls.into())
    }

    /// The HP of those that never fell, since a respawn is no part of what the fight left.
    pub fn party_hp_left(&self) -> u64 {
        sum(&self.party, |fighter| if fighter.falls == 0 { fighter.hp_left.into() } else { 0 })
    }

    pub fn healing(&self) -> String {
        let gear = self.hp_from_equipping;
        let auras = self.hp_from_auras;
        format!("HP gained in the fight: {gear} by equipping or re-equipping, {auras} by entering auras.")
    }
}

fn sum(side: &[Fighter], part: fn(&Fighter) -> u64) -> u64 {
    side.iter().map(part).fold(0, u64::saturating_add)
}

impl Fighter {
    pub const COLUMNS: [&str; 6] = ["Unit", "Entered with", "Gear and Skills", "Dealt", "Took", "Ended"];

    pub fn cells(&self) -> [String; 6] {
        let kit = [&self.gear[..], &self.skills].concat().join(", ");
        let ended = match (self.falls, self.hp_left) {
            (0, hp) => format!("{hp} HP"),
            (1, _) => "Fell".into(),
            (falls, _) => format!("Fell {falls} times"),
        };
        [
            self.name.clone(),
            format!("{}/{} HP", self.hp, self.max_hp),
            if kit.is_empty() { "none".into() } else { kit },
            self.dealt.to_string(),
            self.taken.to_string(),
            ended,
        ]
    }
}
