//! Reading and unpacking within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};
use twox_hash::XxHash32;

use crate::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Zlib,
    None,
    Lz4,
}

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

impl Compression {
    /// Tells a whole file's compression from its first bytes.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes.first_chunk() {
            Some(&GZIP_MAGIC) => Self::Gzip,
            Some(&header) if header[0] & 0x8f == 8 && u16::from_be_bytes(header).is_multiple_of(31) => Self::Zlib,
            _ => Self::None,
        }
    }

    pub fn unpack(self, packed: Vec<u8>, limit_bytes: usize) -> Result<Vec<u8>, Fault> {
        let mut rest = packed.as_slice();
        let mut bytes = Vec::new();
        match self {
            Self::None => return Ok(packed),
            Self::Zlib => match inflate(ZlibDecoder::new(rest), &mut bytes, limit_bytes) {
                // The decoder has one error for everything. If the data unpacks unchecked, the fault is the checksum.
                Err(Fault::Damaged(_)) if Self::of(rest) == Self::Zlib => {
                    bytes.clear();
                    inflate(DeflateDecoder::new(&rest[2..]), &mut bytes, limit_bytes)?;
                    return Err(Fault::Checksum);
                }
                outcome => outcome?,
            },
            // Parallel compressors write several members, and some downloads end in padding.
            Self::Gzip => loop {
                inflate(GzDecoder::new(&mut rest), &mut bytes, limit_bytes)?;
                if !rest.starts_with(&GZIP_MAGIC) {
                    break;
                }
            },
            Self::Lz4 => while lz4_block(&mut rest, &mut bytes, limit_bytes)? {},
        }
        Ok(bytes)
    }
}

/// Opens a regular file. Opening a pipe could wait for ever, and reading a device might never end.
pub fn open(path: &Path) -> Result<File, Fault> {
    if !path.metadata()?.is_file() {
        return Err(Fault::Io(io::Error::other("it is not a regular file")));
    }
    Ok(File::open(path)?)
}

pub fn read_file(path: &Path, limit_bytes: usize) -> Result<Vec<u8>, Fault> {
    let file = open(path)?;
    let length = file.metadata()?.len();
    if length > limit_bytes as u64 {
        return Err(Fault::TooLarge(format!("the file is over the limit of {} MiB", limit_bytes >> 20)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn inflate(mut decoder: impl Read, bytes: &mut Vec<u8>, limit_bytes: usize) -> Result<(), Fault> {
    let classify = |error: io::Error| match error.to_string() {
        _ if error.kind() == io::ErrorKind::UnexpectedEof => Fault::Truncated,
        cause if cause.contains("check") => Fault::Checksum,
        cause => Fault::damaged(format_args!("it cannot be unpacked ({cause})")),
    };
    decoder.by_ref().take((limit_bytes - bytes.len()) as u64).read_to_end(bytes).map_err(classify)?;
    match decoder.read(&mut [0]).map_err(classify)? {
        0 => Ok(()),
        _ => Err(Fault::TooManyBytes(limit_bytes)),
    }
}

/// Unpacks one block of lz4-java's own stream format, which is not the LZ4 frame format. False at the closing block.
fn lz4_block(rest: &mut &[u8], bytes: &mut Vec<u8>, limit_bytes: usize) -> Result<bool, Fault> {
    const STORED: u8 = 0x10;
    const COMPRESSED: u8 = 0x20;
    const CHECKSUM_SEED: u32 = 0x9747_b28c;
    // lz4-java keeps only 28 bits of the hash.
    const CHECKSUM_MASK: u32 = 0x0fff_ffff;

    let header = rest.split_off(..21).ok_or(Fault::Truncated)?;
    if !header.starts_with(b"LZ4Block") {
        return Err(Fault::damaged("an LZ4 block has no header"));
    }
    let fields = header[9..].as_chunks().0;
    let [packed_length, length, checksum] = [0, 1, 2].map(|i| u32::from_le_bytes(fields[i]));
    if length == 0 {
        return Ok(false);
    }
    let packed = rest.split_off(..packed_length as usize).ok_or(Fault::Truncated)?;
    let start = bytes.len();
    if length as usize > limit_bytes - start {
        return Err(Fault::TooManyBytes(limit_bytes));
    }
    match header[8] & 0xf0 {
        STORED if packed_length == length => bytes.extend_from_slice(packed),
        COMPRESSED => {
            bytes.resize(start + length as usize, 0);
            if lz4_flex::block::decompress_into(packed, &mut bytes[start..]).ok() != Some(length as usize) {
                return Err(Fault::damaged("an LZ4 block cannot be unpacked"));
            }
        }
        _ => return Err(Fault::damaged("an LZ4 block has a bad header")),
    }
    if (XxHash32::oneshot(CHECKSUM_SEED, &bytes[start..]) ^ checksum) & CHECKSUM_MASK != 0 {
        return Err(Fault::Checksum);
    }
    Ok(true)
}
