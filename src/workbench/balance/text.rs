//! The balance figures as tables for a terminal.

use std::io::{self, Write};

use super::{Balance, chains::Plan, hits::gear_name, listed, travel::walkers};
use crate::{
    data::{Table, files::Name},
    sim::{Purpose, Rules},
};

type Row = Vec<String>;

impl Balance {
    /// `best_plan` goes between the tables and the findings.
    pub fn write(&self, rules: &Rules, best_plan: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{} is valid.", self.scenario)?;
        for (title, rows) in [
            ("Production, if placing and hunting take no time", self.chain_rows(rules)),
            ("Several items at once", self.set_rows(rules)),
            ("Recruits", self.recruit_rows(rules)),
            ("Buildings", building_rows(rules)),
            ("Consumables, and Skills with effects", effect_rows(rules)),
            ("Quest rewards and deadlines", reward_rows(rules)),
            ("Triggers", self.trigger_rows(rules)),
            ("Goods that run out", self.limit_rows(rules)),
            ("Hits to kill", self.kill_rows(rules)),
            (
                if rules.kinds.iter().any(|(_, kind)| kind.inflicts.is_some()) {
                    "Hits survived, from full HP and without statuses"
                } else {
                    "Hits survived, from full HP"
                },
                self.survival_rows(rules),
            ),
            (
                if rules.walls.areas().is_empty() {
                    "Travel, in a straight line between centres"
                } else {
                    "Travel, round the walls"
                },
                self.trip_rows(rules),
            ),
            ("Bot results: two fixed styles, which do not search", self.trial_rows(rules)),
        ] {
            write_table(out, title, &rows)?;
        }
        write!(out, "{best_plan}")?;
        for (title, lines) in [("Findings", &self.findings), ("Warnings", &self.warnings)] {
            writeln!(out, "\n{title}{}", if lines.is_empty() { ": none" } else { "" })?;
            lines.iter().try_for_each(|line| writeln!(out, "  - {line}"))?;
        }
        Ok(())
    }

    fn chain_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows = rules.items.iter().map(|(id, item)| {
            let Some(chain) = self.chains.get(rules.items.key(id)) else {
                return vec![item.name.clone(), "never".into()];
            };
            let nth = |index: usize| time(chain.first_three.get(index).copied());
            let bottleneck = listed(chain.bottleneck.iter().map(|building| &*named(&rules.buildings, building).name));
            vec![item.name.clone(), planned(&chain.plan), nth(1), nth(2), time(Some(chain.cadence)), bottleneck]
        });
        headed(["Item", "Earliest", "Second", "Third", "Cadence", "Bottleneck"], rows)
    }

    fn set_rows(&self, rules: &Rules) -> Vec<Row> {
        let name = |items: &[Name]| listed(items.iter().map(|item| &*named(&rules.items, item).name));
        headed(["Items", "Earliest"], self.sets.iter().map(|set| vec![name(&set.items), planned(&set.plan)]))
    }

    fn recruit_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows =
            self.recruits.iter().map(|(kind, &seconds)| vec![named(&rules.kinds, kind).name.clone(), time(seconds)]);
        headed(["Unit", "First by"], rows)
    }

    fn trigger_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows = self.triggers.iter().map(|(id, line)| {
            let every = line.every.map_or("once".into(), |seconds| time(Some(seconds)));
            vec![named(&rules.triggers, id).name.clone(), line.when.clone(), every, line.does.clone()]
        });
        headed(["Trigger", "When", "Every", "Does"], rows)
    }

    fn limit_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows =
            self.limited.iter().map(|(good, count)| vec![named(&rules.goods, good).name.clone(), count.to_string()]);
        headed(["Good", "In all"], rows)
    }

    fn kill_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows = self.hits_to_kill.iter().map(|kill| {
            let [own, target] = kill.kinds.map(|kind| rules[kind].name.clone());
            let own = if kill.items.is_empty() { own } else { format!("{own} with {}", gear_name(rules, &kill.items)) };
            vec![own, target, kill.hits.map_or("never".into(), |hits| hits.to_string()), time(kill.seconds)]
        });
        headed(["Attacker", "Target", "Hits", "First to last"], rows)
    }

    fn survival_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows = self.hits_to_fall.iter().map(|survival| {
            let [own, enemy] = survival.kinds.map(|kind| rules[kind].name.clone());
            vec![
                own,
                gear_name(rules, &survival.items),
                survival.max_hp.to_string(),
                enemy,
                (survival.hits - 1).to_string(),
            ]
        });
        headed(["Unit", "With", "Max HP", "Attacker", "Survives"], rows)
    }

    fn trip_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows = self.travel.iter().map(|trip| {
            let way =
                trip.zones.map(|zone| rules[zone].name.clone()).into_iter().chain([format!("{:.0} m", trip.metres)]);
            way.chain(trip.seconds.values().map(|seconds| format!("{seconds:.1} s"))).collect()
        });
        headed(["From", "To", "Length"].into_iter().chain(walkers(rules).map(|kind| &*rules[kind].name)), rows)
    }

    fn trial_rows(&self, rules: &Rules) -> Vec<Row> {
        let rows = self.trials.iter().map(|trial| {
            let times = trial.quests.values().map(|seconds| time(seconds.map(f64::round)));
            let result = trial.outcome.map(|outcome| format!("{outcome} at {:.0} s", trial.seconds));
            [trial.style.clone()]
                .into_iter()
                .chain(times)
                .chain([trial.party_defeats.to_string()])
                .chain(result)
                .collect()
        });
        let result = self.trials.iter().any(|trial| trial.outcome.is_some()).then_some("Result");
        let quests = rules.quests.iter().map(|(_, quest)| &*quest.name);
        headed(["Style"].into_iter().chain(quests).chain(["Party defeats"]).chain(result), rows)
    }
}

/// The Buildings that have a cost, HP or a deposit.
fn building_rows(rules: &Rules) -> Vec<Row> {
    let rows = rules.buildings.iter().filter_map(|(id, building)| {
        let kind = rules.unit_of(id).map(|unit| rules.kind_of(unit));
        let cells = [
            (!building.cost.is_empty()).then(|| rules.goods_in_words(&building.cost)),
            kind.map(|kind| kind.hp.to_string()),
            kind.and_then(|kind| kind.attack).map(|attack| attack.to_string()),
            building.generates.and_then(|output| output.deposit).map(|amount| amount.to_string()),
        ];
        let row = || [building.name.clone()].into_iter().chain(cells.clone().map(|cell| cell.unwrap_or("none".into())));
        cells.iter().any(Option::is_some).then(|| row().collect())
    });
    headed(["Building", "Cost", "HP", "Attack", "Deposit"], rows)
}

fn effect_rows(rules: &Rules) -> Vec<Row> {
    let items = rules.items.iter().filter_map(|(_, item)| match &item.purpose {
        Purpose::Consume { effects, .. } => Some((&item.name, effects)),
        _ => None,
    });
    let skills = rules.skills.iter().map(|(_, skill)| (&skill.name, &skill.effects));
    let rows = items.chain(skills).filter(|(_, effects)| !effects.is_empty());
    headed(["Name", "Does"], rows.map(|(name, effects)| vec![name.clone(), rules.effects_in_words(effects)]))
}

fn reward_rows(rules: &Rules) -> Vec<Row> {
    let rows = rules.quests.iter().filter_map(|(id, quest)| {
        let reward = rules.reward_in_words(id);
        let deadline = quest.deadline.map(|deadline| deadline.to_string());
        let cells = [deadline, reward];
        cells
            .iter()
            .any(Option::is_some)
            .then(|| [quest.name.clone()].into_iter().chain(cells.map(|cell| cell.unwrap_or("none".into()))).collect())
    });
    headed(["Quest", "Deadline", "Reward"], rows)
}

fn named<'a, T>(table: &'a Table<T>, key: &str) -> &'a T {
    &table[table.find(key).expect("the figures come from these rules")]
}

fn time(seconds: Option<f64>) -> String {
    seconds.map_or("never".into(), |seconds| format!("{} s", (seconds * 100.0).round() / 100.0))
}

fn planned(plan: &Plan) -> String {
    time(Some(plan.seconds)) + if plan.proven { "" } else { " or less" }
}

fn headed<'a>(heading: impl IntoIterator<Item = &'a str>, rows: impl Iterator<Item = Row>) -> Vec<Row> {
    [heading.into_iter().map(str::to_owned).collect()].into_iter().chain(rows).collect()
}

fn write_table(out: &mut impl Write, title: &str, rows: &[Row]) -> io::Result<()> {
    let [heading, _, ..] = rows else { return Ok(()) };
    let width_of =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<_> = (0..heading.len()).filter_map(width_of).collect();
    writeln!(out, "\n{title}")?;
    rows.iter().try_for_each(|row| {
        let line: String = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        writeln!(out, "{}", line.trim_end())
    })
}
