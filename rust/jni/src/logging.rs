//! Carries the engine's `tracing` events, and the place of a panic, to the server's own log.

use std::any::Any;
use std::fmt::{Debug, Write};
use std::sync::Mutex;

use corbel_engine::protocol::{ServerAction, Severity};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

use crate::lock;

const MAX_LINES_PER_TICK: usize = 64;

static LAST_PANIC_SITE: Mutex<String> = Mutex::new(String::new());

/// In place of the usual hook, which prints to a stream that most hosts' consoles do not show.
pub fn remember_panic_sites() {
    std::panic::set_hook(Box::new(|panic| {
        *lock(&LAST_PANIC_SITE) = panic.location().map(|site| format!(" at {site}")).unwrap_or_default()
    }));
}

pub fn describe_panic(payload: &(dyn Any + Send)) -> String {
    let message =
        payload.downcast_ref::<&str>().copied().or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    format!("the engine panicked{}: {}", lock(&LAST_PANIC_SITE), message.unwrap_or("no message"))
}

#[derive(Default)]
pub struct Log(Mutex<Vec<ServerAction>>);

impl Log {
    pub fn take(&self) -> Vec<ServerAction> {
        std::mem::take(&mut lock(&self.0))
    }
}

impl Subscriber for Log {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_event() && *metadata.level() <= Level::INFO
    }

    fn event(&self, event: &Event) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ =
                if field.name() == "message" { write!(text, "{value:?}") } else { write!(text, " {field}={value:?}") };
        });
        let severity = match *event.metadata().level() {
            Level::ERROR => Severity::Error,
            Level::WARN => Severity::Warning,
            _ => Severity::Info,
        };
        let mut lines = lock(&self.0);
        if lines.len() < MAX_LINES_PER_TICK {
            lines.push(ServerAction::Log { severity, text });
        }
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
