//! `materials.ron`: the materials that give the hero's hits an element, a colour and a status; and the statuses.

use super::{StoryCondition, Twist, written};
use crate::{
    data::{
        Ref, Table,
        files::{Name, Whole},
        looks::Hex,
    },
    sim::Status,
};

written! {
    struct Materials {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        /// The hero starts with the first material.
        materials: Table<Material>,
        statuses: Table<Status>,
    }

    struct Material {
        name: String,
        model: Name,
        color: Hex,
        #[serde(default)]
        element: Element,
        #[serde(default)]
        status: Option<Ref<Status>>,
        /// What the material adds to each of the hero's powers.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        twists: Vec<Twist>,
        found: StoryCondition,
        /// Tells the player where to look, until the material is found.
        hint: String,
    }

    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    enum Element {
        #[default]
        Physical,
        Divine,
        Umbral,
    }
}
