//! Mythical Storage: one shared pool of goods, with instant transfer and no cap (GFR-012).

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sim::{Change, Fact, GoodId, Rules, StockCause};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct MythicalStorage(Vec<u64>);

impl MythicalStorage {
    pub(in crate::sim) fn initial(rules: &Rules) -> Self {
        Self(rules.goods.iter().map(|(_, good)| good.starting).collect())
    }

    pub(in crate::sim) fn amount(&self, good: GoodId) -> u64 {
        self.0[good.index()]
    }

    pub(in crate::sim) fn add(&mut self, good: GoodId, count: u64, cause: StockCause) -> Fact {
        self.set(good, self.amount(good).saturating_add(count), cause)
    }

    /// The caller must have checked that there is enough.
    pub(in crate::sim) fn take(&mut self, good: GoodId, count: u64, cause: StockCause) -> Fact {
        self.set(good, self.amount(good) - count, cause)
    }

    fn set(&mut self, good: GoodId, after: u64, cause: StockCause) -> Fact {
        let before = std::mem::replace(&mut self.0[good.index()], after);
        Fact::Stock { good, amount: Change { before, after }, cause }
    }
}
