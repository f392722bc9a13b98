//! No block is made or lost, whatever interrupts its fall.

use super::*;

const KINDS: [&str; 6] = ["stone", "diamond_ore", "oak_planks", "chest", "glass", "iron_block"];

#[derive(Clone, Debug)]
enum Upset {
    Claim([i32; 2]),
    Unload([i32; 2]),
    Restart,
    Obstruct([i32; 2]),
}

fn upsets() -> impl Strategy<Value = Vec<(u32, Upset)>> {
    let column = || [-10..10, -10..10];
    let upset = prop_oneof![
        column().prop_map(Upset::Claim),
        column().prop_map(Upset::Unload),
        Just(Upset::Restart),
        column().prop_map(Upset::Obstruct)
    ];
    prop::collection::vec((0..14u32, upset), 0..6)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_books_balance_for_each_block_through_refusals_unloads_and_restarts(
        boxes in prop::collection::vec(([-8..4, 2..24, -8..4], [0..6, 0..4, 0..6], 0..KINDS.len()), 1..6),
        upsets in upsets(),
    ) {
        let mut world = flat_world(Config::default());
        world.generate(cuboid([-1, 0, -1], [0, 1, 3]), state("obsidian"));
        let mut cells = BTreeSet::new();
        for (corner, size, kind) in boxes {
            let bounds = Bounds::between(corner.into(), Pos::from(corner) + size.into());
            world.generate(bounds, state(KINDS[kind]));
            cells.extend(bounds.cells());
        }
        let census = |world: &Sandbox| {
            let mut counts = BTreeMap::new();
            for pos in cuboid([-40, 0, -40], [40, 30, 40]).cells().filter(|&pos| world.state(pos) != StateId::AIR) {
                *counts.entry(TABLE.owner(world.state(pos))).or_insert(0) += 1;
            }
            counts
        };
        let before = census(&world);
        let_go(&mut world, cells);
        for (wait, upset) in upsets {
            (0..wait).for_each(|_| _ = world.tick());
            match upset {
                Upset::Claim([x, z]) => world.claims.push(cuboid([x, -64, z], [x + 4, 319, z + 4])),
                Upset::Unload([x, z]) => world.unload_chunk(ChunkPos { x: x >> 4, z: z >> 4 }),
                Upset::Restart => prop_assert!(world.restart(40)),
                Upset::Obstruct([x, z]) => {
                    for pos in cuboid([x, 0, z], [x + 2, 1, z + 2]).cells() {
                        if world.state(pos) == StateId::AIR {
                            world.set(pos, state("bedrock"), Cause::Command, ActorId::NOBODY);
                        }
                    }
                }
            }
        }
        world.load(cuboid([-48, 0, -48], [47, 0, 47]));
        play(&mut world, 800);
        let after = census(&world);
        for (block, count) in before {
            let tally = world.tallies.get(&block).copied().unwrap_or_default();
            prop_assert_eq!(tally.removed, tally.landed + tally.dropped + tally.destroyed);
            prop_assert_eq!(count, after.get(&block).unwrap_or(&0) + tally.dropped + tally.destroyed);
        }
    }
}
