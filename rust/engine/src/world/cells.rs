//! The 4,096 cells of a section, as indices into a palette.

use crate::blocks::StateId;
use crate::grid::SectionPos;
use crate::protocol::{Reader, Record, Shape, Wire, WireError};

const COUNT: usize = SectionPos::CELL_COUNT;

#[derive(Clone, Debug)]
pub struct Cells<T = StateId> {
    palette: Vec<T>,
    indices: Indices,
}

#[derive(Clone, Debug)]
enum Indices {
    Uniform,
    Narrow(Box<[u8; COUNT]>),
    Wide(Box<[u16; COUNT]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackingError {
    #[error("{0} bits for each block is out of range")]
    Width(u8),
    #[error("the blocks take {found} words, where their width calls for {expected}")]
    Length { found: usize, expected: usize },
    #[error("a block is not in the section's palette")]
    Index,
}

impl<T: Copy + Eq> Cells<T> {
    pub fn uniform(value: T) -> Self {
        Self { palette: vec![value], indices: Indices::Uniform }
    }

    pub fn from_fn(mut value_at: impl FnMut(usize) -> T) -> Self {
        let mut cells = Self::uniform(value_at(0));
        (1..COUNT).for_each(|index| cells.set(index, value_at(index)));
        cells
    }

    /// Unpacks the game's layout: indices fill each word from its low bits, and never span two.
    pub fn from_packed(palette: Vec<T>, bits: u8, words: &[u64]) -> Result<Self, PackingError> {
        if bits == 0 {
            return palette.first().map(|&value| Self::uniform(value)).ok_or(PackingError::Index);
        }
        let indices = if bits <= 8 {
            let indices = unpack(bits, words, |index| index as u8)?;
            let highest = indices.iter().fold(0, |highest, &index| highest.max(index));
            (usize::from(highest) < palette.len()).then_some(Indices::Narrow(indices))
        } else if bits <= 16 {
            let indices = unpack(bits, words, |index| index as u16)?;
            indices.iter().all(|&index| usize::from(index) < palette.len()).then_some(Indices::Wide(indices))
        } else {
            return Err(PackingError::Width(bits));
        };
        Ok(Self { palette, indices: indices.ok_or(PackingError::Index)? })
    }

    /// The inverse of [`Self::from_packed`], as narrow as the palette allows.
    pub fn to_packed(&self) -> (u8, Vec<u64>) {
        let bits = (usize::BITS - (self.palette.len() - 1).leading_zeros()) as usize;
        let Some(per_word) = 64usize.checked_div(bits) else { return (0, Vec::new()) };
        let mut words = vec![0; COUNT.div_ceil(per_word)];
        for index in 0..COUNT {
            words[index / per_word] |= (self.slot(index) as u64) << (index % per_word * bits);
        }
        (bits as u8, words)
    }

    /// Every value that a cell has, and maybe some that none has any more.
    pub fn palette(&self) -> &[T] {
        &self.palette
    }

    /// Where in the palette the cell's value is.
    #[inline]
    pub fn slot(&self, index: usize) -> usize {
        match &self.indices {
            Indices::Uniform => 0,
            Indices::Narrow(indices) => usize::from(indices[index % COUNT]),
            Indices::Wide(indices) => usize::from(indices[index % COUNT]),
        }
    }

    /// [`Self::slot`] of the `N` cells from `start` on.
    #[inline]
    pub fn slots<const N: usize>(&self, start: usize) -> [usize; N] {
        match &self.indices {
            Indices::Uniform => [0; N],
            Indices::Narrow(indices) => std::array::from_fn(|i| usize::from(indices[(start + i) % COUNT])),
            Indices::Wide(indices) => std::array::from_fn(|i| usize::from(indices[(start + i) % COUNT])),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.palette[self.slot(index)]
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        (0..COUNT).map(|index| self.get(index))
    }

    pub fn set(&mut self, index: usize, value: T) {
        if self.get(index) == value {
            return;
        }
        let slot = self.palette.iter().position(|&known| known == value).unwrap_or_else(|| self.add(value));
        match &mut self.indices {
            Indices::Narrow(indices) if slot <= usize::from(u8::MAX) => indices[index] = slot as u8,
            Indices::Wide(indices) => indices[index] = slot as u16,
            Indices::Uniform if slot <= usize::from(u8::MAX) => {
                self.indices = Indices::Narrow(Box::new([0; COUNT]));
                self.set(index, value);
            }
            _ => {
                self.indices = Indices::Wide(Box::new(std::array::from_fn(|index| self.slot(index) as u16)));
                self.set(index, value);
            }
        }
    }

    fn add(&mut self, value: T) -> usize {
        // At least half of such a palette is out of use, which bounds both its size and the cost of compacting.
        if self.palette.len() >= 2 * COUNT {
            *self = self.compacted();
        }
        self.palette.push(value);
        self.palette.len() - 1
    }

    /// The same cells, with a palette of only what they use, in order of first use.
    pub fn compacted(&self) -> Self {
        Self::from_fn(|index| self.get(index))
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Cells<U> {
        Cells { palette: self.palette.iter().copied().map(convert).collect(), indices: self.indices.clone() }
    }

    pub fn count(&self, mut is_counted: impl FnMut(T) -> bool) -> usize {
        let counted: Vec<bool> = self.palette.iter().map(|&value| is_counted(value)).collect();
        match counted.iter().filter(|&&is_counted| is_counted).count() {
            0 => 0,
            all if all == counted.len() => COUNT,
            _ => (0..COUNT).filter(|&index| counted[self.slot(index)]).count(),
        }
    }
}

fn unpack<I: Copy + Default>(
    bits: u8,
    words: &[u64],
    narrow: impl Fn(u64) -> I,
) -> Result<Box<[I; COUNT]>, PackingError> {
    if !(1..=32).contains(&bits) {
        return Err(PackingError::Width(bits));
    }
    let per_word = 64 / usize::from(bits);
    let expected = COUNT.div_ceil(per_word);
    if words.len() != expected {
        return Err(PackingError::Length { found: words.len(), expected });
    }
    let mut indices = Box::new([I::default(); COUNT]);
    for (indices, mut word) in indices.chunks_mut(per_word).zip(words.iter().copied()) {
        for index in indices {
            *index = narrow(word & ((1 << bits) - 1));
            word >>= bits;
        }
    }
    Ok(indices)
}

impl<T: Copy + Eq> PartialEq for Cells<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

/// The game's own packing. With no palette, the words hold state ids.
impl Wire for Cells {
    fn shape() -> Shape {
        let fields = vec![("palette", Vec::<StateId>::shape()), ("bits", u8::shape()), ("words", Vec::<u64>::shape())];
        Shape::Struct(Record { name: "Cells", doc: "", fields })
    }

    fn write(&self, out: &mut Vec<u8>) {
        let (bits, words) = self.to_packed();
        self.palette.write(out);
        bits.write(out);
        words.write(out);
    }

    fn read(input: &mut Reader) -> Result<Self, WireError> {
        let (palette, bits, words) = (Vec::read(input)?, u8::read(input)?, Vec::read(input)?);
        let cells = if palette.is_empty() {
            unpack(bits, &words, |id| StateId(id as u32)).map(|states| Self::from_fn(|index| states[index]))
        } else {
            Self::from_packed(palette, bits, &words)
        };
        cells.map_err(|fault| input.fault(fault.to_string()))
    }
}
