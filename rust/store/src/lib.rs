//! What Corbel saves beside a world, in a folder of its own: which blocks are built, their marks, and what was under way.

mod file;
mod session;
mod store;

pub use file::OpenError;
pub use session::{Session, SessionError};
