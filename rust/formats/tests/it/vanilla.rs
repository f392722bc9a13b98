//! The built-in table states the game's facts as a live server does.

use corbel_engine::blocks::StateId;
use corbel_formats::vanilla::table;

#[test]
fn a_volume_is_that_of_the_collision_shape_within_the_cell() {
    let table = table();
    for (state, volume) in [
        ("stone", 1.0),
        ("oak_slab[type=top]", 0.5),
        ("oak_stairs", 0.75),
        ("oak_stairs[shape=inner_left]", 0.875),
        ("oak_fence", 0.0625),
        ("cobblestone_wall", 0.25),
        ("torch", 0.0),
    ] {
        assert_eq!(table.state(table.parse_state(state).unwrap()).volume, volume, "{state}");
    }
    assert!((0..table.state_count()).all(|id| (0.0..=1.0).contains(&table.state(StateId(id as u32)).volume)));
}

#[test]
fn tags_are_resolved_through_the_tags_that_they_include() {
    let table = table();
    let log = table.block(table.find("stripped_oak_wood").unwrap());
    assert!(log.has_tag("minecraft:logs") && log.has_tag("minecraft:mineable/axe") && !log.has_tag("minecraft:planks"));
    assert_eq!((&*log.sound, log.burnable), ("wood", true));
}

#[test]
fn every_state_is_found_again_from_its_description() {
    let table = table();
    for state in (0..table.state_count() as u32).map(StateId) {
        assert_eq!(table.parse_state(&table.describe(state)), Some(state));
    }
    assert_eq!(
        table.parse_state("oak_slab[colour=red,type=top,waterlogged=maybe]"),
        table.parse_state("oak_slab[type=top]")
    );
}
