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

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::written;

    written! {
        struct AutoEngage {
            on: bool,
            range: f64,
        }

        struct Guard {
            aggro: f64,
            leash: f64,
        }

        struct Flee {
            within: f64,
            until: f64,
        }
    }
}

pub fn guard(check: &mut Checker, guard: &raw::Guard) -> Guard {
    Guard { aggro: check.distance("guard.aggro", guard.aggro), leash: check.distance("guard.leash", guard.leash) }
}

pub fn flee(check: &mut Checker, flee: &raw::Flee, is_guard: bool) -> Flee {
    if is_guard {
        check.complain("flee", "a kind has `guard` or `flee`, not both");
    }
    if flee.until < flee.within {
        check.complain("flee.until", format!("is {}, and must be at least `within`, {}", flee.until, flee.within));
    }
    Flee { within: check.distance("flee.within", flee.within), until: check.distance("flee.until", flee.until) }
}
