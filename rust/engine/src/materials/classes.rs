//! The block classes of the reach rule, which built blocks share.

use super::Role;
use crate::blocks::{Block, State};
use crate::config::Config;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u8);

impl Classes {
    /// Never falls, and holds what touches it.
    pub const FLOATING: Classes = Classes(1);
    /// May be held from above.
    pub const HANGING: Classes = Classes(2);
    /// Stays while it lies on a liquid.
    pub const BUOYANT: Classes = Classes(4);
    /// Natural leaves carry and connect nothing.
    pub const LEAVES: Classes = Classes(8);

    #[inline]
    pub const fn has(self, class: Classes) -> bool {
        self.0 & class.0 != 0
    }

    const fn with(self, class: Classes, is_member: bool) -> Classes {
        if is_member { Classes(self.0 | class.0) } else { self }
    }

    /// Hanging is left out: it comes and goes with a lamp's light, and that must move nothing.
    pub(super) const fn bear_like(self, other: Classes) -> bool {
        (self.0 ^ other.0) & !Self::HANGING.0 == 0
    }
}

const FLOATS: [&str; 9] = [
    "slime_block",
    "honey_block",
    "scaffolding",
    "piston",
    "sticky_piston",
    "piston_head",
    "moving_piston",
    "redstone_block",
    "observer",
];

/// A state's classes and reach.
pub(super) fn of(block: &Block, _config: &Config) -> impl Fn(&State, Role) -> (Classes, u8) {
    let floats = block.blast_resistance >= 1200.0 || FLOATS.contains(&block.path()) || block.has_tag("corbel:floats");
    let classes = Classes::default()
        .with(Classes::FLOATING, floats)
        .with(Classes::BUOYANT, block.burnable || block.friction > 0.6)
        .with(Classes::LEAVES, block.has_tag("minecraft:leaves"));
    let reach = (block.hardness * 2.0).max(block.blast_resistance).ceil().min(50.0) as u8;
    move |state, _role| (classes.with(Classes::HANGING, state.light > 0), reach)
}
