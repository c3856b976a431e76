//! Plans for a scenario in which an army is raised, raids are beaten off, and camps are taken in turn.

use super::{Aim, Errand, Muster, Plan, Work, camps, homes, prey};
use crate::sim::{Game, Rules, Thing};

/// The outline of a plan.
#[derive(Debug, Clone, Copy)]
pub struct War {
    /// How many are recruited, of each kind in turn, before the last camp is attacked.
    pub recruits: usize,
    /// A piece of gear is made with each so many of them.
    pub recruits_per_gear: usize,
    /// How many more follow the army into the field.
    pub reserves: usize,
    pub has_defences: bool,
    /// The first camp is attacked at once and each later one with a larger army, and not all with the whole army.
    pub attacks_early: bool,
}

impl War {
    pub fn is_waged(rules: &Rules) -> bool {
        rules.can_be_won() && !homes(rules).is_empty() && !recruits(rules).is_empty()
    }

    pub fn plan(self, start: Game) -> Plan {
        let rules = start.rules;
        let mut works = self.army(rules);
        let defences = rules.buildings.ids().filter(|&building| self.has_defences && rules.shoots(building));
        works.splice(works.len() / 4..works.len() / 4, defences.map(Work::Place));

        let camps = camps(start);
        let home = homes(rules).first().copied().or(start.party().next().map(|unit| start.home(unit).zone));
        let attacks = camps.iter().enumerate().map(|(index, &camp)| {
            let share = works.len() * index / (camps.len() - 1).max(1);
            let after_works = if self.attacks_early { share } else { works.len() };
            Errand { after_works, waits_at: home, muster: Muster::Living, ..Errand::to(Aim::Clear(camp)) }
        });
        let mut errands: Vec<_> = attacks.collect();
        let before_hunts = usize::from(self.attacks_early).min(errands.len());
        errands.splice(before_hunts..before_hunts, prey(rules).map(|kind| Errand::to(Aim::Hunt(kind))));
        works.extend(recruits(rules).into_iter().cycle().take(self.reserves));
        Plan { works, errands, ..Plan::default() }
    }

    fn army(self, rules: &Rules) -> Vec<Work> {
        let gear =
            rules.recipes.ids_where(|it| matches!(it.output, Thing::Item(item) if !rules[item].users().is_empty()));
        let mut gear = gear.map(Work::Make).collect::<Vec<_>>().into_iter().cycle().take(rules.inventory_slots);
        let mut works = Vec::new();
        for (count, recruit) in recruits(rules).into_iter().cycle().take(self.recruits).enumerate() {
            works.push(recruit);
            works.extend(gear.by_ref().take(usize::from(count % self.recruits_per_gear == 0)));
        }
        works
    }
}

fn recruits(rules: &Rules) -> Vec<Work> {
    rules.recipes.ids_where(|recipe| matches!(recipe.output, Thing::Unit(_))).map(Work::Make).collect()
}
