//! What an engine is told to give up as the allocator's count nears the limit. It backs up the engine's own admission
//! of work, which goes by estimates. The orders are events, so a recording holds them, and its replay gives the same
//! bits whatever memory it has.

use corbel_engine::protocol::{ServerAction, ServerEvent, Severity};

/// The last tenth is for the tick that is under way.
const STOP_PERCENT: u64 = 90;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Need {
    #[default]
    Nothing,
    DropCaches,
    HoldStructures,
}

impl Need {
    fn at(percent: u64) -> Self {
        match percent {
            ..60 => Self::Nothing,
            60..75 => Self::DropCaches,
            75.. => Self::HoldStructures,
        }
    }

    /// Between two droppings of the caches, which need time to be of use.
    fn pause_ticks(self) -> u32 {
        if self == Self::HoldStructures { 20 } else { 100 }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the engine has come to its memory limit of {0} MB. Raise limits.memoryMb in the config")]
pub struct OutOfMemory(pub u64);

#[derive(Default)]
pub struct Thrift {
    need: Need,
    /// The worst that the log has been told of, and under which limit.
    told: (Need, u64),
    ticks_since_drop: Option<u32>,
}

impl Thrift {
    /// Takes stock after a tick. Returns a line for the log if things are worse than it has heard.
    pub fn weigh(&mut self, used_bytes: u64, limit_bytes: u64) -> Result<Option<ServerAction>, OutOfMemory> {
        let (percent, limit_mb) = (100 * used_bytes / limit_bytes.max(1), limit_bytes >> 20);
        if percent >= STOP_PERCENT && self.need == Need::HoldStructures {
            return Err(OutOfMemory(limit_mb));
        }
        self.need = Need::at(percent);
        let remedy = match self.need {
            need if need <= self.told.0 && limit_mb == self.told.1 => return Ok(None),
            Need::Nothing => return Ok(None),
            Need::DropCaches => "drops its caches early, so verdicts may come later",
            Need::HoldStructures => "holds large structures still, each for a minute",
        };
        self.told = (self.need, limit_mb);
        let text = format!(
            "The engine has taken {} of its {limit_mb} MB (limits.memoryMb). While memory is this short it {remedy}.",
            used_bytes >> 20
        );
        Ok(Some(ServerAction::Log { severity: Severity::Warning, text }))
    }

    /// What to add to the next batch.
    pub fn orders(&mut self) -> impl Iterator<Item = ServerEvent> {
        let drops =
            self.need > Need::Nothing && self.ticks_since_drop.is_none_or(|ticks| ticks >= self.need.pause_ticks());
        self.ticks_since_drop =
            if drops { Some(1) } else { self.ticks_since_drop.map(|ticks| ticks.saturating_add(1)) };
        let hold = (self.need == Need::HoldStructures).then_some(ServerEvent::HoldLargest {});
        drops.then_some(ServerEvent::DropCaches {}).into_iter().chain(hold)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many lines, droppings and holds 200 ticks at that percentage bring.
    fn counts(thrift: &mut Thrift, percent: u64) -> [usize; 3] {
        let mut counts = [0; 3];
        for _ in 0..200 {
            counts[0] += thrift.weigh(percent << 20, 100 << 20).unwrap().iter().count();
            thrift.orders().for_each(|order| counts[1 + usize::from(order == ServerEvent::HoldLargest {})] += 1);
        }
        counts
    }

    #[test]
    fn each_remedy_is_told_once_and_ends_with_the_shortage() {
        let mut thrift = Thrift::default();
        let seen = [59, 60, 89, 10, 80].map(|percent| counts(&mut thrift, percent));
        assert_eq!(seen, [[0, 0, 0], [1, 2, 0], [1, 10, 200], [0, 0, 0], [0, 10, 200]]);
    }

    #[test]
    fn an_engine_is_stopped_only_when_giving_things_up_has_not_helped() {
        let mut thrift = Thrift::default();
        assert!(thrift.weigh(95, 100).is_ok());
        assert_eq!(thrift.orders().count(), 2);
        assert!(thrift.weigh(95, 100).is_err());
    }
}
