//! Sim values: numbers in one array, with names that are looked up only when someone asks by name.

use corbel_engine::hash::HashMap;
use corbel_laws::catalogue::nearest;
use unicode_normalization::UnicodeNormalization;

use super::Error;

const MAX_COUNT: usize = 4096;
const MAX_NAME_LENGTH: usize = 100;

/// What a write to a value does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    ReadOnly,
    /// No model reads it.
    Free,
    Current,
    Mode,
    TargetCurrent,
    AutoCycle,
    Soc,
    Ambient,
    Kelvin {
        part: usize,
    },
    Celsius {
        part: usize,
    },
    WindSpeed,
    WindHeading,
}

#[derive(Default)]
pub struct Values {
    pub numbers: Vec<f64>,
    pub names: Vec<String>,
    pub controls: Vec<Control>,
    slots: HashMap<String, usize>,
}

impl Values {
    /// Returns the new value's slot.
    pub fn add(&mut self, name: String, control: Control, number: f64) -> Result<usize, Error> {
        let slot = self.numbers.len();
        if slot == MAX_COUNT {
            return Err(Error::new(format!("a run may have at most {MAX_COUNT} sim values")));
        } else if self.slots.contains_key(&name) {
            return Err(Error::new(format!("there is a sim value {name:?} already")));
        }
        self.slots.insert(Self::checked(&name)?, slot);
        self.names.push(name);
        self.controls.push(control);
        self.numbers.push(number);
        Ok(slot)
    }

    /// Without what makes no difference to a name: letter case, and how an accent is encoded.
    pub fn folded(name: &str) -> String {
        name.trim().to_lowercase().nfc().collect()
    }

    /// Folded. Such a name means nothing to a spreadsheet, a page or a terminal.
    pub fn checked(name: &str) -> Result<String, Error> {
        let name = Self::folded(name);
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '_' | '-'));
        if name.starts_with(char::is_alphabetic) && is_plain && name.chars().count() <= MAX_NAME_LENGTH {
            return Ok(name);
        }
        Err(Error::new(format!(
            "{:?} cannot name a sim value: start with a letter, and use up to {MAX_NAME_LENGTH} letters, digits, \
             dots, dashes and underscores",
            shortened(&name)
        )))
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.slots.get(name).or_else(|| self.slots.get(&Self::folded(name))).copied()
    }

    /// The names of the models' values.
    pub fn published(&self) -> impl Iterator<Item = &str> {
        self.names.iter().zip(&self.controls).filter(|own| *own.1 != Control::Free).map(|own| own.0.as_str())
    }
}

pub fn unknown<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Error {
    let advice = nearest(name, names).map_or("this run has none".into(), |meant| format!("the nearest is \"{meant}\""));
    Error::new(format!("there is no sim value {:?}; {advice}", shortened(name)))
}

fn shortened(name: &str) -> String {
    name.chars().take(MAX_NAME_LENGTH).collect()
}
