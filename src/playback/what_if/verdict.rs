//! What a fight's what-ifs show, in words. Nothing here is said that their table does not bear out.

use std::cmp::Ordering;

use super::Rerun;
use crate::{
    data::listed,
    playback::{Ending, FightSummary},
    sim::{Outfit, Rules},
};

pub(super) fn of(rules: &Rules, played: &FightSummary, runs: &[Rerun]) -> String {
    let run = |outfit| runs.iter().find(|run| run.outfit == Some(outfit));
    let is_won = played.ending == Ending::Won;
    let turns = |run: &Rerun| run.ending().is_some_and(|ending| (ending == Ending::Won) != is_won);
    let mut sentences = vec![run(Outfit::NoGear).map_or("No gear was used.".into(), |run| of_gear(played, run))];
    if is_won {
        let needs_gear = run(Outfit::NoGear).is_some_and(turns);
        let needed = runs.iter().filter(|run| turns(run)).filter_map(|run| match run.outfit? {
            Outfit::Without(item) if needs_gear => Some(format!("the {}", rules[item].short)),
            Outfit::NoSkills => Some("Skills".into()),
            _ => None,
        });
        let needed: Vec<_> = needed.collect();
        if !needed.is_empty() {
            sentences.push(format!("The win needed {}.", listed(needed)));
        } else if run(Outfit::Bare).is_some_and(turns) && !needs_gear {
            sentences.push("It needed gear or Skills, and either would do.".into());
        }
    } else if run(Outfit::Full).is_some_and(turns) {
        sentences.push("Full gear would have won it.".into());
    }
    sentences.join(" ")
}

fn of_gear(played: &FightSummary, run: &Rerun) -> String {
    let Some(without) = &run.summary else { return "Without gear no fight began.".into() };
    let defeats = |count| if count == 1 { "1 defeat".into() } else { format!("{count} defeats") };
    let [with_gear, bare] = [played, without].map(FightSummary::party_defeats);
    match (played.ending == Ending::Won, without.ending == Ending::Won, with_gear.cmp(&bare)) {
        (true, false, _) => format!("Gear decided it: without, it is {}.", without.ending.word().to_lowercase()),
        (false, true, _) => "It is won without gear, and not with it.".into(),
        (.., Ordering::Less) => format!("Gear was not decisive, but spared {}.", defeats(bare - with_gear)),
        _ => "Gear was not decisive.".into(),
    }
}
