//! Makes the next level: the bodies that hang together firmly inside each 2 × 2 × 2 cube become one rigid body.

use std::ops::Range;

use super::lanes::Real;
use super::level::{Level, Link, Tile, TileBuilder, octant_offset, scramble};
use super::matrix::Matrix;
use crate::grid::Pos;
use crate::load::elastic::joint::Direction;
use crate::load::elastic::pace::Pace;

/// Tiles are joined until they have this many bodies.
const TILE_BODIES: usize = 1024;
/// A joint is firm from this share of the stiffness of the joints beside it.
const FIRMNESS: f64 = 0.2;

const fn cube_of(cell: Pos) -> Pos {
    Pos::new(cell.x >> 1, cell.y >> 1, cell.z >> 1)
}

pub async fn coarsen<T: Real>(level: &mut Level<T>, pace: &Pace) -> Level<T> {
    let units = level.pass_units();
    // Far up, bodies are few and any grouping is better than none.
    let firmness = if level.spacing_m < 64.0 { FIRMNESS } else { 0.0 };
    let cubes = pace.each(level.tiles.iter_mut().collect(), units * 3, |tile| group(tile, firmness)).await;

    let mut parents = Vec::with_capacity(level.slot_count);
    let (mut groups, mut parent_count) = (Vec::<(Range<usize>, Range<usize>)>::new(), 0);
    for (index, (tile, cubes)) in level.tiles.iter_mut().zip(&cubes).enumerate() {
        tile.parents = parent_count..parent_count + cubes.len();
        parents.extend(tile.rows.iter().map(|row| (parent_count + usize::from(row.parent)) as u32));
        parent_count = tile.parents.end;
        match groups.last_mut() {
            Some((tiles, bodies)) if bodies.len() < TILE_BODIES => (tiles.end, bodies.end) = (index + 1, parent_count),
            _ => groups.push((index..index + 1, tile.parents.clone())),
        }
    }
    parents.resize(level.slot_count, parent_count as u32);
    let (level, cubes) = (&*level, cubes.concat());

    let build = |(tiles, bodies): (Range<usize>, Range<usize>)| {
        let mut builder = TileBuilder::new(bodies, level.spacing_m * 2.0);
        for tile in &level.tiles[tiles] {
            join(tile, level.spacing_m, &parents, &cubes, &mut builder);
        }
        builder.finish()
    };
    Level::new(pace.each(groups, units * 10, build).await, 0, level.spacing_m * 2.0)
}

/// Gives each body its parent, and returns the parents' cells. Bodies are in Z order, so a cube's are consecutive.
///
/// Two stiff bodies that touch only through something soft can move apart cheaply, which one rigid parent could not
/// follow. So a joint binds two groups only if it is firm beside the stiffest joints of at least one of them, and a
/// group takes on the stiffness of its stiffest member.
fn group<T: Real>(tile: &mut Tile<T>, firmness: f64) -> Vec<Pos> {
    let (mut cubes, mut parents) = (Vec::new(), Vec::with_capacity(tile.rows.len()));
    let (mut joints, mut leaders, mut stiffest) = (Vec::new(), Vec::new(), Vec::new());
    let mut rows = tile.links_by_row();
    for cells in tile.cells.chunk_by(|a, b| cube_of(*a) == cube_of(*b)) {
        let first = tile.first + parents.len();
        joints.clear();
        stiffest.clear();
        for (i, links) in rows.by_ref().take(cells.len()).enumerate() {
            let mut most = 0.0_f64;
            for link in links {
                let (other, stiffness) =
                    ((link.body as usize).wrapping_sub(first), tile.kinds[link.kind as usize].stiffness_kn_m);
                most = most.max(stiffness);
                if other < i {
                    joints.push((stiffness, other, i));
                }
            }
            stiffest.push(most);
        }
        joints.sort_by(|a, b| b.0.total_cmp(&a.0));
        leaders.clear();
        leaders.extend(0..cells.len());
        for &(stiffness, a, b) in &joints {
            let (low, high) = (leaders[a].min(leaders[b]), leaders[a].max(leaders[b]));
            if low != high && stiffness >= firmness * stiffest[low].min(stiffest[high]) {
                stiffest[low] = stiffest[low].max(stiffest[high]);
                leaders.iter_mut().filter(|leader| **leader == high).for_each(|leader| *leader = low);
            }
        }
        for (i, &leader) in leaders.iter().enumerate() {
            if leader == i {
                parents.push(cubes.len() as u16);
                cubes.push(cube_of(cells[0]));
            } else {
                parents.push(parents[first - tile.first + leader]);
            }
        }
    }
    drop(rows);
    for (row, parent) in tile.rows.iter_mut().zip(parents) {
        row.parent = parent;
    }
    tile.cells = Vec::new();
    cubes
}

/// Adds a tile's parents to the next level. The spring between two parents is the sum of those between their children.
fn join<T: Real>(tile: &Tile<T>, spacing_m: f64, parents: &[u32], cubes: &[Pos], builder: &mut TileBuilder<T>) {
    let mut children: Vec<(u16, u8, &[Link])> =
        tile.rows.iter().zip(tile.links_by_row()).map(|(row, links)| (row.parent, row.octant, links)).collect();
    children.sort_by_key(|child| child.0);
    let (mut parts, mut neighbours) = (Vec::new(), Vec::<(u32, u64)>::new());
    for (parent, children) in tile.parents.clone().zip(children.chunk_by(|a, b| a.0 == b.0)) {
        parts.clear();
        neighbours.clear();
        for &(_, octant, links) in children {
            for link in links {
                let other = parents[link.body as usize];
                if other as usize == parent {
                    continue;
                }
                let signature = scramble(tile.kinds[link.kind as usize].signature ^ u64::from(octant));
                match neighbours.iter_mut().find(|neighbour| neighbour.0 == other) {
                    Some(neighbour) => neighbour.1 = neighbour.1.wrapping_add(signature),
                    None => neighbours.push((other, signature)),
                }
                parts.push((other, octant, link.kind));
            }
        }
        for &(other, signature) in &neighbours {
            let direction =
                cubes.get(other as usize).map_or(Direction::HERE, |&cube| Direction::of(cube - cubes[parent]));
            builder.link(other as usize, direction, scramble(signature ^ u64::from(direction.0)), || {
                let (mut stiffness, mut resistance) = (0.0, Matrix::default());
                for &(_, octant, kind) in parts.iter().filter(|part| part.0 == other) {
                    let offset = octant_offset(octant, spacing_m);
                    resistance.add(&tile.resistance(kind, spacing_m).driven_from(offset).felt_from(offset));
                    stiffness += tile.kinds[kind as usize].stiffness_kn_m;
                }
                (stiffness, resistance)
            });
        }
        builder.finish_body(cubes[parent]);
    }
}
