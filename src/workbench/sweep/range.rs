//! The range over which a sweep varies one tuning key.

use std::str::FromStr;

use indexmap::IndexMap;
use serde_json::Value;

use crate::data::{Name, check_key, key_matches};

/// `KEY=FROM..TO`, as it is typed.
#[derive(Debug, Clone)]
pub struct WrittenRange {
    key: Name,
    ends: [f64; 2],
}

impl FromStr for WrittenRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "write it as KEY=FROM..TO, such as units.monster.hp=60..120";
        let (key, (from, to)) =
            text.split_once('=').and_then(|(key, ends)| Some((key, ends.split_once("..")?))).ok_or(FORM)?;
        let number = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            number.ok_or_else(|| format!("\"{}\" is not a number such as 30 or 1.5; {FORM}", text.trim()))
        };
        let (from, to) = (number(from)?, number(to)?);
        Ok(Self { key: key.into(), ends: [from.min(to), from.max(to)] })
    }
}

pub(super) struct Range {
    pub(super) key: Name,
    pub(super) from: f64,
    pub(super) to: f64,
    is_whole: bool,
    /// The value of each number that the key stands for, as far as the scenario gives it one.
    present: Vec<f64>,
}

impl Range {
    /// `tunables` are the scenario's numbers and switches.
    pub(super) fn of(written: &WrittenRange, tunables: &IndexMap<String, Value>) -> Result<Self, String> {
        let WrittenRange { key, ends: [from, to] } = written.clone();
        check_key(&key, tunables.keys().map(String::as_str))?;
        let values: Vec<_> = tunables.iter().filter(|(it, _)| key_matches(&key, it)).map(|(_, value)| value).collect();
        if values.iter().any(|value| value.is_boolean()) {
            return Err(format!("{key} is a switch, which has no range; set it in a tuning, and sweep with --tuning"));
        }
        let is_whole = values.iter().any(|value| value.is_u64());
        if is_whole && (from.fract() != 0.0 || to.fract() != 0.0 || from < 0.0) {
            return Err(format!("{key} is a whole number, and not negative, so the ends of its range must be too"));
        }
        Ok(Self { key, from, to, is_whole, present: values.into_iter().filter_map(Value::as_f64).collect() })
    }

    /// The nearest value that is in the range, and round enough to type.
    pub(super) fn snap(&self, value: f64) -> f64 {
        let per_unit = if self.is_whole || self.to - self.from >= 50.0 {
            1.0
        } else if self.to - self.from >= 5.0 {
            10.0
        } else {
            1000.0
        };
        ((value * per_unit).round() / per_unit).clamp(self.from, self.to)
    }

    pub(super) fn at(&self, share: f64) -> f64 {
        match share {
            ..=0.0 => self.from,
            1.0.. => self.to,
            _ => self.snap(self.from + (self.to - self.from) * share),
        }
    }

    /// At most `count` values from one end to the other.
    pub(super) fn steps(&self, count: usize) -> Vec<f64> {
        let mut values: Vec<_> = (0..count).map(|step| self.at(step as f64 / (count - 1) as f64)).collect();
        values.dedup();
        values
    }

    /// The value in the range that is nearest to the scenario's own, or for a key with `*`, to their mean.
    pub(super) fn nearest_to_present(&self) -> f64 {
        if self.present.is_empty() {
            self.at(0.5)
        } else {
            self.snap(self.present.iter().sum::<f64>() / self.present.len() as f64)
        }
    }

    /// The scenario's own value, if the key stands for only one.
    pub(super) fn only_present(&self) -> Option<f64> {
        self.present.first().copied().filter(|first| self.present.iter().all(|value| value == first))
    }

    /// How large a change to `value` is: 0 for none, and nearer to 1 the more times larger or smaller it is.
    pub(super) fn size_of_change(&self, value: f64) -> f64 {
        let sizes = self
            .present
            .iter()
            .map(|&old| if old == value { 0.0 } else { (value - old).abs() / (value.abs() + old.abs()) });
        if self.present.is_empty() { 1.0 } else { sizes.sum::<f64>() / self.present.len() as f64 }
    }
}

/// A whole number is written with no decimal point.
pub(super) fn as_json(value: f64) -> Value {
    if (value as i64) as f64 == value { (value as i64).into() } else { value.into() }
}
