//! The one declaration from which a law's function and its entry in the catalogue both come.

use super::{Kind, Value};

/// A type that a law takes or gives.
pub(crate) trait Scalar {
    const KIND: Kind;
}

impl Scalar for f64 {
    const KIND: Kind = Kind::Float;
}

impl Scalar for i32 {
    const KIND: Kind = Kind::Integer { least: i32::MIN as i64, most: i32::MAX as i64 };
}

impl Scalar for u32 {
    const KIND: Kind = Kind::Integer { least: 0, most: u32::MAX as i64 };
}

impl Scalar for bool {
    const KIND: Kind = Kind::Bool;
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

macro_rules! scalar {
    () => {
        f64
    };
    ($type:ty) => {
        $type
    };
}

/// After the module's doc and name, each law reads `name(parameter "unit", …) -> "unit" { body }`. A quantity is an
/// `f64` unless `as TYPE` follows its unit. The unit of a pure number is "1", and "any" is the caller's choice.
macro_rules! laws {
    (
        $(#[doc = $about:literal])+
        mod $module:ident;
        $(
            $(#[doc = $doc:literal])+
            $name:ident($($parameter:ident $unit:literal $(as $type:ty)?),* $(,)?)
                -> $result_unit:literal $(as $result:ty)? $body:block
        )*
    ) => {
        $(
            $(#[doc = $doc])+
            #[doc = concat!($("\n - `", stringify!($parameter), "`: ", $unit,)* "\n - result: ", $result_unit)]
            #[inline]
            pub fn $name($($parameter: $crate::catalogue::scalar!($($type)?)),*)
                -> $crate::catalogue::scalar!($($result)?) $body
        )*

        pub(crate) const MODULE: $crate::catalogue::Module = {
            use $crate::catalogue::{Law, Module, Parameter, Scalar, scalar};
            Module {
                name: stringify!($module),
                doc: concat!($($about),+).trim_ascii(),
                laws: &[$(Law {
                    module: stringify!($module),
                    name: stringify!($name),
                    doc: concat!($($doc),+).trim_ascii(),
                    parameters: &[$(Parameter {
                        name: stringify!($parameter),
                        unit: $unit,
                        kind: <scalar!($($type)?)>::KIND,
                    }),*],
                    result_unit: $result_unit,
                    result_kind: <scalar!($($result)?)>::KIND,
                    run: |arguments| {
                        let &[$($parameter),*] = arguments else { return None };
                        Some($name($($parameter $(as $type)?),*).into())
                    },
                }),*],
            }
        };
    };
}

pub(crate) use {laws, scalar};
