//! Writes a recording as it happens.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use corbel_engine::protocol::Wire;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::{FORMAT_VERSION, MAGIC, MAX_FILE_BYTES, MAX_STREAM_BYTES, MAX_TICKS};

/// A crash loses at most this much of the end.
const FLUSH_TICKS: u64 = 100;
/// Of all recordings together. They share a disk with the world.
const MAX_FOLDER_BYTES: u64 = 1 << 30;

pub struct Writer {
    stream: DeflateEncoder<BufWriter<File>>,
    pub tick_count: u64,
}

/// Recordings are evidence, so none is deleted to make room for another.
fn prepare(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let used_bytes: u64 = fs::read_dir(folder)?.filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len())).sum();
    if used_bytes > MAX_FOLDER_BYTES - MAX_FILE_BYTES {
        let (folder, limit_mb) = (folder.display(), MAX_FOLDER_BYTES >> 20);
        return Err(io::Error::other(format!("{folder} is near its limit of {limit_mb} MB: delete old recordings")));
    }
    Ok(())
}

impl Writer {
    /// Never overwrites a file.
    pub fn create(path: &Path) -> io::Result<Self> {
        path.parent().map(prepare).transpose()?;
        let mut file = BufWriter::new(File::create_new(path)?);
        file.write_all(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())?;
        let mut writer = Self { stream: DeflateEncoder::new(file, Compression::default()), tick_count: 0 };
        writer.stream.write_all(&env!("CARGO_PKG_VERSION").to_owned().to_bytes())?;
        Ok(writer)
    }

    pub fn add(&mut self, batch: &[u8], actions_hash: u64) -> io::Result<()> {
        let is_full = self.stream.total_out() + batch.len() as u64 + (1 << 20) > MAX_FILE_BYTES;
        if is_full || self.stream.total_in() + batch.len() as u64 > MAX_STREAM_BYTES || self.tick_count == MAX_TICKS {
            return Err(io::Error::other(format!(
                "it reached the limit of {} MB or {} hours",
                MAX_FILE_BYTES >> 20,
                MAX_TICKS / 72_000
            )));
        }
        for part in [&(batch.len() as u32).to_le_bytes(), batch, &actions_hash.to_le_bytes()] {
            self.stream.write_all(part)?;
        }
        self.tick_count += 1;
        if self.tick_count.is_multiple_of(FLUSH_TICKS) { self.stream.flush() } else { Ok(()) }
    }

    pub fn finish(self) -> io::Result<()> {
        self.stream.finish()?.flush()
    }
}
