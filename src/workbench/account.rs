//! What happened in one game, gathered from its journal: enough to rank it, to tell it, and to hold it to targets.

use indexmap::IndexMap;

use crate::{
    data::Ticks,
    games::strategy::plan::Part,
    sim::{Entry, Fact, Occasion, RecipeId, Rules, Thing, UnitId, ZoneId},
};

#[derive(Clone, Default)]
pub struct Account {
    /// The facts that are worth telling.
    facts: Vec<Entry>,
    /// The party's attacks on each zone's own units, in the order in which they began.
    pub(super) outings: IndexMap<ZoneId, Outing>,
    first_fight: Option<Ticks>,
    deaths: Vec<Ticks>,
    last_activity: Ticks,
    /// The start and the end of each idle stretch that was the longest so far.
    idle_records: Vec<[Ticks; 2]>,
}

#[derive(Clone)]
pub(super) struct Outing {
    pub(super) first_hit: Ticks,
    pub(super) last_hit: Ticks,
    pub(super) crew: Vec<UnitId>,
    pub(super) defeated: Vec<UnitId>,
}

impl Account {
    /// For a game that is resumed at `start`.
    pub(super) fn since(start: Ticks) -> Self {
        Self { last_activity: start, ..Self::default() }
    }

    pub fn note(&mut self, rules: &Rules, entry: Entry) {
        let at = entry.at;
        let zone_of = |unit: UnitId| unit.spawn().filter(|_| !rules.is_players(unit)).map(|spawn| rules[spawn].zone);
        match entry.fact {
            Fact::Hit { attacker, target, .. } => {
                let (own, other) = if rules.is_players(attacker) { (attacker, target) } else { (target, attacker) };
                if rules.is_players(own) && rules.may_attack(other, own) {
                    self.first_fight.get_or_insert(at);
                }
                if let Some(zone) = zone_of(target).filter(|_| rules.is_commanded(attacker)) {
                    let begun = || Outing { first_hit: at, last_hit: at, crew: Vec::new(), defeated: Vec::new() };
                    let outing = self.outings.entry(zone).or_insert_with(begun);
                    outing.last_hit = at;
                    if !outing.crew.contains(&attacker) {
                        outing.crew.push(attacker);
                    }
                }
                self.mark_activity(at);
            }
            Fact::Defeated { unit, .. } if rules.is_commanded(unit) => self.deaths.push(at),
            Fact::Defeated { unit, .. } => match zone_of(unit).and_then(|zone| self.outings.get_mut(&zone)) {
                Some(outing) => outing.defeated.push(unit),
                None => self.facts.push(entry),
            },
            Fact::Placed { .. } | Fact::JobStarted { .. } | Fact::Chosen { .. } => {
                self.mark_activity(at);
                self.facts.push(entry);
            }
            Fact::Accepted(quest) if rules[quest].is_automatic => {}
            Fact::SentTo(_) | Fact::SentAgainst(_) | Fact::Accepted(_) | Fact::Used { .. } | Fact::Deployed { .. } => {
                self.mark_activity(at);
            }
            Fact::Crafted { .. }
            | Fact::Spawned { .. }
            | Fact::Recruited { .. }
            | Fact::Destroyed { .. }
            | Fact::Completed(_)
            | Fact::Ended { .. }
            | Fact::LimitMet { .. } => {
                self.facts.push(entry);
            }
            _ => {}
        }
    }

    fn mark_activity(&mut self, at: Ticks) {
        if at - self.last_activity > self.idle_records.last().map_or(Ticks::ZERO, |&[from, to]| to - from) {
            self.idle_records.push([self.last_activity, at]);
        }
        self.last_activity = at;
    }

    pub(super) fn facts(&self) -> impl DoubleEndedIterator<Item = (Ticks, &Fact)> {
        self.facts.iter().map(|entry| (entry.at, &entry.fact))
    }

    pub fn time_of(&self, rules: &Rules, occasion: Occasion) -> Option<Ticks> {
        let first = |wanted: &dyn Fn(&Fact) -> bool| self.facts().find(|(_, fact)| wanted(fact)).map(|(at, _)| at);
        let complete = |quest| first(&|fact| *fact == Fact::Completed(quest));
        match occasion {
            Occasion::FirstFight => self.first_fight,
            Occasion::Crafted(wanted) => first(&|fact| matches!(*fact, Fact::Crafted { item, .. } if item == wanted)),
            Occasion::Complete(quest) => complete(quest),
            Occasion::AllQuests => rules.quests.ids().map(complete).collect::<Option<Vec<_>>>()?.into_iter().max(),
            Occasion::Won => first(&|fact| matches!(fact, Fact::Ended { over, .. } if over.is_won)),
        }
    }

    /// How many times one of the player's units was defeated up to `time`.
    pub fn deaths_by(&self, time: Ticks) -> u32 {
        self.deaths.partition_point(|&at| at <= time) as u32
    }

    pub fn raiders_by(&self, time: Ticks) -> u32 {
        let raiders = self.facts().filter(|&(at, _)| at <= time).map(|(_, fact)| match fact {
            Fact::Spawned { wave, .. } if wave.attack.is_some() => wave.count,
            _ => 0,
        });
        raiders.sum()
    }

    /// The longest stretch up to `time` with no order given and no hit landed.
    pub fn idle_by(&self, time: Ticks) -> Ticks {
        let stretches = self.idle_records.iter().copied().chain([[self.last_activity, time]]);
        stretches.map(|[from, to]| to.min(time) - from).max().unwrap_or_default()
    }

    /// Whether a job was started after the party's first hit on a camp.
    pub(super) fn prepares_after_attacking(&self, rules: &Rules) -> bool {
        let is_camp = |zone| rules.spawns.iter().any(|(_, it)| it.zone == zone && rules[it.kind].attack.is_some());
        let attack = self.outings.iter().find(|&(&zone, _)| is_camp(zone)).map(|(_, outing)| outing.first_hit);
        let last_job = self.facts().rfind(|(_, fact)| matches!(fact, Fact::JobStarted { .. }));
        attack.zip(last_job).is_some_and(|(attack, (job, _))| attack < job)
    }

    /// A Building that stood at launch is used only by a job. A Recipe for an item or a unit must have delivered.
    pub fn uses(&self, rules: &Rules, part: Part) -> bool {
        self.facts().any(|(_, fact)| match (part, fact) {
            (Part::Building(id), &Fact::Placed { building, .. }) => building == id,
            (Part::Building(id), &Fact::JobStarted { recipe, .. }) => rules[recipe].building == id,
            (Part::Recipe(id), &Fact::JobStarted { recipe, .. }) => recipe == id && self.has_delivered(rules, id),
            (Part::Choice(id, number), &Fact::Chosen { quest, choice }) => (quest, choice) == (id, number),
            _ => false,
        })
    }

    fn has_delivered(&self, rules: &Rules, recipe: RecipeId) -> bool {
        let is_its_output = |fact: &Fact| match *fact {
            Fact::Crafted { item, .. } => rules[recipe].output == Thing::Item(item),
            Fact::Recruited { recipe: by, .. } => by == recipe,
            _ => false,
        };
        matches!(rules[recipe].output, Thing::Good(_)) || self.facts().any(|(_, fact)| is_its_output(fact))
    }
}
