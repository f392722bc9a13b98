//! What Corbel saves beside a world, in a folder of its own: which blocks are built, their marks, what was under way,
//! the history, and recordings. `docs/storage.md` has the formats.

mod file;
mod recording;
mod session;
mod store;
mod times;

pub use file::OpenError;
pub use recording::{Replay, ReplayError};
pub use session::{PanicSite, Session, SessionError};
