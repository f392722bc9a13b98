//! Declares a record once, for Rust, for its bytes and for the generated Java.

/// Gives a wrapper the layout of what it wraps.
macro_rules! wire_newtype {
    ($name:ident($inner:ty)) => {
        impl $crate::protocol::Wire for $name {
            fn shape() -> $crate::protocol::Shape {
                <$inner as $crate::protocol::Wire>::shape()
            }
            fn write(&self, out: &mut Vec<u8>) {
                $crate::protocol::Wire::write(&self.0, out);
            }
            fn read(input: &mut $crate::protocol::Reader) -> Result<Self, $crate::protocol::WireError> {
                <$inner as $crate::protocol::Wire>::read(input).map(Self)
            }
        }
    };
}

/// Gives a layout to a struct that is declared elsewhere. A value that fails the test after `if` is refused.
macro_rules! wire_struct {
    ($name:ident { $($field:ident: $type:ty),* } $(if $is_valid:expr)?) => {
        impl $crate::protocol::Wire for $name {
            fn shape() -> $crate::protocol::Shape {
                let fields = vec![$((stringify!($field), <$type as $crate::protocol::Wire>::shape())),*];
                $crate::protocol::Shape::Struct($crate::protocol::Record { name: stringify!($name), doc: "", fields })
            }
            fn write(&self, out: &mut Vec<u8>) {
                $($crate::protocol::Wire::write(&self.$field, out);)*
            }
            fn read(input: &mut $crate::protocol::Reader) -> Result<Self, $crate::protocol::WireError> {
                let value = Self { $($field: $crate::protocol::Wire::read(input)?),* };
                $(let value = input.check(value, $is_valid, concat!(stringify!($name), " is out of range"))?;)?
                Ok(value)
            }
        }
    };
}

/// Gives a layout to an enum without fields that is declared elsewhere.
macro_rules! wire_choice {
    ($name:ident { $($variant:ident),* }) => {
        impl $crate::protocol::Wire for $name {
            fn shape() -> $crate::protocol::Shape {
                $crate::protocol::Shape::Choice(stringify!($name), &[$(stringify!($variant)),*])
            }
            fn write(&self, out: &mut Vec<u8>) {
                enum Index { $($variant),* }
                out.push(match self { $(Self::$variant => Index::$variant as u8),* });
            }
            fn read(input: &mut $crate::protocol::Reader) -> Result<Self, $crate::protocol::WireError> {
                let index = usize::from(<u8 as $crate::protocol::Wire>::read(input)?);
                [$(Self::$variant),*].get(index).copied().ok_or_else(|| input.fault(concat!("unknown ", stringify!($name))))
            }
        }
    };
}

/// Declares a struct, an enum of names, or an enum of records (each with braces, even if empty), with its layout.
/// Recordings and the store hold these bytes, so a change to an event or a stored record is a new format: the store's
/// fixtures pin the released layouts.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, PartialEq)]
        pub struct $name { $($(#[$field_meta])* pub $field: $type),* }
        wire_struct!($name { $($field: $type),* });
    };
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$variant_meta])* $variant),* }
        wire_choice!($name { $($variant),* });
    };
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[doc = $doc:literal])* $variant:ident { $($field:ident: $type:ty),* $(,)? }),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $($(#[doc = $doc])* $variant { $($field: $type),* }),* }

        impl $crate::protocol::Wire for $name {
            fn shape() -> $crate::protocol::Shape {
                $crate::protocol::Shape::Union(stringify!($name), vec![$($crate::protocol::Record {
                    name: stringify!($variant),
                    doc: concat!($($doc),*),
                    fields: vec![$((stringify!($field), <$type as $crate::protocol::Wire>::shape())),*],
                }),*])
            }
            fn write(&self, bytes: &mut Vec<u8>) {
                enum Index { $($variant),* }
                match self {$(
                    Self::$variant { $($field),* } => {
                        bytes.push(Index::$variant as u8);
                        $($crate::protocol::Wire::write($field, bytes);)*
                    }
                )*}
            }
            fn read(input: &mut $crate::protocol::Reader) -> Result<Self, $crate::protocol::WireError> {
                enum Index { $($variant),* }
                match <u8 as $crate::protocol::Wire>::read(input)? {
                    $(index if index == Index::$variant as u8 => {
                        Ok(Self::$variant { $($field: $crate::protocol::Wire::read(input)?),* })
                    })*
                    _ => Err(input.fault(concat!("unknown ", stringify!($name)))),
                }
            }
        }
    };
}

/// Declares all that goes one way across the bridge, as a channel for each subject.
macro_rules! channels {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident($type:ty)),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $($variant($type)),* }

        $(impl From<$type> for $name {
            fn from(record: $type) -> Self {
                Self::$variant(record)
            }
        })*

        impl $crate::protocol::Wire for $name {
            fn shape() -> $crate::protocol::Shape {
                $crate::protocol::Shape::Union(stringify!($name), vec![$($crate::protocol::Record {
                    name: stringify!($variant),
                    doc: "",
                    fields: vec![("record", <$type as $crate::protocol::Wire>::shape())],
                }),*])
            }
            fn write(&self, out: &mut Vec<u8>) {
                enum Index { $($variant),* }
                match self {$(
                    Self::$variant(record) => {
                        out.push(Index::$variant as u8);
                        $crate::protocol::Wire::write(record, out);
                    }
                )*}
            }
            fn read(input: &mut $crate::protocol::Reader) -> Result<Self, $crate::protocol::WireError> {
                enum Index { $($variant),* }
                match <u8 as $crate::protocol::Wire>::read(input)? {
                    $(index if index == Index::$variant as u8 => $crate::protocol::Wire::read(input).map(Self::$variant),)*
                    _ => Err(input.fault("unknown channel")),
                }
            }
        }
    };
}
