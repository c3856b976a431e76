//! Holds a game to its scenario's targets.

use crate::{
    data::Ticks,
    playback::{Ending, FightSummary, Rerun},
    sim::{Occasion, Target},
    workbench::Account,
};

/// How one game did against one bound of a target.
#[derive(Clone)]
pub struct Judgement {
    pub name: String,
    pub wanted: String,
    pub got: String,
    pub verdict: String,
    /// Zero on target, and about one for a wide miss.
    pub miss: f64,
    /// Whether the game came to the target's occasion.
    is_reached: bool,
}

impl Judgement {
    pub const COLUMNS: [&str; 4] = ["Target", "The design aims at", "This game", ""];

    pub fn is_missed(&self) -> bool {
        self.miss > 0.0
    }

    /// A target that was never reached is not met, even where nothing was missed.
    pub fn is_met(&self) -> bool {
        self.is_reached && !self.is_missed()
    }

    pub fn cells(&self) -> [String; 4] {
        [&self.name, &self.wanted, &self.got, &self.verdict].map(String::clone)
    }
}

/// What the what-ifs say of gear in one fight.
#[derive(Clone, Copy)]
pub(super) struct GearTest {
    pub(super) start: Ticks,
    pub(super) did_decide: bool,
    /// The share of its HP that the party has left without gear. The less, the nearer gear came to deciding.
    pub(super) margin: f64,
}

/// A game as targets see it.
pub(super) struct Evidence<'a> {
    pub(super) end: Ticks,
    pub(super) time_of: &'a dyn Fn(Occasion) -> Option<Ticks>,
    /// `None` for a recording that goes differently when it is played again, of which only times can be judged.
    pub(super) account: Option<&'a Account>,
    pub(super) fights: &'a [GearTest],
}

const ON_TARGET: &str = "on target";

pub(super) fn judge<'a>(targets: impl IntoIterator<Item = &'a Target>, game: &Evidence) -> Vec<Judgement> {
    let of_target = |target: &Target| {
        let time = (game.time_of)(target.when);
        let bounds = game.account.map(|account| bounds(target, account, game, time));
        [timing(target, time)].into_iter().chain(bounds.into_iter().flatten())
    };
    targets.into_iter().flat_map(of_target).collect()
}

fn timing(&Target { ref name, from, to, .. }: &Target, time: Option<Ticks>) -> Judgement {
    let share = |by: Ticks, of: Ticks| f64::from(by.share_of(of));
    let (verdict, miss) = match (time, to) {
        // With no latest time, never is not too early.
        (None, _) => ("not reached".into(), if to.is_some() { 2.0 } else { 0.0 }),
        (Some(at), _) if at < from => (format!("{} early", (from - at).countdown()), share(from - at, from)),
        (Some(at), Some(to)) if at > to => (format!("{} late", (at - to).countdown()), share(at - to, at)),
        (Some(_), _) => (ON_TARGET.into(), 0.0),
    };
    let wanted =
        to.map_or(format!("{} at the earliest", from.clock()), |to| format!("{} to {}", from.clock(), to.clock()));
    Judgement {
        name: name.clone(),
        wanted,
        got: time.map_or("never".into(), Ticks::clock),
        verdict,
        miss,
        is_reached: time.is_some(),
    }
}

fn bounds(target: &Target, account: &Account, game: &Evidence, time: Option<Ticks>) -> Vec<Judgement> {
    let until = time.unwrap_or(game.end);
    let judgement = |what: &str, wanted, got, failing: String, miss: f64| Judgement {
        name: format!("{}: {what}", target.name),
        wanted,
        got,
        verdict: if miss == 0.0 { ON_TARGET.into() } else { failing },
        miss,
        is_reached: time.is_some(),
    };
    let deaths = target.max_deaths.map(|most| {
        let deaths = account.deaths_by(until);
        let over = deaths.saturating_sub(most);
        let miss = f64::from(over) / f64::from(deaths + 1);
        judgement("deaths", format!("{most} at most"), deaths.to_string(), format!("{over} too many"), miss)
    });
    let idle = target.max_idle.map(|most| {
        let idle = account.idle_by(until);
        let failing = format!("{} too long", (idle - most).countdown());
        judgement(
            "longest wait",
            format!("{most} at most"),
            idle.countdown(),
            failing,
            (idle - most).share_of(idle).into(),
        )
    });
    let gear = target.gear_decides.then(|| {
        let fights = || game.fights.iter().filter(|fight| fight.start <= until);
        let decided = fights().filter(|fight| fight.did_decide).count();
        let miss = if decided > 0 { 0.0 } else { 0.1 + fights().map(|fight| fight.margin).fold(1.0, f64::min) };
        let got = format!("{decided} of {}", fights().count());
        judgement("gear", "decides a fight".into(), got, "decided none".into(), miss)
    });
    [deaths, idle, gear].into_iter().flatten().collect()
}

impl GearTest {
    /// `without_gear` is `None` if the party had none.
    pub(super) fn of(played: &FightSummary, without_gear: Option<&Rerun>) -> Self {
        let bare = without_gear.and_then(|run| run.summary.as_ref()).unwrap_or(played);
        let max_hp: u64 = bare.party.iter().map(|fighter| u64::from(fighter.max_hp)).sum();
        Self {
            start: played.start,
            did_decide: played.ending == Ending::Won && bare.ending != Ending::Won,
            margin: bare.party_hp_left() as f64 / max_hp.max(1) as f64,
        }
    }
}
