//! All that a script can do to its run. The script's process binds these names, and the run's process carries them out.

use std::fmt;

use corbel_engine::grid::Pos;

use super::wire::Datum;
use crate::run::Rig;

type Answer = Result<Datum, Box<dyn std::error::Error>>;

pub struct Function {
    pub module: &'static str,
    pub name: &'static str,
    parameters: &'static [&'static str],
    run: fn(&mut Rig, Arguments) -> Answer,
}

macro_rules! functions {
    ($($module:ident::$name:ident($($parameter:ident),*) $run:expr;)*) => {
        pub const FUNCTIONS: &[Function] = &[$(Function {
            module: stringify!($module),
            name: stringify!($name),
            parameters: &[$(stringify!($parameter)),*],
            run: $run,
        }),*];
    };
}

functions! {
    sim::get(name) |rig, given| Ok(rig.get(given.text(0)?)?.into());
    sim::set(name, value) |rig, given| Ok(rig.set(given.text(0)?, given.number(1)?).map(Datum::from)?);
    sim::time() |rig, _| Ok(rig.time_s().into());
    sim::log(text) |rig, given| given.text(0).map(|text| rig.log(text)).map(Datum::from).map_err(Into::into);
    sim::stop() |rig, _| {
        rig.request_stop();
        Ok(Datum::Nothing)
    };
    structure::break_block(x, y, z) |rig, given| Ok(rig.structure_mut()?.break_block(given.pos()?).map(Datum::from)?);
    structure::place_block(x, y, z, block) |rig, given| {
        Ok(rig.structure_mut()?.place_block(given.pos()?, given.text(3)?).map(Datum::from)?)
    };
    structure::add_load(x, y, z, weight_kn) |rig, given| {
        Ok(rig.structure_mut()?.add_load(given.pos()?, [0.0, -given.number(3)?, 0.0]).map(Datum::from)?)
    };
    structure::set_load(x, y, z, weight_kn) |rig, given| {
        Ok(rig.structure_mut()?.set_load(given.pos()?, [0.0, -given.number(3)?, 0.0]).map(Datum::from)?)
    };
    structure::add_force(x, y, z, east_kn, up_kn, south_kn) |rig, given| {
        let force_kn = [given.number(3)?, given.number(4)?, given.number(5)?];
        Ok(rig.structure_mut()?.add_load(given.pos()?, force_kn).map(Datum::from)?)
    };
    structure::clear_loads() |rig, _| {
        rig.structure_mut()?.clear_loads();
        Ok(Datum::Nothing)
    };
    structure::summon_tornado(rating, x, z, heading_deg, lifetime_s) |rig, given| {
        let (column, structure) = ([given.coordinate(1)?, given.coordinate(2)?], rig.structure_mut()?);
        Ok(structure.summon_tornado(given.number(0)?, column, given.number(3)?, given.number(4)?).map(Datum::from)?)
    };
    structure::ratio(x, y, z) |rig, given| Ok(rig.structure()?.ratio(given.pos()?)?.into());
    structure::peak() |rig, _| {
        Ok(optional(rig.structure()?.peak().map(|peak| {
            let mode = Datum::Text(format!("{:?}", peak.mode).to_lowercase());
            place(peak.pos, [("ratio", peak.ratio.into()), ("mode", mode)])
        })))
    };
    structure::block(x, y, z) |rig, given| {
        Ok(optional(rig.structure()?.block(given.pos()?).map(|name| Datum::Text(name.to_owned()))))
    };
    structure::bounds() |rig, _| {
        let bounds = rig.structure()?.bounds();
        Ok(Datum::Object(vec![("min".into(), place(bounds.min, [])), ("max".into(), place(bounds.max, []))]))
    };
}

fn optional(datum: Option<Datum>) -> Datum {
    Datum::Optional(datum.map(Box::new))
}

fn place<const N: usize>(pos: Pos, more: [(&str, Datum); N]) -> Datum {
    let coordinates = [("x", pos.x), ("y", pos.y), ("z", pos.z)].map(|(key, at)| (key, Datum::Whole(at.into())));
    Datum::Object(coordinates.into_iter().chain(more).map(|(key, datum)| (key.to_owned(), datum)).collect())
}

impl Function {
    pub fn call(&self, rig: &mut Rig, data: &[Datum]) -> Result<Datum, String> {
        self.check_count(data.len())?;
        (self.run)(rig, Arguments { names: self.parameters, data }).map_err(|error| format!("{self}: {error}"))
    }

    pub fn check_count(&self, count: usize) -> Result<(), String> {
        match self.parameters.len() {
            expected if expected == count => Ok(()),
            expected => {
                Err(format!("{self} takes {expected} argument{}, not {count}", ["s", ""][usize::from(expected == 1)]))
            }
        }
    }

    /// The name of the sim value, if all that this call does is read one.
    pub fn value_read<'a>(&self, data: &'a [Datum]) -> Option<&'a str> {
        match (self.module, self.name, data) {
            ("sim", "get", [Datum::Text(name)]) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}::{}({})", self.module, self.name, self.parameters.join(", "))
    }
}

/// As many as the function has parameters.
#[derive(Clone, Copy)]
struct Arguments<'a> {
    names: &'static [&'static str],
    data: &'a [Datum],
}

impl<'a> Arguments<'a> {
    fn text(self, index: usize) -> Result<&'a str, String> {
        match &self.data[index] {
            Datum::Text(text) => Ok(text),
            _ => Err(format!("{} must be a string", self.names[index])),
        }
    }

    fn number(self, index: usize) -> Result<f64, String> {
        match self.data[index] {
            Datum::Whole(number) => Ok(number as f64),
            Datum::Float(bits) => Ok(f64::from_bits(bits)),
            _ => Err(format!("{} must be a number", self.names[index])),
        }
    }

    fn coordinate(self, index: usize) -> Result<i32, String> {
        match self.number(index)? {
            at if at.fract() == 0.0 && at.abs() <= f64::from(Pos::LIMIT) => Ok(at as i32),
            at => Err(format!("{} must be a whole number within {} of 0, not {at}", self.names[index], Pos::LIMIT)),
        }
    }

    /// The first three.
    fn pos(self) -> Result<Pos, String> {
        Ok(Pos::new(self.coordinate(0)?, self.coordinate(1)?, self.coordinate(2)?))
    }
}
