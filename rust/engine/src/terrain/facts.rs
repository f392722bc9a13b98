//! All that the cave-in rules ask about one cell, in two bytes.

use crate::materials::{Classes, Role};
use crate::world::Cell;

/// The low six bits are the reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Facts(u16);

impl Facts {
    pub const EMPTY: Facts = Facts(0);
    pub const SOLID: Facts = Facts(1 << 6);
    pub const LIQUID: Facts = Facts(1 << 7);
    pub const VIABLE: Facts = Facts(1 << 8);
    pub const FLOATING: Facts = Facts(1 << 9);
    pub const HANGING: Facts = Facts(1 << 10);
    pub const BUOYANT: Facts = Facts(1 << 11);
    pub const LEAF: Facts = Facts(1 << 12);
    pub const LOG: Facts = Facts(1 << 13);
    pub const BUILT: Facts = Facts(1 << 14);
    /// A cell that cannot be seen holds everything, leaves included.
    pub const UNSEEN: Facts = Facts(Self::SOLID.0 | Self::VIABLE.0 | Self::FLOATING.0 | Self::LOG.0);

    #[inline]
    pub fn of(cell: Cell, is_strict: bool) -> Facts {
        let classes = cell.traits.classes;
        match cell.traits.role {
            Role::Air | Role::Attachment => Self::EMPTY.with(Self::LIQUID, classes.has(Classes::SUBMERGED)),
            Role::Liquid => Self::LIQUID,
            Role::Solid if classes.has(Classes::LEAVES) && !cell.built && !is_strict => {
                Self::SOLID.with(Self::LEAF, true)
            }
            Role::Solid => Facts(Self::SOLID.0 | u16::from(cell.traits.reach))
                .with(Self::VIABLE, classes.has(Classes::VIABLE))
                .with(Self::FLOATING, classes.has(Classes::FLOATING))
                .with(Self::HANGING, classes.has(Classes::HANGING))
                .with(Self::BUOYANT, classes.has(Classes::BUOYANT))
                .with(Self::LOG, classes.has(Classes::LOG))
                .with(Self::BUILT, cell.built),
        }
    }

    #[inline]
    pub const fn with(self, fact: Facts, is_so: bool) -> Facts {
        Facts(self.0 | (fact.0 * is_so as u16))
    }

    #[inline]
    pub const fn is(self, fact: Facts) -> bool {
        self.0 & fact.0 != 0
    }

    #[inline]
    pub const fn reach(self) -> u8 {
        (self.0 & 63) as u8
    }

    /// Makes one body with the solids that it touches.
    #[inline]
    pub const fn joins(self) -> bool {
        self.is(Self::SOLID) && !self.is(Self::LEAF)
    }

    /// Is for the reach rule to judge.
    #[inline]
    pub const fn can_fail(self) -> bool {
        self.is(Self::VIABLE) && !self.is(Self::FLOATING) && !self.is(Self::BUILT)
    }

    #[inline]
    pub const fn floats_on(self, below: Facts) -> bool {
        self.is(Self::BUOYANT) && below.is(Self::LIQUID)
    }

    /// True if a cell that was `before` can only hold more now.
    pub const fn adds_to(self, before: Facts) -> bool {
        !before.is(Self::SOLID) && (self.is(Self::SOLID) || (self.is(Self::LIQUID) && !before.is(Self::LIQUID)))
    }
}
