//! A tornado's five stages.

/// The middle of each rating's band, from EF0 to EF5.
pub const PEAKS_M_S: [f64; 6] = [33.5, 44.0, 55.5, 68.0, 82.5, 100.0];
/// Real tornadoes are far wider, and would fill the view distance.
pub const CORE_RADII_M: [f64; 6] = [5.0, 6.5, 8.0, 10.0, 12.0, 14.0];
/// The shares of life between which a tornado has its rated wind.
pub const MATURE: std::ops::Range<f64> = 0.2..0.65;
const DECAY_FROM: f64 = 0.85;
const NEWBORN_M_S: f64 = 29.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    DustWhirl,
    Organising,
    Mature,
    Shrinking,
    Decay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Phase {
    pub stage: Stage,
    /// Through the stage, from 0 to 1.
    pub progress: f64,
    pub wind_m_s: f64,
    /// Of the mature radius.
    pub radius_share: f64,
}

impl Phase {
    /// The share of life is negative before touchdown.
    pub fn at(life_share: f64, peak_m_s: f64) -> Self {
        let late_m_s = NEWBORN_M_S.max(0.8 * peak_m_s);
        let (stage, span, wind, radius) = match life_share {
            ..0.0 => (Stage::DustWhirl, -1.0..0.0, [0.0, 0.0], [0.4, 0.4]),
            _ if life_share < MATURE.start => {
                (Stage::Organising, 0.0..MATURE.start, [NEWBORN_M_S, peak_m_s], [0.4, 1.0])
            }
            _ if life_share < MATURE.end => (Stage::Mature, MATURE, [peak_m_s, peak_m_s], [1.0, 1.0]),
            ..DECAY_FROM => (Stage::Shrinking, MATURE.end..DECAY_FROM, [peak_m_s, late_m_s], [1.0, 0.5]),
            _ => (Stage::Decay, DECAY_FROM..1.0, [late_m_s, 0.0], [0.5, 0.2]),
        };
        let progress = ((life_share - span.start) / (span.end - span.start)).clamp(0.0, 1.0);
        let between = |[from, to]: [f64; 2]| from + (to - from) * progress;
        Self { stage, progress, wind_m_s: between(wind), radius_share: between(radius) }
    }

    /// Of the travel speed. A tornado gathers way slowly, so that it is grown close to where it was summoned.
    pub(super) fn pace(self) -> f64 {
        match self.stage {
            Stage::DustWhirl => 0.0,
            Stage::Organising => self.progress * self.progress,
            _ => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wind_and_width_follow_the_five_stages() {
        let rows = [
            (-0.1, Stage::DustWhirl, 0.0, 0.4),
            (0.0, Stage::Organising, 29.0, 0.4),
            (0.1, Stage::Organising, 64.5, 0.7),
            (0.2, Stage::Mature, 100.0, 1.0),
            (0.65, Stage::Shrinking, 100.0, 1.0),
            (0.75, Stage::Shrinking, 90.0, 0.75),
            (0.85, Stage::Decay, 80.0, 0.5),
            (0.925, Stage::Decay, 40.0, 0.35),
            (1.0, Stage::Decay, 0.0, 0.2),
        ];
        for (share, stage, wind, radius) in rows {
            let phase = Phase::at(share, PEAKS_M_S[5]);
            assert_eq!(phase.stage, stage);
            assert!((phase.wind_m_s - wind).abs() < 1e-9 && (phase.radius_share - radius).abs() < 1e-9, "{phase:?}");
        }
        assert_eq!(Phase::at(0.85, PEAKS_M_S[0]).wind_m_s, 29.0);
    }
}
