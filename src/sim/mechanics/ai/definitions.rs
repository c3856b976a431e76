//! What a kind of unit does without orders, and the checks of its data. A unit with neither component awaits orders.

use bevy::ecs::component::Component;

use crate::data::Checker;

/// The unit attacks enemies within `aggro` metres, and turns back `leash` metres from its spawn point (GFR-046).
#[derive(Component, Clone, Copy)]
pub struct Guard {
    pub aggro: f32,
    pub leash: f32,
}

/// The unit runs from a threat `within` that many metres, `until` it is that far away (GFR-047).
#[derive(Component, Clone, Copy)]
pub struct Flee {
    pub within: f32,
    pub until: f32,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::{Distance, written};

    written! {
        struct AutoEngage {
            on: bool,
            range: Distance,
        }

        struct Guard {
            aggro: Distance,
            leash: Distance,
        }

        struct Flee {
            within: Distance,
            until: Distance,
        }
    }
}

pub fn guard(guard: &raw::Guard) -> Guard {
    Guard { aggro: guard.aggro.get(), leash: guard.leash.get() }
}

pub fn flee(check: &mut Checker, flee: &raw::Flee, is_guard: bool) -> Flee {
    let within = flee.within.get();
    let until = flee.until.get();
    if is_guard {
        check.complain("flee", "a kind has `guard` or `flee`, not both");
    }
    if until < within {
        check.complain("flee.until", format!("is {until}, and must be at least `within`, {within}"));
    }
    Flee { within, until }
}
