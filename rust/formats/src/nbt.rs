//! NBT through `fastnbt`, behind a check of depth and lengths, and the field types that the formats share.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use fastnbt::{DeOpts, Tag};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Fault, limits};

/// A document that is known to be well formed. `fastnbt` recurses without limit and panics on some malformed lists, so
/// it sees nothing else.
#[derive(Clone, Copy)]
pub struct Document<'a>(&'a [u8]);

/// A list or compound that the check is inside.
enum Open {
    Compound,
    List { of: Tag, left: usize },
}

impl<'a> Document<'a> {
    pub fn check(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut input = Input(bytes);
        if input.tag()? != Tag::Compound {
            return Err(Fault::damaged("the data is not NBT"));
        }
        input.skip_string()?;
        let mut open = vec![Open::Compound];
        while let Some(innermost) = open.last_mut() {
            let next = match innermost {
                Open::List { left: 0, .. } => None,
                Open::List { of, left } => {
                    *left -= 1;
                    Some(*of)
                }
                Open::Compound => match input.tag()? {
                    Tag::End => None,
                    tag => Some(input.skip_string().map(|()| tag)?),
                },
            };
            match next {
                Some(tag) => open.extend(input.enter(tag)?),
                None => drop(open.pop()),
            }
            if open.len() > limits::NESTING_DEPTH {
                return Err(Fault::TooDeep);
            }
        }
        Ok(Self(bytes))
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T, Fault> {
        fastnbt::from_bytes_with_opts(self.0, DeOpts::new().max_seq_len(self.0.len())).map_err(|error| {
            let cause = error.to_string();
            cause.strip_prefix(PAST_LIMIT).map_or_else(|| Fault::damaged(&cause), |cause| Fault::TooLarge(cause.into()))
        })
    }
}

/// Marks a refusal among the parser's errors, which are only text.
const PAST_LIMIT: &str = "past limit: ";

struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(Fault::Truncated)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn skip(&mut self, byte_count: usize) -> Result<(), Fault> {
        self.0.split_off(..byte_count).map(drop).ok_or(Fault::Truncated)
    }

    fn tag(&mut self) -> Result<Tag, Fault> {
        let [byte] = self.take()?;
        Tag::try_from(byte).map_err(|()| Fault::damaged(format_args!("{byte} is not a kind of NBT tag")))
    }

    fn skip_string(&mut self) -> Result<(), Fault> {
        let length = u16::from_be_bytes(self.take()?);
        self.skip(length.into())
    }

    fn length(&mut self) -> Result<usize, Fault> {
        let length = i32::from_be_bytes(self.take()?);
        match usize::try_from(length) {
            Ok(length) if length <= self.0.len() => Ok(length),
            Ok(length) if length <= limits::BUILD_BYTES => Err(Fault::Truncated),
            _ => Err(Fault::damaged(format_args!("a list declares a size of {length}, which the data cannot hold"))),
        }
    }

    /// Skips a value, or the start of one that holds others.
    fn enter(&mut self, tag: Tag) -> Result<Option<Open>, Fault> {
        let byte_count = match tag {
            Tag::End => return Err(Fault::damaged("a list has entries but no type")),
            Tag::Compound => return Ok(Some(Open::Compound)),
            Tag::List => return Ok(Some(Open::List { of: self.tag()?, left: self.length()? })),
            Tag::String => return self.skip_string().map(|()| None),
            Tag::Byte => 1,
            Tag::Short => 2,
            Tag::Int | Tag::Float => 4,
            Tag::Long | Tag::Double => 8,
            Tag::ByteArray => self.length()?,
            Tag::IntArray => self.length()?.saturating_mul(4),
            Tag::LongArray => self.length()?.saturating_mul(8),
        };
        self.skip(byte_count).map(|()| None)
    }
}

/// The words of a long array that was borrowed as bytes.
pub fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().map(|&word| u64::from_be_bytes(word)).collect()
}

/// The bits that an index into a palette needs.
pub fn index_bits(palette_length: usize) -> u32 {
    palette_length.next_power_of_two().trailing_zeros()
}

/// A list, or a compound's entries in the file's order, of at most `LIMIT`: an entry can be far larger in memory than on disk.
pub struct Capped<T, const LIMIT: usize>(pub Vec<T>);

pub type Entries<V, const LIMIT: usize> = Capped<Entry<V>, LIMIT>;

pub struct Entry<V>(pub String, pub V);

impl<T, const LIMIT: usize> Default for Capped<T, LIMIT> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const LIMIT: usize> Capped<T, LIMIT> {
    fn collect<E: Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Self, E> {
        let mut items = Vec::new();
        while let Some(item) = next()? {
            if items.len() == LIMIT {
                return Err(E::custom(format_args!("{PAST_LIMIT}a list has more than the limit of {LIMIT} entries")));
            }
            items.push(item);
        }
        Ok(Self(items))
    }
}

/// Declares how a type is read from the kinds of tag that it accepts.
macro_rules! visited {
    ([$($generics:tt)*] $type:ty, $expected:literal, $($methods:item)*) => {
        impl<$($generics)*> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Of<T>(PhantomData<T>);
                impl<$($generics)*> Visitor<'de> for Of<$type> {
                    type Value = $type;
                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str($expected)
                    }
                    $($methods)*
                }
                deserializer.deserialize_any(Of::<$type>(PhantomData))
            }
        }
    };
}

visited! { ['de, T: Deserialize<'de>, const LIMIT: usize] Capped<T, LIMIT>, "a list",
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        Capped::collect(|| list.next_element())
    }
}

visited! { ['de, V: Deserialize<'de>, const LIMIT: usize] Entries<V, LIMIT>, "a compound",
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        Capped::collect(|| Ok(map.next_entry()?.map(|(name, value)| Entry(name, value))))
    }
}

/// A position or size, which the game writes as a list and some tools as an int array.
pub struct Triple(pub [i32; 3]);

impl Triple {
    fn of<E: Error>(numbers: &[i32]) -> Result<Self, E> {
        numbers.try_into().map(Triple).map_err(|_| E::invalid_length(numbers.len(), &"three numbers"))
    }
}

visited! { ['de] Triple, "three numbers",
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Triple, A::Error> {
        Triple::of(&Capped::<i32, 16>::collect(|| list.next_element())?.0)
    }
    fn visit_map<A: MapAccess<'de>>(self, array: A) -> Result<Triple, A::Error> {
        Triple::of(&fastnbt::IntArray::deserialize(MapAccessDeserializer::new(array))?)
    }
}

/// A name, or a property's value, which some tools write as a number.
struct Text<'a>(Cow<'a, str>);

visited! { ['de] Text<'de>, "text",
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Text<'de>, E> {
        Ok(Text(text.into()))
    }
    fn visit_str<E: Error>(self, text: &str) -> Result<Text<'de>, E> {
        Ok(Text(text.to_owned().into()))
    }
    fn visit_i64<E: Error>(self, number: i64) -> Result<Text<'de>, E> {
        Ok(Text(number.to_string().into()))
    }
}

/// A palette entry, as commands write it: `minecraft:oak_slab[type=top]`.
pub struct StateName<'a>(pub Cow<'a, str>);

pub type Palette<'a> = Capped<StateName<'a>, { limits::PALETTE_LENGTH }>;

/// Written out as they stand between a state's brackets.
struct Properties(String);

visited! { ['de] Properties, "block properties",
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Properties, A::Error> {
        let mut text = String::new();
        while let Some((Text(name), Text(value))) = map.next_entry()? {
            text.extend([if text.is_empty() { "" } else { "," }, &name, "=", &value]);
        }
        Ok(Properties(text))
    }
}

visited! { ['de: 'a, 'a] StateName<'a>, "a block state",
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<StateName<'a>, E> {
        Ok(StateName(text.into()))
    }
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<StateName<'a>, A::Error> {
        let (mut name, mut properties) = (None, String::new());
        while let Some(Text(key)) = map.next_key()? {
            match &*key {
                // The empty key wraps a bare name in a list that also holds compounds.
                "Name" | "id" | "" => name = Some(map.next_value::<Text>()?.0),
                "Properties" | "properties" => properties = map.next_value::<Properties>()?.0,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        let name = name.ok_or_else(|| A::Error::missing_field("Name"))?;
        Ok(StateName(if properties.is_empty() { name } else { format!("{name}[{properties}]").into() }))
    }
}
