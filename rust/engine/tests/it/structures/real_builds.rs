//! Players' builds, adopted and then edited. They are not part of the repository, and without them these are skipped.

use corbel_engine::blocks::StateId;
use corbel_engine::grid::Bounds;
use corbel_engine::materials::Classes;
use corbel_formats::Build;
use corbel_formats::standing::Standing;

use super::*;
use crate::support::{TABLE, empty_world, shared};

struct Adopted {
    world: Sandbox,
    members: Vec<Pos>,
    ground_y: i32,
}

fn read(name: &str) -> Option<Build> {
    shared(&format!("builds/{name}")).map(|path| Build::read(&path).unwrap())
}

fn adopted(build: &Build, config: Config) -> Adopted {
    let mut world = empty_world(config);
    let Standing { ground_y, members, .. } = Standing::new(build, world.materials(), None);
    let bounds = Bounds::between(pos(0, ground_y, 0), build.size);
    world.generate(cuboid([-16, -16, -16], [build.size.x + 16, ground_y - 1, build.size.z + 16]), state("stone"));
    for &(at, block) in
        build.cells.iter().filter(|(at, block)| at.y >= ground_y && (block.0 as usize) < TABLE.state_count())
    {
        world.generate(Bounds::between(at, at), block);
    }
    let answer = ask(&mut world, StructureEvent::Adopt { request: REQUEST, bounds });
    assert!(matches!(answer, StructureAction::Adopted { is_too_large: false, .. }));
    assert_untouched(&world);
    Adopted { world, members: members.into_iter().map(|(at, _)| at).collect(), ground_y }
}

fn find(adopted: &Adopted, part_of_name: &str) -> Pos {
    let is_named = |at: &&Pos| TABLE.block_of(adopted.world.state(**at)).name.contains(part_of_name);
    let found: Vec<&Pos> = adopted.members.iter().filter(is_named).collect();
    *found[found.len() / 2]
}

fn swap_a_pane(adopted: &mut Adopted) {
    let pane = find(adopted, "glass");
    dig(&mut adopted.world, pane.into(), pane.into());
    build(&mut adopted.world, pane.into(), pane.into(), "red_stained_glass_pane");
}

#[test]
fn an_old_house_stands_through_small_edits() {
    let Some(file) = read("timber-house.schem") else { return };
    let mut house = adopted(&file, config());
    swap_a_pane(&mut house);
    let is_floor = |at: &Pos| {
        let is_clear = |dy| house.world.state(at.offset(0, dy, 0)) == StateId::AIR;
        is_clear(-1)
            && is_clear(1)
            && at.around().filter(|near| near.y == at.y).all(|near| house.members.contains(&near))
    };
    let hole = house.members.iter().copied().find(is_floor).unwrap();
    dig(&mut house.world, hole.into(), hole.into());
    let wrong = hole.offset(1, 1, 0).into();
    build(&mut house.world, wrong, wrong, "cobblestone");
    dig(&mut house.world, wrong, wrong);
    assert_untouched(&house.world);
}

#[test]
fn a_cathedral_that_is_overloaded_as_found_stands_when_a_pane_is_swapped() {
    let Some(file) = read("gothic-cathedral.litematic") else { return };
    let mut cathedral = adopted(&file, config());
    swap_a_pane(&mut cathedral);
    assert_untouched(&cathedral.world);
}

#[test]
fn all_that_a_cut_detaches_comes_down_under_any_budget() {
    for name in ["big-oak.nbt", "cartographer-tower.nbt"] {
        let Some(file) = read(name) else { return };
        let [quick, slow] = [3_000_000, 5_000].map(|work_per_tick| {
            let Adopted { mut world, members, ground_y } =
                adopted(&file, config_with(|config| config.limits.work_per_tick = work_per_tick));
            let cut = ground_y + 5;
            let mut attached: BTreeSet<Pos> = members.iter().copied().filter(|at| at.y > cut).collect();
            let is_anchor = |at: &Pos| {
                world.level().world.marks(*at).anchored
                    || world.materials().traits(world.state(*at)).classes.has(Classes::FLOATING)
            };
            let mut held: Vec<Pos> = Bounds::between(pos(0, cut + 1, 0), file.size).cells().filter(is_anchor).collect();
            while let Some(at) = held.pop() {
                attached.remove(&at);
                held.extend(at.around().filter(|near| attached.remove(near)));
            }
            dig(&mut world, [0, cut, 0], [file.size.x, cut, file.size.z]);
            assert!(attached.len() > 1000 && fallen(&world).is_superset(&attached), "{name}");
            fallen(&world)
        });
        assert!(quick == slow, "{name}");
    }
}

#[test]
fn predictions_for_a_mansion_change_nothing_and_come_true() {
    let Some(file) = read("mansion.litematic") else { return };
    let Adopted { mut world, members, .. } = adopted(&file, config());
    // Blocks with few neighbours are the ones that something hangs on.
    let is_slender = |at: &&Pos| at.around().filter(|near| members.binary_search(near).is_ok()).count() <= 4;
    let slender: Vec<&Pos> = members.iter().filter(is_slender).collect();
    let picks = members
        .iter()
        .step_by(members.len() / 50)
        .take(50)
        .chain(slender.iter().copied().step_by(slender.len() / 50).take(50));
    let mut falling_count = 0;
    for &at in picks {
        let answer = ask(&mut world, StructureEvent::Predict { request: REQUEST, pos: at, place: None });
        let StructureAction::Predicted { falls, .. } = answer else { panic!("{answer:?}") };
        assert_untouched(&world);
        let mut copy = world.copy();
        dig(&mut copy, at.into(), at.into());
        falling_count += usize::from(!falls.is_empty());
        assert_eq!(fallen(&copy), BTreeSet::from_iter(falls), "{at}");
    }
    assert!(falling_count > 0);
}
