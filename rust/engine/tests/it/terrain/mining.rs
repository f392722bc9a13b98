//! Rooms, props and warnings under the default rule.

use std::collections::BTreeSet;

use corbel_engine::config::Config;

use super::{ROOF_Y, cells, dig, fallen, room, settle};
use crate::support::{cuboid, flat_world};

#[test]
fn the_middle_of_a_wide_room_caves_in() {
    let mut world = flat_world(Config::default());
    dig(&mut world, room([0, 0], [19, 19]));
    settle(&mut world);
    assert_eq!(fallen(&world), cells(cuboid([6, ROOF_Y, 6], [13, ROOF_Y, 13])));
    assert_ne!(fallen(&world), BTreeSet::new());
}
