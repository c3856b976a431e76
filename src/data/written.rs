//! Macros for the structs that files are read into.

/// Declares the structs and enums of a file. Each refuses unknown fields, and [checks](super::Check) all of its own.
///
/// `field as "name"` gives a field another name in the file. A tuple variant has one field or two.
macro_rules! written {
    () => {};
    (
        $(#[$meta:meta])*
        struct $name:ident { $($(#[$field_meta:meta])* $field:ident $(as $in_file:literal)?: $type:ty,)* }
        $($rest:tt)*
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$field_meta])* $(#[serde(rename = $in_file)])? pub $field: $type,)* }

        impl $crate::data::Check for $name {
            fn check(&self, check: &mut $crate::data::Checker) {
                $(check.field([$($in_file,)? stringify!($field)][0], &self.$field);)*
            }
        }
        $crate::data::written!($($rest)*);
    };
    (
        $(#[$meta:meta])*
        enum $name:ident {
            $(
                $(#[$variant_meta:meta])*
                $variant:ident $(($inner:ty $(, $second:ty)?))? $({ $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)? })?,
            )*
        }
        $($rest:tt)*
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        pub enum $name {
            $($(#[$variant_meta])* $variant $(($inner $(, $second)?))? $({ $($(#[$field_meta])* $field: $type,)* })?,)*
        }

        impl $crate::data::Check for $name {
            fn check(&self, check: &mut $crate::data::Checker) {
                match self {$(
                    Self::$variant $((
                        $crate::data::written!(@name inner for $inner)
                        $(, $crate::data::written!(@name second for $second))?
                    ))? $({ $($field,)* })? => {
                        check.under(stringify!($variant).to_lowercase(), |_check| {
                            $(
                                <$inner as $crate::data::Check>::check(inner, _check);
                                $(_check.field::<$second>(2, second);)?
                            )?
                            $($(_check.field(stringify!($field), $field);)*)?
                        });
                    }
                )*}
            }
        }
        $crate::data::written!($($rest)*);
    };
    // A repetition must use one of its own fragments, so the pattern that binds a tuple variant's field names its type.
    (@name $binding:ident for $type:ty) => { $binding };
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

            /// Lets the names in files and scripts refer to this game's tables.
            pub fn register_tables(&self, check: &mut $crate::data::Checker) {
                $(check.register_table(&self.$file.$table);)*
            }
        }

        $(
            pub type $id = $crate::data::Id<$definition>;

            $crate::data::nouns!($definition => $noun);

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

/// Says what each definition is called in a message.
macro_rules! nouns {
    ($($definition:ty => $noun:literal),* $(,)?) => {$(
        impl $crate::data::Noun for $definition {
            const NOUN: &'static str = $noun;
        }
    )*};
}
pub(crate) use nouns;
