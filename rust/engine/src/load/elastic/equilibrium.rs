//! Solves a frame until its ratios can be trusted.
//!
//! Motions are kept in double precision, since long arms bend far more than they strain. Each round takes the load
//! that is still unbalanced, and finds a correction in single precision. If rounds stop helping, all goes double.

use std::sync::Arc;

use super::buckling::{self, Buckling};
use super::outline::{Outline, Region};
use super::frame::Frame;
use super::joint::{Rating, add_to, imbalance};
use super::pace::Pace;
use super::solver::lanes::{Instructions, Real, Six};
use super::solver::level::Level;
use super::solver::{Descent, Hierarchy, SMALL_BODY_COUNT, kernels, tune};

/// The error allowed in a ratio up to 1. Above that it is a share of the ratio.
pub const TOLERANCE: f64 = 0.01;
const ROUND_LIMIT: usize = 8;
const STEP_LIMIT: usize = 250;
/// The error is judged from what this many steps changed.
const STEPS_A_CHECK: usize = 3;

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
#[derive(Default)]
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
    let (mut survey, mut found, mut outline) = (Survey::default(), None, None);
    if (request.is_window || frame.free_count > SMALL_BODY_COUNT)
        && tune(9, 0.0) == 0.0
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

async fn attempt<T: Real>(frame: &mut Frame, survey: &mut Survey, request: Request, pace: &Pace) -> Option<Solution<T>> {
    pace.hold(frame.heap_bytes());
    let level = frame.level(|fabric| fabric.rigidity_kn, pace).await;
    let hierarchy = Hierarchy::<T>::build(level, !request.is_window, request.instructions, pace).await;
    let mut descents = hierarchy.descents(pace).await;
    pace.hold(frame.heap_bytes() + hierarchy.heap_bytes(&descents) + (16 + size_of::<Six<T>>()) * frame.free_count);
    let error = refine(frame, survey, &hierarchy, &mut descents, pace).await?;
    let buckling = if request.buckling { buckling::assess(frame, &hierarchy, &mut descents, pace).await } else { Buckling::default() };
    Some(Solution { hierarchy, error, buckling })
}

async fn refine<T: Real>(frame: &mut Frame, survey: &mut Survey, hierarchy: &Hierarchy<T>, descents: &mut [Descent<T>], pace: &Pace) -> Option<f64> {
    let level = &hierarchy.levels[0];
    let goal = TOLERANCE * tune(10, 0.1);
    let mut last_gain = f64::INFINITY;
    survey.take(frame, level, &mut descents[0].unbalanced, false, pace).await;
    for _ in 0..ROUND_LIMIT {
        let (error, gain) = descend(hierarchy, descents, &survey.sensitivities, goal, pace).await;
        if !(gain.is_finite() && gain < last_gain) {
            return None;
        }
        last_gain = 0.25 * gain;
        let correction = &descents[0].motions;
        pace.each(level.split(&mut frame.parts), 2 * level.vector_units(), |(tile, parts)| {
            parts
                .iter_mut()
                .zip(&correction[tile.bodies()])
                .for_each(|(part, by)| add_to(&mut part.motion, &by.motion()));
        })
        .await;
        let imbalance = survey.take(frame, level, &mut descents[0].unbalanced, true, pace).await;
        if tune(19, 0.0) > 0.0 {
            eprintln!(
                "  round f{} levels {:?} direct {} error {error:.2e} imbalance {imbalance:.2e}",
                size_of::<T>() * 8,
                hierarchy
                    .levels
                    .iter()
                    .map(|l| (l.body_count, l.link_count, l.tiles.iter().map(|t| t.kinds.len()).sum::<usize>()))
                    .collect::<Vec<_>>(),
                hierarchy.direct.solve_units() * 2
            );
        }
        if error <= goal && imbalance <= 2.0 * goal {
            return Some(error.max(imbalance));
        }
    }
    None
}

/// Iterates until the estimated error in the ratios is within the goal, or this precision has no more to give.
/// Returns that estimate, and how much the error's energy fell.
async fn descend<T: Real>(
    hierarchy: &Hierarchy<T>,
    descents: &mut [Descent<T>],
    sensitivities: &[f32],
    goal: f64,
    pace: &Pace,
) -> (f64, f64) {
    let (level, instructions) = (&hierarchy.levels[0], hierarchy.instructions);
    let steps_a_check = if hierarchy.levels.len() == 1 { 1 } else { STEPS_A_CHECK };
    let (mut total_gain, mut last_gain, mut error) = (0.0, 0.0, f64::INFINITY);
    let mut change = level.vector();
    descents[0].restart();
    for check in 0..STEP_LIMIT / STEPS_A_CHECK {
        let mut gain = 0.0;
        for i in 0..steps_a_check {
            hierarchy.precondition(descents, pace).await;
            let step = hierarchy.advance(0, &mut descents[0], pace).await;
            hierarchy
                .blend(
                    0,
                    T::of(if i == 0 { 0.0 } else { 1.0 }),
                    &mut change,
                    T::of(step.length),
                    &descents[0].heading,
                    pace,
                )
                .await;
            gain += step.gain;
        }
        total_gain += gain;
        let effect = |tile| kernels::largest_effect(instructions, level, tile, &change, sensitivities);
        let effect = pace
            .each(level.tiles.iter().collect(), 2 * level.pass_units(), effect)
            .await
            .into_iter()
            .fold(0.0, f64::max);
        // The changes still to come are taken as a geometric series, and never as less than half of the last.
        let rate = if gain < last_gain { (gain / last_gain).sqrt().clamp(1.0 / 3.0, 0.97) } else { 0.97 };
        (error, last_gain) = (effect * rate / (1.0 - rate), gain);
        if error <= goal || !gain.is_finite() || gain <= total_gain * T::REACH * T::REACH {
            if tune(19, 0.0) > 0.0 {
                eprintln!("  steps {}", (check + 1) * steps_a_check);
            }
            break;
        }
    }
    (error, total_gain)
}

impl Survey {
    /// Finds the load that is unbalanced at each part, and returns the worst as a ratio.
    async fn take<T: Real>(
        &mut self,
        frame: &Frame,
        level: &Level<T>,
        unbalanced: &mut [Six<T>],
        rates: bool,
        pace: &Pace,
    ) -> f64 {
        self.ratings.resize(level.body_count, Rating::UNLOADED);
        self.sensitivities.resize(level.body_count, 0.0);
        self.forces_squared.resize(level.body_count, 0.0);
        let lists = level.split(&mut self.ratings).into_iter().zip(level.split(&mut self.sensitivities));
        let lists = lists.zip(level.split(&mut self.forces_squared)).zip(level.split(unbalanced)).collect();
        let worst = pace.each(lists, 8 * level.pass_units(), |((((tile, ratings), (_, sensitivities)), (_, forces)), (_, unbalanced))| {
            let mut worst = 0.0_f64;
                for (i, (part, links)) in frame.parts[tile.bodies()].iter().zip(tile.links_by_row()).enumerate() {
                    let (fabric, mut sum, mut rating) = (frame.fabric(part), frame.load(part), Rating::UNLOADED);
                    let mut force_squared = 0.0_f64;
                for link in links {
                        let action = frame.action(tile, part, link);
                        add_to(&mut sum, &action.at_centre());
                        if rates {
                        force_squared = force_squared.max(action.force_squared());
                            rating = rating.or_worse(action.rate(fabric, part.strength_factor));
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
            });
        worst.await.into_iter().fold(0.0, f64::max)
    }
}
