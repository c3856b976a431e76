//! What Depths adds to a snapshot. The order of the fields is part of the save format and of the hash.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{State, Tactics, floor::PlacedBreakable};
use crate::games::depths::rules::AbilityId;

/// What follows the [`State`], unless it is all empty, as it always is under the files of the first release.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct AddedState {
    learned: BTreeSet<AbilityId>,
    tactics: Tactics,
    breakables: Vec<PlacedBreakable>,
}

pub(super) fn capture(state: &State) -> Vec<u8> {
    let (tactics, breakables) =
        state.dive.as_ref().map(|dive| (dive.tactics.clone(), dive.floor.breakables.clone())).unwrap_or_default();
    let added = AddedState { learned: state.learned.clone(), tactics, breakables };
    let bytes = if added == AddedState::default() {
        postcard::to_allocvec(state)
    } else {
        postcard::to_allocvec(&(state, added))
    };
    bytes.expect("the state is plain data")
}

pub(super) fn restore(bytes: &[u8]) -> State {
    let (mut state, rest) = postcard::take_from_bytes::<State>(bytes).expect("this revision captured it");
    if !rest.is_empty() {
        let added: AddedState = postcard::from_bytes(rest).expect("this revision captured it");
        state.learned = added.learned;
        if let Some(dive) = &mut state.dive {
            dive.tactics = added.tactics;
            dive.floor.breakables = added.breakables;
        }
    }
    state
}
