//! Coarse parts of a level, for telling which changes can have to do with each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::Pos;

/// Squares of 64 × 64 columns. No reach spans a whole one.
#[derive(Clone, Debug, Default)]
pub(super) struct Area(BTreeSet<(i32, i32)>);

fn square(pos: Pos) -> (i32, i32) {
    (pos.x >> 6, pos.z >> 6)
}

fn with_neighbours((x, z): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    (0..9).map(move |i| (x + i / 3 - 1, z + i % 3 - 1))
}

impl Area {
    pub fn of(cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut area = Self::default();
        for pos in cells {
            area.0.insert(square(pos));
        }
        area
    }

    pub fn add(&mut self, other: &Area) {
        self.0.extend(&other.0);
    }

    pub fn is_near(&self, other: &Area) -> bool {
        self.0.iter().copied().flat_map(with_neighbours).any(|square| other.0.contains(&square))
    }

    /// Divides the items into groups that are not near each other. Each keeps its order.
    pub fn divide<T>(items: Vec<T>, pos: impl Fn(&T) -> Pos) -> Vec<(Area, Vec<T>)> {
        let Area(mut left) = Area::of(items.iter().map(&pos));
        let (mut groups, mut group_of) = (Vec::new(), BTreeMap::new());
        while let Some(first) = left.pop_first() {
            let (mut area, mut open) = (Area::default(), vec![first]);
            while let Some(square) = open.pop() {
                area.0.insert(square);
                group_of.insert(square, groups.len());
                open.extend(with_neighbours(square).filter(|square| left.remove(square)));
            }
            groups.push((area, Vec::new()));
        }
        if let [(_, all)] = &mut groups[..] {
            *all = items;
        } else {
            items.into_iter().for_each(|item| groups[group_of[&square(pos(&item))]].1.push(item));
        }
        groups
    }
}
