//! Named boxes in which parts of the physics are the only ones to run, or never run.

use crate::blame::Cause;
use crate::grid::{Bounds, Pos};

const MAX_ZONES: usize = 256;

record! {
    pub enum ZoneKind {
        /// The zone's parts never run inside it. This wins where zones overlap.
        Never,
        /// The zone's parts run only inside it, and inside others of this kind.
        Only,
    }
}

record! {
    #[derive(Clone)]
    pub struct Zone {
        pub name: String,
        pub bounds: Bounds,
        pub kind: ZoneKind,
        pub structures: bool,
        pub cave_ins: bool,
        pub storms: bool,
    }
}

impl Zone {
    fn governs(&self, cause: Cause) -> bool {
        match cause {
            Cause::CaveIn => self.cave_ins,
            Cause::Storm => self.storms,
            _ => self.structures,
        }
    }
}

/// Sorted by name.
#[derive(Default)]
pub struct Zones(Vec<Zone>);

impl Zones {
    pub fn list(&self) -> &[Zone] {
        &self.0
    }

    /// May a collapse, a cave-in or a storm change that cell?
    pub fn allows(&self, pos: Pos, cause: Cause) -> bool {
        let of_kind = |kind| self.0.iter().filter(move |zone| zone.kind == kind && zone.governs(cause));
        let holds = |zone: &Zone| zone.bounds.contains(pos);
        !of_kind(ZoneKind::Never).any(holds)
            && (of_kind(ZoneKind::Only).any(holds) || of_kind(ZoneKind::Only).next().is_none())
    }

    /// Rubble is neither a collapse's nor a cave-in's alone, so it stays out only of where both are off.
    pub fn allows_falls(&self, pos: Pos) -> bool {
        self.allows(pos, Cause::Collapse) || self.allows(pos, Cause::CaveIn)
    }

    /// False if there is no room.
    pub(crate) fn set(&mut self, zone: Zone) -> bool {
        match self.0.binary_search_by(|other| other.name.cmp(&zone.name)) {
            Ok(place) => self.0[place] = zone,
            Err(place) if self.0.len() < MAX_ZONES => self.0.insert(place, zone),
            Err(_) => return false,
        }
        true
    }

    pub(crate) fn remove(&mut self, name: &str) -> bool {
        self.0.extract_if(.., |zone| zone.name == name).count() > 0
    }
}
