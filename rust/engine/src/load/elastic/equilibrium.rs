//! Solves a frame until its ratios can be trusted.
//!
//! Motions are kept in double precision, since long arms bend far more than they strain. Each round takes the load
//! that is still unbalanced, and finds a correction in single precision. If rounds stop helping, all goes double.

use std::sync::Arc;

use super::buckling::{self, Buckling};
use super::frame::Frame;
use super::joint::{Rating, add_to, imbalance};
use super::outline::{Outline, Region};
use super::pace::Pace;
use super::solver::lanes::{Instructions, Real, Six};
use super::solver::level::Level;
use super::solver::{Descent, Hierarchy, SMALL_BODY_COUNT, kernels};

/// The error allowed in a ratio up to 1. Above that it is a share of the ratio.
pub const TOLERANCE: f64 = 0.01;
const ROUND_LIMIT: usize = 8;
const STEP_LIMIT: usize = 250;

#[derive(Clone, Copy)]
pub struct Request {
    pub instructions: Instructions,
    pub is_window: bool,
    pub buckling: bool,
    pub outline: bool,
}

pub struct Outcome {
    pub frame: Frame,
    pub request: Request,
    /// For each free part.
    pub ratings: Vec<Rating>,
    /// The estimated error of the worst ratio, or nothing if the solve did not converge.
    pub error: Option<f64>,
    pub buckling: Buckling,
    /// With each part's region. A structure that needs double precision gets none.
    pub outline: Option<(Outline, Vec<Region>)>,
}

/// What the motions so far amount to, for each free part.
pub struct Survey {
    ratings: Vec<Rating>,
    /// The error in the ratio, or its share, for each kN of error in a joint.
    pub sensitivities: Vec<f32>,
    /// Of the most loaded joint.
    pub forces_squared: Vec<f32>,
}

struct Solution<T> {
    hierarchy: Hierarchy<T>,
    error: f64,
    buckling: Buckling,
}

pub async fn solve(mut frame: Frame, request: Request, pace: Arc<Pace>) -> Outcome {
    let (mut survey, mut found, mut outline) = (Survey::new(frame.free_count), None, None);
    if (request.is_window || frame.free_count > SMALL_BODY_COUNT)
        && let Some(solution) = attempt::<f32>(&mut frame, &mut survey, request, &pace).await
    {
        found = Some((solution.error, solution.buckling));
        if request.outline {
            outline = Some(Outline::draw(&frame, solution.hierarchy, &survey, &pace).await);
        }
    }
    if found.is_none() {
        let solution = attempt::<f64>(&mut frame, &mut survey, request, &pace).await;
        found = solution.map(|solution| (solution.error, solution.buckling));
    }
    let (error, buckling) = found.unzip();
    Outcome { frame, request, ratings: survey.ratings, error, buckling: buckling.unwrap_or_default(), outline }
}

async fn attempt<T: Real>(
    frame: &mut Frame,
    survey: &mut Survey,
    request: Request,
    pace: &Pace,
) -> Option<Solution<T>> {
    pace.hold(frame.heap_bytes());
    let level = frame.level(|fabric| fabric.rigidity_kn, pace).await;
    let hierarchy = Hierarchy::<T>::build(level, !request.is_window, request.instructions, pace).await;
    let mut descents = hierarchy.descents(pace).await;
    pace.hold(frame.heap_bytes() + hierarchy.heap_bytes(&descents) + 16 * frame.free_count);
    let error = refine(frame, survey, &hierarchy, &mut descents, request, pace).await?;
    let buckling = if request.buckling {
        buckling::assess(frame, &hierarchy, &mut descents, pace).await
    } else {
        Buckling::default()
    };
    Some(Solution { hierarchy, error, buckling })
}

async fn refine<T: Real>(
    frame: &mut Frame,
    survey: &mut Survey,
    hierarchy: &Hierarchy<T>,
    descents: &mut [Descent<T>],
    request: Request,
    pace: &Pace,
) -> Option<f64> {
    let level = &hierarchy.levels[0];
    // A window converges fast, and is judged by what it leaves on its rim as well.
    let (goal, steps_a_check) = if request.is_window { (TOLERANCE * 0.2, 2) } else { (TOLERANCE * 0.1, 3) };
    let steps_a_check = if hierarchy.levels.len() == 1 { 1 } else { steps_a_check };
    let mut last_gain = f64::INFINITY;
    survey.take(frame, level, &mut descents[0].unbalanced, false, pace).await;
    for _ in 0..ROUND_LIMIT {
        let (error, gain) = descend(frame, hierarchy, descents, &survey.sensitivities, goal, steps_a_check, pace).await;
        if !(gain.is_finite() && gain < last_gain) {
            return None;
        }
        last_gain = 0.25 * gain;
        let imbalance = survey.take(frame, level, &mut descents[0].unbalanced, true, pace).await;
        if error <= goal && imbalance <= 2.0 * goal {
            return Some(error.max(imbalance));
        }
    }
    None
}

/// Iterates until the estimated error in the ratios is within the goal, or this precision has no more to give.
/// The estimate comes from what the last few steps did to the joints. Returns it, and how much the error's energy fell.
async fn descend<T: Real>(
    frame: &mut Frame,
    hierarchy: &Hierarchy<T>,
    descents: &mut [Descent<T>],
    sensitivities: &[f32],
    goal: f64,
    steps_a_check: usize,
    pace: &Pace,
) -> (f64, f64) {
    let (level, instructions) = (&hierarchy.levels[0], hierarchy.instructions);
    let (mut total_gain, mut last_gain, mut error) = (0.0, 0.0, f64::INFINITY);
    descents[0].restart();
    frame.is_at_rest = false;
    let mut finish: Option<(usize, f64)> = None;
    for _ in 0..STEP_LIMIT / steps_a_check {
        let mut gain = 0.0;
        descents[0].is_adding = false;
        for _ in 0..finish.map_or(steps_a_check, |(step_count, _)| step_count) {
            hierarchy.precondition(descents, pace).await;
            gain += hierarchy.advance(0, &mut descents[0], pace).await;
        }
        total_gain += gain;
        if !gain.is_finite() {
            break;
        }
        let change = &descents[0].motions;
        let effects = pace.each(level.split(&mut frame.parts), 2 * level.pass_units(), |(tile, parts)| {
            parts.iter_mut().zip(&change[tile.bodies()]).for_each(|(part, by)| add_to(&mut part.motion, &by.motion()));
            if finish.is_some() {
                0.0
            } else {
                kernels::largest_effect(instructions, level, tile, change, sensitivities)
            }
        });
        let effect = effects.await.into_iter().fold(0.0, f64::max);
        if let Some((_, error)) = finish {
            return (error, total_gain);
        }
        // The changes still to come are taken as a geometric series, and never as less than half of the last.
        let rate = if gain < last_gain { (gain / last_gain).sqrt().clamp(1.0 / 3.0, 0.97) } else { 0.97 };
        (error, last_gain) = (effect * rate / (1.0 - rate), gain);
        if error <= goal || gain <= total_gain * T::REACH * T::REACH {
            break;
        }
        // Fewer steps may do than would be worth another check. This is that many, and the error that they leave.
        let after = |step_count: usize| (step_count, error * libm::pow(rate, step_count as f64 / steps_a_check as f64));
        finish = (1..steps_a_check).map(after).find(|&(_, error)| error <= goal);
    }
    (error, total_gain)
}

impl Survey {
    fn new(count: usize) -> Self {
        Self {
            ratings: vec![Rating::UNLOADED; count],
            sensitivities: vec![0.0; count],
            forces_squared: vec![0.0; count],
        }
    }

    /// Finds the load that is unbalanced at each part, and returns the worst as a ratio. With `rates`, also
    /// rates the parts.
    async fn take<T: Real>(
        &mut self,
        frame: &Frame,
        level: &Level<T>,
        unbalanced: &mut [Six<T>],
        rates: bool,
        pace: &Pace,
    ) -> f64 {
        let lists = level.split(&mut self.ratings).into_iter().zip(level.split(&mut self.sensitivities));
        let lists = lists.zip(level.split(&mut self.forces_squared)).zip(level.split(unbalanced)).collect();
        let worst = pace.each(
            lists,
            8 * level.pass_units(),
            |((((tile, ratings), (_, sensitivities)), (_, forces)), (_, unbalanced))| {
                let mut worst = 0.0_f64;
                for (i, (part, links)) in frame.parts[tile.bodies()].iter().zip(tile.links_by_row()).enumerate() {
                    let (fabric, mut sum, mut rating) = (frame.fabric(part), frame.load(part), Rating::UNLOADED);
                    let (mut force_squared, limits) = (0.0_f64, fabric.limits(part.strength_factor));
                    for link in if rates || !frame.is_at_rest { links } else { &[] } {
                        let action = frame.action(tile, part, link);
                        add_to(&mut sum, &action.at_centre());
                        if rates {
                            force_squared = force_squared.max(action.force_squared());
                            rating = rating.or_worse(action.rate(&limits));
                        }
                    }
                    // Forces cannot be known more finely than the last digits of the motions allow.
                    let travel_m = part.motion.iter().fold(0.0, |sum, value| sum + value.abs());
                    let noise_kn = 1e5 * f64::EPSILON * travel_m * fabric.rigidity_kn;
                    let scale_kn = fabric.capacity_kn(part.strength_factor) * f64::from(rating.ratio.max(1.0));
                    let scale_kn = scale_kn.max(noise_kn).max(1e-3);
                    (ratings[i], sensitivities[i], unbalanced[i]) = (rating, (1.0 / scale_kn) as f32, Six::of(&sum));
                    forces[i] = force_squared as f32;
                    worst = worst.max(imbalance(&sum, scale_kn));
                }
                worst
            },
        );
        worst.await.into_iter().fold(0.0, f64::max)
    }
}
