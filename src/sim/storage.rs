//! Mythical Storage: one shared pool of goods, with instant transfer and no cap (GFR-012).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Change, Fact, StockCause};
use crate::rules::{GoodId, Rules};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct MythicalStorage(Vec<u64>);

impl MythicalStorage {
    pub(super) fn opening(rules: &Rules) -> Self {
        Self(rules.goods.iter().map(|(_, good)| good.starting).collect())
    }

    pub(super) fn amount(&self, good: GoodId) -> u64 {
        self.0[good.index()]
    }

    pub(super) fn add(&mut self, good: GoodId, count: u64, cause: StockCause) -> Fact {
        self.set(good, self.amount(good).saturating_add(count), cause)
    }

    /// The order's check has made sure that there is enough.
    pub(super) fn take(&mut self, good: GoodId, count: u64, cause: StockCause) -> Fact {
        self.set(good, self.amount(good) - count, cause)
    }

    fn set(&mut self, good: GoodId, after: u64, cause: StockCause) -> Fact {
        let before = std::mem::replace(&mut self.0[good.index()], after);
        Fact::Stock { good, amount: Change { before, after }, cause }
    }
}
