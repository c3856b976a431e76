//! Macros for the structs that files are read into.

/// Gives each struct the same derives, and refuses unknown fields in all of them.
macro_rules! written {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$field_meta])* pub $field: $type,)* }
    )*};
}
pub(crate) use written;

/// Declares the id type and the noun of each of a game's tables, and lets the game be indexed by those ids.
macro_rules! tables {
    ($game:ident: $($definition:ident, $id:ident, $noun:literal => $file:ident.$table:ident;)*) => {
        pub trait Listed: Sized + 'static {
            fn table(rules: &$game) -> &$crate::data::Table<Self>;
        }

        impl $game {
            /// An id as files spell it.
            pub fn key<T: Listed>(&self, id: $crate::data::Id<T>) -> &$crate::data::files::Name {
                T::table(self).key(id)
            }

            pub fn find<T: Listed>(&self, name: &str) -> Result<$crate::data::Id<T>, String> {
                T::table(self).find(name)
            }
        }

        $(
            pub type $id = $crate::data::Id<$definition>;

            impl $crate::data::Noun for $definition {
                const NOUN: &'static str = $noun;
            }

            impl std::ops::Index<$id> for $game {
                type Output = $definition;

                fn index(&self, id: $id) -> &$definition {
                    &self.$file.$table[id]
                }
            }

            impl Listed for $definition {
                fn table(rules: &$game) -> &$crate::data::Table<Self> {
                    &rules.$file.$table
                }
            }
        )*
    };
}
pub(crate) use tables;
