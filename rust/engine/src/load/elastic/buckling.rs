//! Linear buckling of a whole structure, so columns, walls and frames alike.
//!
//! A block that turns while it is squeezed lets the forces on it do work. The structure buckles when, in some shape,
//! that work exceeds what the springs store. The greatest quotient of the two is the share of the buckling load that it
//! bears. Every shape gives a lower bound, so a search that stops early raises no false alarm.

use super::frame::Frame;
use super::joint::{Action, Fabric, Vector, dot, triple};
use super::pace::Pace;
use super::solver::lanes::{Real, Six};
use super::solver::level::scramble;
use super::solver::matrix::six;
use super::solver::{Descent, Hierarchy, kernels};

/// From this share of the buckling load, it is found accurately and checked after every edit.
pub const WATCHED_SHARE: f64 = 0.25;
/// From this share, it counts as the ratio of the blocks that would hinge.
const REPORTED_SHARE: f64 = 0.5;
const STEP_LIMIT: usize = 80;

#[derive(Default)]
pub struct Buckling {
    pub share: f64,
    /// The parts that bend most, each with its ratio.
    pub hinges: Vec<(usize, f32)>,
}

/// For one block, the moment that a rotation releases.
#[derive(Clone, Copy, Default)]
struct Softening([[f32; 3]; 3]);

impl Softening {
    #[inline(always)]
    fn moment(&self, turn: Vector) -> Vector {
        triple(|row| dot(triple(|column| self.0[row][column].into()), turn))
    }
}

#[inline(always)]
fn turn_of<T: Real>(motion: &Six<T>) -> Vector {
    triple(|axis| motion.0[4 + axis].into())
}

/// Takes the hierarchy that found the frame's motions.
pub async fn assess<T: Real>(
    frame: &Frame,
    hierarchy: &Hierarchy<T>,
    descents: &mut [Descent<T>],
    pace: &Pace,
) -> Buckling {
    let level = &hierarchy.levels[0];
    let mut softenings = vec![Softening::default(); frame.free_count];
    let scales = pace.each(level.split(&mut softenings), 6 * level.pass_units(), |(tile, softenings)| {
        let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
        for ((part, links), softening) in frame.parts[tile.bodies()].iter().zip(tile.links_by_row()).zip(softenings) {
            let mut stress = [[0.0; 3]; 3];
            links.iter().for_each(|link| frame.action(tile, part, link).add_stress(&mut stress));
            let trace = stress[0][0] + stress[1][1] + stress[2][2];
            (0..3).for_each(|axis| stress[axis][axis] -= trace);
            softening.0 = stress.map(|row| row.map(|value| value as f32));
            let scale = frame.fabric(part).rigidity_kn / frame.fabric(part).buckling_rigidity_kn;
            (least, most) = (least.min(scale), most.max(scale));
        }
        (least, most)
    });
    let (least, most) = scales.await.iter().fold((f64::INFINITY, 0.0_f64), |a, b| (a.0.min(b.0), a.1.max(b.1)));

    // The moduli that share the load give a bound, which for nearly every structure settles the matter.
    let bound = most * search(hierarchy, descents, &softenings, WATCHED_SHARE / most, pace).await;
    if bound < WATCHED_SHARE || most <= least * 1.01 {
        return hinges(hierarchy, &descents[0].motions, bound, pace).await;
    }
    let level = frame.level(|fabric: &Fabric| fabric.buckling_rigidity_kn, pace).await;
    let hierarchy = Hierarchy::<T>::build(level, true, hierarchy.instructions, pace).await;
    let mut descents = hierarchy.descents(pace).await;
    let share = search(&hierarchy, &mut descents, &softenings, WATCHED_SHARE, pace).await;
    hinges(&hierarchy, &descents[0].motions, share, pace).await
}

/// Climbs the quotient by conjugate gradients, and leaves the shape in the first descent's motions. It stops early
/// once the quotient is plainly below `watched`.
async fn search<T: Real>(
    hierarchy: &Hierarchy<T>,
    descents: &mut [Descent<T>],
    softenings: &[Softening],
    watched: f64,
    pace: &Pace,
) -> f64 {
    let (level, instructions) = (&hierarchy.levels[0], hierarchy.instructions);
    let released = async |a: &[Six<T>], b: &[Six<T>]| -> f64 {
        let sums = pace.each(level.tiles.iter().map(|tile| tile.bodies()).collect(), level.vector_units(), |bodies| {
            bodies.map(|i| dot(turn_of(&a[i]), softenings[i].moment(turn_of(&b[i])))).sum::<f64>()
        });
        sums.await.iter().sum()
    };
    // The shape is kept at a stored energy of 1, along with the loads that would cause it.
    let mut shape_loads = level.vector();
    descents[0].restart();
    let (mut share, mut curvature, mut calm_count) = (0.0, 0.0, 0);
    for step in 0..STEP_LIMIT {
        let Descent { motions: shape, unbalanced, .. } = &mut descents[0];
        pace.each(level.split(unbalanced), 2 * level.vector_units(), |(tile, unbalanced)| {
            for (i, unbalanced) in tile.bodies().zip(unbalanced) {
                // The first shape leans one way, with enough noise to contain any other.
                let noise = |axis: usize| (scramble((3 * i + axis) as u64) >> 40) as f64 / f64::from(1 << 22) - 2.0;
                let turn =
                    if step == 0 { triple(|axis| [0.5, 0.2, 0.4][axis] + noise(axis)) } else { turn_of(&shape[i]) };
                let ([x, y, z], stored) = (softenings[i].moment(turn), shape_loads[i].motion());
                let pushed = [0.0, 0.0, 0.0, x, y, z];
                *unbalanced = Six::of(&six(|lane| pushed[lane] - share * stored[lane]));
            }
        })
        .await;
        hierarchy.precondition(descents, pace).await;

        let Descent { motions: shape, suggestion, heading, heading_loads, .. } = &mut descents[0];
        let mut keep = 0.0;
        if curvature > 0.0 {
            let stored = hierarchy.dot(0, suggestion, heading_loads, pace).await;
            keep = (released(suggestion, heading).await - share * stored) / curvature;
        }
        hierarchy.blend(0, T::of(keep), heading, T::of(1.0), suggestion, pace).await;
        let apply = |(tile, part)| kernels::apply(instructions, level, tile, heading, part);
        pace.each(level.split(heading_loads), level.pass_units(), apply).await;
        let (stored, own) = (hierarchy.dot(0, heading, heading_loads, pace).await, released(heading, heading).await);
        let overlap = hierarchy.dot(0, heading, &shape_loads, pace).await;
        let apart = stored - overlap * overlap;
        if !(apart > 1e-6 * stored && own.is_finite()) {
            break;
        }

        // The best mix of the shape and of the part of the heading that is orthogonal to it.
        let (before, size) = (share, apart.sqrt());
        let (keep, gain);
        if step == 0 {
            (share, keep, gain) = (own / stored, 0.0, 1.0 / size);
        } else {
            let shared = released(shape, heading).await;
            let coupling = (shared - overlap * share) / size;
            let other = (own - 2.0 * overlap * shared + overlap * overlap * share) / apart;
            let angle = 0.5 * libm::atan2(2.0 * coupling, share - other);
            share = 0.5 * (share + other) + libm::hypot(0.5 * (share - other), coupling);
            gain = libm::sin(angle) / size;
            keep = libm::cos(angle) - gain * overlap;
            curvature = share * stored - own;
        }
        hierarchy.blend(0, T::of(keep), shape, T::of(gain), heading, pace).await;
        hierarchy.blend(0, T::of(keep), &mut shape_loads, T::of(gain), heading_loads, pace).await;

        calm_count = if share - before < 5e-4 * share { calm_count + 1 } else { 0 };
        let is_hopeless = step >= 3 && share < watched * (0.04 * (step - 2) as f64).min(0.5);
        if calm_count >= 3 || is_hopeless {
            break;
        }
    }
    share.max(0.0)
}

async fn hinges<T: Real>(hierarchy: &Hierarchy<T>, shape: &[Six<T>], share: f64, pace: &Pace) -> Buckling {
    if share < REPORTED_SHARE {
        return Buckling { share, hinges: Vec::new() };
    }
    let level = &hierarchy.levels[0];
    let mut energies = vec![0.0; level.body_count];
    pace.each(level.split(&mut energies), 6 * level.pass_units(), |(tile, energies)| {
        for ((own, links), energy) in shape[tile.bodies()].iter().zip(tile.links_by_row()).zip(energies) {
            for link in links {
                let (kind, other) = (&tile.kinds[link.kind as usize], shape[link.body as usize].motion());
                let action = Action::new(kind.direction, kind.stiffness_kn_m, &own.motion(), &other);
                *energy = f64::max(*energy, action.effort() / kind.stiffness_kn_m);
            }
        }
    })
    .await;
    let most = energies.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    // A steep fall away from the worst place, so that the member hinges there and does not crumble.
    let ratios = energies.iter().map(|energy| share * libm::pow(energy / most, 4.0));
    Buckling {
        share,
        hinges: ratios.enumerate().filter(|hinge| hinge.1 >= REPORTED_SHARE).map(|(i, r)| (i, r as f32)).collect(),
    }
}
