//! A coarse copy of a solved structure, which says in a moment what a few unbalanced loads do far away.
//!
//! It is the last level of the solver: rigid regions, solved directly. They are too stiff, but the forces between them
//! are in equilibrium with the loads, so levers and load paths come out right.

use rayon::prelude::*;

use super::equilibrium::Survey;
use super::frame::Frame;
use super::joint::{Action, Direction, Motion, STILL, Vector, add_to, carried, gathered, length, triple};
use super::pace::Pace;
use super::solver::lanes::{Instructions, Six};
use super::solver::{Direct, Hierarchy};
use crate::grid::Pos;
use crate::load::bytes_of;

pub type Region = u16;
/// For the ground, and for a member that is newer than the outline.
pub const NO_REGION: Region = Region::MAX;

pub struct Outline {
    direct: Direct<f32>,
    instructions: Instructions,
    centres: Vec<Vector>,
    seams: Vec<Seam>,
    borders: Vec<Border>,
}

/// All the seams between two regions, with what is needed to rule them out together.
struct Border {
    seam_count: usize,
    middle: Vector,
    radius_m: f64,
    /// The most that a ratio changes for each metre of gap.
    sensitivity: f64,
}

/// A joint between two regions.
struct Seam {
    pos: Pos,
    regions: [Region; 2],
    direction: Direction,
    stiffness_kn_m: f32,
    /// The change in a ratio, here or inside either region, for each kN here.
    sensitivity: f32,
}

#[inline(always)]
fn centre_of(Pos { x, y, z }: Pos) -> Vector {
    [f64::from(x), f64::from(y), f64::from(z)]
}

impl Border {
    fn of(seams: &[Seam]) -> Self {
        let midpoint = |seam: &Seam| triple(|axis| centre_of(seam.pos)[axis] + 0.5 * seam.direction.vector()[axis]);
        let middle = triple(|axis| seams.iter().map(|seam| midpoint(seam)[axis]).sum::<f64>() / seams.len() as f64);
        let most = |of: &dyn Fn(&Seam) -> f64| seams.iter().map(of).fold(0.0, f64::max);
        Self {
            seam_count: seams.len(),
            middle,
            radius_m: most(&|seam| length(triple(|axis| midpoint(seam)[axis] - middle[axis]))),
            sensitivity: most(&|seam| f64::from(seam.stiffness_kn_m * seam.sensitivity)),
        }
    }
}

impl Outline {
    /// Also returns each part's region.
    pub async fn draw(frame: &Frame, hierarchy: Hierarchy<f32>, survey: &Survey, pace: &Pace) -> (Self, Vec<Region>) {
        let Hierarchy { levels, direct, instructions } = hierarchy;
        let (first, last) = (&levels[0], &levels[levels.len() - 1]);
        let corner = centre_of(frame.origin);
        let centre = |cell: &Pos| triple(|axis| corner[axis] + cell.centre()[axis] * last.spacing_m - 0.5);
        let centres: Vec<Vector> = last.tiles.iter().flat_map(|tile| &tile.cells).map(centre).collect();
        let mut regions: Vec<Region> = (0..last.body_count as Region).collect();
        for level in levels.iter().rev().skip(1) {
            let parents = level
                .tiles
                .iter()
                .flat_map(|tile| tile.rows.iter().map(|row| tile.parents.start + usize::from(row.parent)));
            regions = parents.map(|parent| regions[parent]).collect();
        }

        let found = pace.each(first.tiles.iter().collect(), 2 * first.pass_units(), |tile| {
            let mut seams = Vec::new();
            for (i, links) in tile.bodies().zip(tile.links_by_row()) {
                for link in links.iter().filter(|link| link.body as usize > i) {
                    let (part, j, kind) = (&frame.parts[i], link.body as usize, &tile.kinds[link.kind as usize]);
                    let regions = [regions[i], regions.get(j).copied().unwrap_or(NO_REGION)];
                    if regions[0] != regions[1] {
                        let sensitivity =
                            survey.sensitivities[i].max(survey.sensitivities.get(j).copied().unwrap_or(0.0));
                        let (direction, stiffness_kn_m) = (kind.direction, kind.stiffness_kn_m as f32);
                        let seam = Seam { pos: part.pos, regions, direction, stiffness_kn_m, sensitivity };
                        seams.push((seam, frame.action(tile, part, link).force_squared() as f32));
                    }
                }
            }
            seams
        });
        let found = found.await;

        // A region may hide a neck, where a load is felt far more than at the seams. Weight shows where: the neck
        // carries many times the force of any seam. A section n times smaller is n^1.5 times weaker in bending.
        let (mut inner, mut outer) = (vec![0.0_f32; centres.len()], vec![1.0_f32; centres.len()]);
        for (&region, &force) in regions.iter().zip(&survey.forces_squared) {
            inner[usize::from(region)] = inner[usize::from(region)].max(force);
        }
        let known = |seam: &Seam| seam.regions.into_iter().filter(|&region| region != NO_REGION).map(usize::from);
        for (seam, force) in found.iter().flatten() {
            known(seam).for_each(|region| outer[region] = outer[region].max(*force));
        }
        let magnifier = |region: usize| libm::powf((inner[region] / outer[region]).clamp(1.0, 256.0), 0.75);
        let magnifiers: Vec<f32> = (0..centres.len()).map(magnifier).collect();
        let mut seams = Vec::with_capacity(found.iter().map(Vec::len).sum());
        seams.extend(found.into_iter().flatten().map(|(seam, _)| {
            let magnifier = known(&seam).map(|region| magnifiers[region]).fold(1.0, f32::max);
            Seam { sensitivity: seam.sensitivity * magnifier * seam.direction.narrowness() as f32, ..seam }
        }));
        seams.par_sort_by_key(|seam| u32::from(seam.regions[0]) << 16 | u32::from(seam.regions[1]));
        let borders = seams.chunk_by(|a, b| a.regions == b.regions).map(Border::of).collect();
        pace.spend((regions.len() + 6 * seams.len()) as u64).await;
        (Self { direct, instructions, centres, seams, borders }, regions)
    }

    /// A bound on the change in any ratio that these loads would cause, and the places where it is above the threshold.
    /// `frailty` magnifies it for a region.
    pub fn effect(
        &self,
        loads: impl Iterator<Item = (Pos, Region, Motion)>,
        frailty: impl Fn(Region) -> f64,
        threshold: f64,
    ) -> (f64, Vec<Pos>) {
        let from_centre = |pos: Vector, region: usize| triple(|axis| pos[axis] - self.centres[region][axis]);
        let mut sums = vec![STILL; self.centres.len()];
        for (pos, region, load) in loads {
            add_to(&mut sums[usize::from(region)], &gathered(&load, from_centre(centre_of(pos), usize::from(region))));
        }
        let sums: Vec<Six<f32>> = sums.iter().map(Six::of).collect();
        let mut motions = sums.clone();
        self.direct.solve(self.instructions, &sums, &mut motions);
        let motion = |pos: Vector, region: Region| {
            let region = usize::from(region);
            motions.get(region).map_or(STILL, |motion| carried(&motion.motion(), from_centre(pos, region)))
        };
        let (mut greatest, mut places) = (0.0_f64, Vec::new());
        let mut rest = self.seams.as_slice();
        for border in &self.borders {
            let seams = rest.split_off(..border.seam_count).unwrap_or_default();
            let (own, other) = (motion(border.middle, seams[0].regions[0]), motion(border.middle, seams[0].regions[1]));
            let (gap, turn) = (length(triple(|i| other[i] - own[i])), length(triple(|i| other[3 + i] - own[3 + i])));
            let frailty = frailty(seams[0].regions[0]).max(frailty(seams[0].regions[1]));
            let bound = frailty * border.sensitivity * (gap + turn * (border.radius_m + 0.5));
            if bound <= 0.5 * threshold {
                greatest = greatest.max(bound);
                continue;
            }
            for &Seam { pos, regions, direction, stiffness_kn_m, sensitivity } in seams {
                let (own, other) =
                    (motion(centre_of(pos), regions[0]), motion(centre_of(pos + direction.offset()), regions[1]));
                let effect = Action::new(direction, stiffness_kn_m.into(), &own, &other).severity_kn()
                    * f64::from(sensitivity)
                    * frailty;
                greatest = greatest.max(effect);
                if effect > threshold {
                    places.push(pos);
                }
            }
        }
        (greatest, places)
    }

    /// The budget units of [`Self::effect`].
    pub fn units(&self) -> u64 {
        self.direct.solve_units() + 4 * self.borders.len() as u64
    }

    pub fn heap_bytes(&self) -> usize {
        self.direct.heap_bytes() + bytes_of(&self.centres) + bytes_of(&self.seams) + bytes_of(&self.borders)
    }
}
