//! The AI behaviour of a kind of unit, and its validation.

use crate::data::Checker;

/// What a unit does without orders.
#[derive(Clone, Copy)]
pub enum Behaviour {
    AwaitOrders,
    Guard { aggro: f32, leash: f32 },
    Flee { within: f32, until: f32 },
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

pub fn behaviour(check: &mut Checker, guard: Option<&raw::Guard>, flee: Option<&raw::Flee>) -> Behaviour {
    match (guard, flee) {
        (None, None) => Behaviour::AwaitOrders,
        (Some(guard), None) => Behaviour::Guard {
            aggro: check.distance("guard.aggro", guard.aggro),
            leash: check.distance("guard.leash", guard.leash),
        },
        (None, Some(flee)) => {
            if flee.until < flee.within {
                check.complain(
                    "flee.until",
                    format!("is {}, and must be at least `within`, {}", flee.until, flee.within),
                );
            }
            Behaviour::Flee {
                within: check.distance("flee.within", flee.within),
                until: check.distance("flee.until", flee.until),
            }
        }
        (Some(_), Some(_)) => {
            check.complain("flee", "a kind has `guard` or `flee`, not both");
            Behaviour::AwaitOrders
        }
    }
}
