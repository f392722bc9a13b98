//! The laws that scripts, agents and the command line call by name, one subject to a module.

use crate::catalogue::Module;

macro_rules! modules {
    ($($name:ident),*) => {
        pub static MODULES: &[Module] = &[$($name::MODULE),*];
    };
}

pub mod thermodynamics;

modules!(thermodynamics);
