//! Reports on this game's fights. Their what-ifs (reruns with other gear) are simulated on another thread.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use bevy::prelude::*;

use super::{Frame, Jumped, restart::ResetOnRestart};
use crate::playback::{Encounters, FightSummary, Scenario, WhatIf};

const MAX_KEPT: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Encounters>()
        .reset_on_restart::<FightReports>()
        .add_systems(Update, gather.in_set(Frame::ReadJournal));
}

#[derive(Resource, Default)]
pub struct FightReports {
    /// Oldest first.
    pub reports: Vec<FightReport>,
    /// The index of the report that the sheet shows.
    pub shown: usize,
    /// The real time at which the latest fight ended. Cleared when the sheet is opened.
    pub fresh_since: Option<f32>,
}

pub struct FightReport {
    pub summary: FightSummary,
    pub what_if: Arc<OnceLock<WhatIf>>,
}

fn gather(
    scenario: Res<Scenario>,
    time: Res<Time<Real>>,
    mut jumps: EventReader<Jumped>,
    mut encounters: ResMut<Encounters>,
    mut fight_reports: ResMut<FightReports>,
) {
    for fight in encounters.finished.drain(..) {
        // A replay can come past the same fight twice.
        let place = fight_reports.reports.partition_point(|report| report.summary.start < fight.summary.start);
        if fight_reports.reports.get(place).is_none_or(|report| report.summary != fight.summary) {
            let scenario = scenario.clone();
            let what_if = Arc::new(OnceLock::new());
            fight_reports
                .reports
                .insert(place, FightReport { summary: fight.summary.clone(), what_if: what_if.clone() });
            thread::spawn(move || _ = what_if.set(WhatIf::of(&scenario, &fight)));
        }
        let is_over = fight_reports.reports.len() > MAX_KEPT;
        if is_over {
            fight_reports.reports.remove(if place == 0 { MAX_KEPT } else { 0 });
        }
        fight_reports.shown = place.saturating_sub(is_over.into());
        fight_reports.fresh_since = Some(time.elapsed_secs());
    }
    if jumps.read().count() > 0 {
        fight_reports.fresh_since = None;
    }
}
