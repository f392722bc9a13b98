//! What a run and a script's process say to each other, as one line of JSON for each message.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Budgets;

/// Room for the largest source with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 2 << 20;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Compile {
        source: String,
        budgets: Budgets,
    },
    Init,
    /// `known` holds the sim values that the script has read before, which saves it asking for each.
    Update {
        dt_s: f64,
        known: Vec<(String, Datum)>,
    },
    Answer(Result<Datum, String>),
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Compiled {
        has_update: bool,
    },
    /// `function` is an index into the table of functions.
    Call {
        function: usize,
        arguments: Vec<Datum>,
    },
    /// Sent now and then during a long call, so that even a crash has a line.
    At(Option<u32>),
    Done,
    Fault {
        line: Option<u32>,
        message: String,
    },
}

/// A value that passes between a script and its run.
#[derive(Clone, Serialize, Deserialize)]
pub enum Datum {
    Nothing,
    Whole(i64),
    /// The bits of a float, since JSON has no infinity.
    Float(u64),
    Text(String),
    Optional(Option<Box<Datum>>),
    Object(Vec<(String, Datum)>),
}

impl From<f64> for Datum {
    fn from(value: f64) -> Self {
        Self::Float(value.to_bits())
    }
}

impl From<()> for Datum {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)?;
    to.flush()
}

/// Nothing, once the other side has gone.
pub fn receive<M: DeserializeOwned>(from: &mut impl BufRead) -> Option<M> {
    let mut line = Vec::new();
    from.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line).ok()?;
    serde_json::from_slice(&line).ok()
}
