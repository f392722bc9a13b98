//! The vanilla block that an unknown one most likely resembles. A file gives nothing but the name to go by.

use corbel_engine::blocks::{BlockId, BlockTable};

#[derive(Clone, Copy)]
enum Substance {
    Wood,
    Metal,
    Glass,
    Stone,
}

const SUBSTANCES: [(Substance, &str); 4] = [
    (Substance::Glass, "glass window"),
    (Substance::Stone, "brick bricks stone tile tiles concrete"),
    (Substance::Metal, "iron steel copper brass bronze zinc tin lead silver gold nickel aluminum aluminium metal"),
    (
        Substance::Wood,
        "wooden plank planks log timber oak spruce birch jungle acacia mangrove cherry bamboo crimson warped aspen \
         baobab beech cedar cypress ebony elm fir jacaranda larch mahogany maple palm pine poplar walnut willow",
    ),
];

/// Words that tell a shape, and its block in each [`Substance`].
const SHAPES: [(&str, [&str; 4]); 6] = [
    ("slab", ["oak_slab", "cut_copper_slab", "glass", "stone_slab"]),
    ("stairs stair roof", ["oak_stairs", "cut_copper_stairs", "glass", "stone_stairs"]),
    ("wall post", ["oak_fence", "iron_bars", "glass_pane", "cobblestone_wall"]),
    ("fence railing", ["oak_fence", "iron_bars", "glass_pane", "oak_fence"]),
    ("pane bars", ["oak_fence", "iron_bars", "glass_pane", "glass_pane"]),
    ("block", ["oak_planks", "iron_block", "glass", "stone"]),
];

/// Last words that tell a kind of block whatever it is made of.
const KINDS: [(&str, &str); 24] = [
    ("air", "air"),
    ("log wood stem hyphae trunk beam", "oak_log"),
    ("planks bookshelf crate cabinet drawer drawers table chair", "oak_planks"),
    ("leaves hedge", "oak_leaves"),
    ("wool", "white_wool"),
    ("thatch bale", "hay_block"),
    ("ore", "iron_ore"),
    ("soil loam silt peat", "dirt"),
    ("concrete", "white_concrete"),
    ("door", "oak_door"),
    ("trapdoor shutter", "oak_trapdoor"),
    ("gate", "oak_fence_gate"),
    ("button switch", "stone_button"),
    ("plate", "stone_pressure_plate"),
    ("sign", "oak_sign"),
    ("banner", "white_banner"),
    ("carpet rug mat", "white_carpet"),
    ("bed", "red_bed"),
    ("sconce", "torch"),
    ("rope", "iron_chain"),
    ("track wire", "rail"),
    ("vines ivy lichen", "vine"),
    ("fluid oil", "water"),
    (
        "sapling grass flower flowers petals plant shrub crop crops roots sprout sprouts mushroom fungus coral reed \
         reeds cattail clover lavender rose tulip lily daisy orchid blossom weed",
        "short_grass",
    ),
];

pub fn of(table: &BlockTable, name: &str) -> BlockId {
    let path = name.rsplit([':', '/']).next().unwrap_or(name);
    let words: Vec<&str> = path.split('_').collect();
    let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let last = words[words.len() - 1];

    if path.starts_with("potted_") {
        return vanilla(table, "flower_pot");
    }
    // `mossy_oak_planks` is most like `oak_planks`.
    if let Some(block) = (words.len().saturating_sub(6)..words.len()).find_map(|i| table.find(&words[i..].join("_"))) {
        return block;
    }
    if let Some((_, block)) = KINDS.iter().find(|(list, _)| is_in(list, last)) {
        return vanilla(table, block);
    }
    let substance = match SUBSTANCES.iter().find(|(_, list)| words.iter().any(|word| is_in(list, word))) {
        Some(&(substance, _)) => substance,
        None if words.iter().any(|word| word.ends_with("wood")) => Substance::Wood,
        None => Substance::Stone,
    };
    let (_, blocks) = SHAPES.iter().find(|(list, _)| is_in(list, last)).unwrap_or(&SHAPES[SHAPES.len() - 1]);
    vanilla(table, blocks[substance as usize])
}

fn vanilla(table: &BlockTable, name: &str) -> BlockId {
    table.find(name).expect("every look-alike is a vanilla block, as a test checks")
}

#[cfg(test)]
mod tests {
    use super::{KINDS, SHAPES};
    use crate::names::RENAMED;

    #[test]
    fn every_look_alike_and_new_name_is_a_vanilla_block_and_no_old_name_is() {
        let table = crate::vanilla::table();
        let shapes = SHAPES.iter().flat_map(|(_, blocks)| blocks);
        for name in shapes.chain(KINDS.iter().chain(RENAMED).map(|(_, block)| block)) {
            assert!(table.find(name).is_some(), "{name}");
        }
        assert!(RENAMED.iter().all(|(old, _)| table.find(old).is_none()));
    }
}
