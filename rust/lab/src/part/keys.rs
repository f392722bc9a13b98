//! The numeric keys of a file's section, declared once for the reader, the model and the manual.

use std::ops::RangeInclusive;

pub struct Key {
    pub name: &'static str,
    pub default: f64,
    pub range: RangeInclusive<f64>,
    pub meaning: &'static str,
}

/// A struct of numbers, one for each key.
pub trait Section: Default {
    const KEYS: &[Key];

    /// The index is into [`Self::KEYS`].
    fn field(&mut self, index: usize) -> &mut f64;
}

macro_rules! section {
    ($(#[$meta:meta])* pub struct $name:ident { $(#[doc = $meaning:literal] $key:ident = $default:expr, $range:expr;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name { $(#[doc = $meaning] pub $key: f64,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $crate::part::Section for $name {
            const KEYS: &[$crate::part::Key] = &[$($crate::part::Key {
                name: stringify!($key),
                default: $default,
                range: $range,
                meaning: $meaning.trim_ascii(),
            },)*];

            fn field(&mut self, index: usize) -> &mut f64 {
                [$(&mut self.$key),*].into_iter().nth(index).expect("the index is that of a key")
            }
        }
    };
}
pub(crate) use section;
