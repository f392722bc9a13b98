//! Runs a recording again, and checks every tick against it.

use std::io::{self, Read};

use corbel_engine::Engine;
use corbel_engine::protocol::{self, Action, Batch, Event};
use flate2::read::DeflateDecoder;

use super::{EMPTY_HASH, FORMAT_VERSION, MAGIC, MAX_BATCH_BYTES, MAX_STREAM_BYTES, MAX_TICKS, hash, hash_of};

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not a Corbel recording")]
    NotRecording,
    #[error("it has format {0}, and this Corbel reads up to {FORMAT_VERSION}: use a newer one")]
    Newer(u32),
    #[error("it is cut short after tick {0}, as when the server was killed")]
    Truncated(u64),
    #[error("it is damaged at tick {0}: {1}")]
    Damaged(u64, String),
    #[error("tick {tick} is the first that differs (recorded by Corbel {version}, replayed by {})", env!("CARGO_PKG_VERSION"))]
    Differs { tick: u64, version: String },
}

type Tick = (Batch<Event>, Batch<Action>);

pub struct Replay<R> {
    stream: io::Take<DeflateDecoder<R>>,
    version: String,
    engine: Engine,
    tick_count: u64,
    hash: u64,
    first_difference: Option<u64>,
}

impl<R: Read> Replay<R> {
    pub fn open(mut file: R) -> Result<Self, ReplayError> {
        let (mut magic, mut version) = ([0; 16], [0; 4]);
        file.read_exact(&mut magic)
            .and_then(|()| file.read_exact(&mut version))
            .map_err(|_| ReplayError::NotRecording)?;
        match (&magic == MAGIC, u32::from_le_bytes(version)) {
            (true, FORMAT_VERSION) => {}
            (true, newer @ 1..) => return Err(ReplayError::Newer(newer)),
            _ => return Err(ReplayError::NotRecording),
        }
        let stream = DeflateDecoder::new(file).take(MAX_STREAM_BYTES + (64 << 20));
        let mut replay = Self {
            stream,
            version: String::new(),
            engine: Engine::default(),
            tick_count: 0,
            hash: EMPTY_HASH,
            first_difference: None,
        };
        let version = replay.read_counted()?.ok_or(ReplayError::Truncated(0))?;
        replay.version = version.iter().take(32).flat_map(|byte| byte.escape_ascii()).map(char::from).collect();
        Ok(replay)
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn tick_count(&self) -> u64 {
        self.tick_count
    }

    /// Of every action so far.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Fails if any tick so far gave other actions than it did when it was recorded.
    pub fn verdict(&self) -> Result<(), ReplayError> {
        self.first_difference.map_or(Ok(()), |tick| Err(ReplayError::Differs { tick, version: self.version.clone() }))
    }

    fn damaged(&self, cause: impl ToString) -> ReplayError {
        ReplayError::Damaged(self.tick_count + 1, cause.to_string())
    }

    /// Up to that many bytes; fewer only at the end.
    fn read(&mut self, count: u32) -> Result<Vec<u8>, ReplayError> {
        let mut bytes = Vec::new();
        match (&mut self.stream).take(count.into()).read_to_end(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ReplayError::Truncated(self.tick_count)),
            Err(error) => Err(self.damaged(error)),
            Ok(_) => Ok(bytes),
        }
    }

    fn read_counted(&mut self) -> Result<Option<Vec<u8>>, ReplayError> {
        let count = match <[u8; 4]>::try_from(self.read(4)?) {
            Ok(count) => u32::from_le_bytes(count),
            Err(rest) if rest.is_empty() => return Ok(None),
            Err(_) => return Err(ReplayError::Truncated(self.tick_count)),
        };
        if count > MAX_BATCH_BYTES || self.tick_count > MAX_TICKS {
            return Err(self.damaged("it is larger than any that Corbel writes"));
        }
        let bytes = self.read(count)?;
        if bytes.len() == count as usize { Ok(Some(bytes)) } else { Err(ReplayError::Truncated(self.tick_count)) }
    }

    /// Runs one tick, and returns its events and actions. `None` at the end.
    pub fn step(&mut self) -> Result<Option<Tick>, ReplayError> {
        let Some(bytes) = self.read_counted()? else { return Ok(None) };
        let recorded = <[u8; 8]>::try_from(self.read(8)?).map_err(|_| ReplayError::Truncated(self.tick_count))?;
        let events: Batch<Event> = protocol::decode(&bytes).map_err(|error| self.damaged(error))?;
        let actions = self.engine.tick(events.clone()).map_err(|fault| self.damaged(fault))?;
        let replayed = hash_of(&actions).to_le_bytes();
        (self.tick_count, self.hash) = (self.tick_count + 1, hash(self.hash, &replayed));
        self.first_difference = self.first_difference.or((replayed != recorded).then_some(self.tick_count));
        Ok(Some((events, actions)))
    }

    /// Runs to the end, to the first tick that differs, or until told to give up.
    pub fn run(&mut self, is_cancelled: impl Fn() -> bool) -> Result<(), ReplayError> {
        while self.first_difference.is_none() && !is_cancelled() && self.step()?.is_some() {}
        self.verdict()
    }
}
