//! The laws that scripts, agents and the command line call by name, one subject to a module.

pub mod acoustics;
pub mod chemistry;
pub mod control;
pub mod electrical;
pub mod mechanics;
pub mod nuclear;
pub mod numerics;
pub mod optics;
pub mod plasma;
pub mod propulsion;
pub mod structures;
pub mod thermocycles;
pub mod thermodynamics;

use crate::catalogue::Module;

pub static MODULES: &[Module] = &[
    thermodynamics::MODULE,
    thermocycles::MODULE,
    structures::MODULE,
    mechanics::MODULE,
    electrical::MODULE,
    chemistry::MODULE,
    propulsion::MODULE,
    optics::MODULE,
    acoustics::MODULE,
    nuclear::MODULE,
    plasma::MODULE,
    control::MODULE,
    numerics::MODULE,
];
