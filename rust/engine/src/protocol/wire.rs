//! How values are laid out in a batch: little-endian, with no padding, and a 32-bit count before each list or text.

use crate::blocks::StateId;
use crate::grid::{Bounds, ChunkPos, Pos, SectionPos};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed batch at byte {offset}: {fault}")]
pub struct WireError {
    pub offset: usize,
    pub fault: String,
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub fn remaining(&self) -> usize {
        self.bytes.len() - self.offset
    }

    pub fn fault(&self, fault: impl Into<String>) -> WireError {
        WireError { offset: self.offset, fault: fault.into() }
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], WireError> {
        let bytes = *self.bytes[self.offset..].first_chunk().ok_or_else(|| self.fault("it ends inside a record"))?;
        self.offset += N;
        Ok(bytes)
    }

    /// Passes a value on if it is in range.
    pub fn check<T>(&self, value: T, is_valid: impl FnOnce(&T) -> bool, fault: &str) -> Result<T, WireError> {
        if is_valid(&value) { Ok(value) } else { Err(self.fault(fault)) }
    }
}

/// A type's layout, from which the Java side is generated.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Bool,
    Byte,
    Int,
    Long,
    Float,
    Double,
    Text,
    List(Box<Shape>),
    /// One byte: the index of a name.
    Choice(&'static str, &'static [&'static str]),
    Struct(Record),
    /// One byte, the index of a record, and then its fields.
    Union(&'static str, Vec<Record>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: Vec<(&'static str, Shape)>,
}

pub trait Wire: Sized {
    fn shape() -> Shape;
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut Reader) -> Result<Self, WireError>;

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        out
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, WireError> {
        let mut input = Reader::new(bytes);
        let value = Self::read(&mut input)?;
        input.check(value, |_| input.remaining() == 0, "bytes are left over")
    }
}

macro_rules! numbers {
    ($($number:ty => $shape:ident if $is_valid:expr;)*) => {$(
        impl Wire for $number {
            fn shape() -> Shape {
                Shape::$shape
            }
            fn write(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }
            fn read(input: &mut Reader) -> Result<Self, WireError> {
                let number = <$number>::from_le_bytes(input.take()?);
                input.check(number, $is_valid, "a value is not a number")
            }
        }
    )*};
}

numbers! {
    u8 => Byte if |_| true;
    i32 => Int if |_| true;
    u32 => Int if |_| true;
    u64 => Long if |_| true;
    f32 => Float if |number| !number.is_nan();
    f64 => Double if |number| !number.is_nan();
}

impl Wire for bool {
    fn shape() -> Shape {
        Shape::Bool
    }
    fn write(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }
    fn read(input: &mut Reader) -> Result<Self, WireError> {
        Ok(u8::read(input)? != 0)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn shape() -> Shape {
        Shape::List(Box::new(T::shape()))
    }
    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u32).write(out);
        self.iter().for_each(|item| item.write(out));
    }
    fn read(input: &mut Reader) -> Result<Self, WireError> {
        let count = u32::read(input)? as usize;
        input.check(count, |&count| count <= input.remaining(), "a list is longer than the batch")?;
        (0..count).map(|_| T::read(input)).collect()
    }
}

/// Laid out as a list of at most one item.
impl<T: Wire> Wire for Option<T> {
    fn shape() -> Shape {
        Vec::<T>::shape()
    }
    fn write(&self, out: &mut Vec<u8>) {
        u32::from(self.is_some()).write(out);
        self.iter().for_each(|item| item.write(out));
    }
    fn read(input: &mut Reader) -> Result<Self, WireError> {
        let items = Vec::read(input)?;
        Ok(input.check(items, |items| items.len() <= 1, "an optional value is given twice")?.pop())
    }
}

impl Wire for String {
    fn shape() -> Shape {
        Shape::Text
    }
    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u32).write(out);
        out.extend_from_slice(self.as_bytes());
    }
    fn read(input: &mut Reader) -> Result<Self, WireError> {
        String::from_utf8(Vec::read(input)?).map_err(|_| input.fault("a text is not UTF-8"))
    }
}

/// A place, a velocity or a force.
impl Wire for [f64; 3] {
    fn shape() -> Shape {
        let fields = ["x", "y", "z"].map(|axis| (axis, Shape::Double)).to_vec();
        Shape::Struct(Record { name: "Vec3", doc: "", fields })
    }
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|part| part.write(out));
    }
    fn read(input: &mut Reader) -> Result<Self, WireError> {
        let vector = [f64::read(input)?, f64::read(input)?, f64::read(input)?];
        input.check(vector, |vector| vector.iter().all(|part| part.abs() < 1e12), "a vector is out of range")
    }
}

const SECTION_RANGE: std::ops::RangeInclusive<i32> = -(Pos::LIMIT >> 4)..=Pos::LIMIT >> 4;

wire_newtype!(StateId(u32));
wire_struct!(Pos { x: i32, y: i32, z: i32 } if |pos: &Pos| pos.is_within_limit());
wire_struct!(SectionPos { x: i32, y: i32, z: i32 } if |at: &SectionPos| [at.x, at.y, at.z].iter().all(|c| SECTION_RANGE.contains(c)));
wire_struct!(ChunkPos { x: i32, z: i32 } if |at: &ChunkPos| [at.x, at.z].iter().all(|c| SECTION_RANGE.contains(c)));
wire_struct!(Bounds { min: Pos, max: Pos } if |bounds: &Bounds| Bounds::between(bounds.min, bounds.max) == *bounds);
