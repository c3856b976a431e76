//! The bot report's tables: level and time for each segment of the story, beside the design's budget.

use crate::{games::campaign::sim::View, playback::Figures};

/// A segment that ends more levels than this from its target is worth a warning.
const LEVEL_SLACK: u32 = 1;
const MANY_DEATHS: u32 = 5;

pub(super) fn of(view: View) -> Vec<Figures> {
    let rules = view.rules;
    let tally = view.tally();
    let segments = rules.story.segments.iter().map(|(id, segment)| {
        let least = segment.least_minutes.get();
        let most = segment.most_minutes.get();
        let budget = if least == most { format!("{least} min") } else { format!("{least} to {most} min") };
        let (time, level) = tally
            .segments
            .get(&id)
            .map_or(("not reached".into(), String::new()), |(time, level)| (time.clock(), level.to_string()));
        [segment.name.clone(), time, budget, level, segment.ends_at_level.get().to_string()]
    });
    let areas = tally.areas.iter().map(|(&area, &(time, level))| {
        let fighting = tally.fighting.get(&area).map_or(0.0, |fighting| fighting.share_of(time));
        [rules[area].name.clone(), time.clock(), format!("{:.0}%", 100.0 * fighting), level.to_string()]
    });
    let feats = tally.feats.iter().map(|(feat, (count, xp))| [format!("{feat:?}"), count.to_string(), xp.to_string()]);
    let title = format!(
        "{} on {}; score {}, deaths {}",
        view.title(),
        rules[view.journey.difficulty].name,
        view.hero.score,
        tally.deaths
    );
    vec![
        Figures::new(&title, ["Segment", "Time", "Budget for a person", "Level", "Target"], segments),
        Figures::new("Areas", ["Area", "Time", "In a fight", "Level on leaving"], areas),
        Figures::new("Where the XP came from", ["Kind", "Count", "XP"], feats),
    ]
}

pub(super) fn warnings(view: View) -> Vec<String> {
    let rules = view.rules;
    let tally = view.tally();
    let present = view.step().map(|step| *rules[step].segment);
    let ended = tally
        .segments
        .iter()
        .filter(|(id, _)| Some(**id) != present)
        .map(|(&id, &(time, level))| (&rules[id], time, level));
    let mut warnings = Vec::new();
    for (segment, time, level) in ended {
        let name = &segment.name;
        let target = segment.ends_at_level.get();
        let most = segment.most_minutes.get();
        if level.abs_diff(target) > LEVEL_SLACK {
            warnings.push(format!("{name} ended at level {level}, and the target is {target}."));
        }
        if time.seconds() > 60.0 * f64::from(most) {
            warnings
                .push(format!("{name} took {}, and a person is meant to need {most} minutes at most.", time.clock()));
        }
    }
    warnings.extend((tally.deaths >= MANY_DEATHS).then(|| format!("It fell {} times.", tally.deaths)));
    warnings
}
