//! Ids that several files of one folder define between them.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{Document, Fault, Name};

/// Which file defines each id of one kind, such as each model.
#[derive(Default)]
pub struct Owners<'a>(HashMap<Name, &'a Document>);

impl<'a> Owners<'a> {
    /// Registers a file's `ids`, each with its dotted key. Returns false if other files already define some of them,
    /// and reports one fault per such file, since the usual cause is a copy left in the folder.
    pub fn claim(&mut self, document: &'a Document, ids: Vec<(String, Name)>, faults: &mut Vec<Fault>) -> bool {
        let mut clashes: IndexMap<_, Vec<_>> = IndexMap::new();
        for (key, id) in ids {
            let owner = self.0.entry(id.clone()).or_insert(document).name();
            if owner != document.name() {
                clashes.entry(owner).or_default().push((key, id));
            }
        }
        for (other, shared) in &clashes {
            let (key, id) = &shared[0];
            let more =
                if shared.len() > 1 { format!(", and so are {} more ids", shared.len() - 1) } else { String::new() };
            let cause = format!(
                "{key}: \"{id}\" is also in {other}{more}. Every .ron file in that folder is read, so rename the id, or \
                 move a spare copy elsewhere"
            );
            faults.push(document.fault(key, cause));
        }
        clashes.is_empty()
    }
}
