//! The entries of a legend. Loads take a scale from blue to red that survives all three kinds of colour blindness, and
//! everything else differs by pattern as well as by colour.

use serde::Serialize;

pub type Rgb = [u8; 3];

pub const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// From harmless to dangerous: the RdYlBu scheme of ColorBrewer, by Cynthia Brewer.
pub const SCALE: [Rgb; 7] =
    [rgb(0x4575b4), rgb(0x74add1), rgb(0xabd9e9), rgb(0xffffbf), rgb(0xfdae61), rgb(0xf46d43), rgb(0xa50026)];

/// Eight rows of eight bits, set where the ink shows.
type Pattern = [u8; 8];

const FRAME: Pattern = [0xff, 0x81, 0x81, 0x81, 0x81, 0x81, 0x81, 0xff];
const CROSS: Pattern = [0x00, 0x42, 0x24, 0x18, 0x18, 0x24, 0x42, 0x00];
const DIAMOND: Pattern = [0x00, 0x18, 0x3c, 0x7e, 0x7e, 0x3c, 0x18, 0x00];
const DOT: Pattern = [0x00, 0x00, 0x00, 0x18, 0x18, 0x00, 0x00, 0x00];
const BANDS: Pattern = [0x00, 0xff, 0xff, 0x00, 0x00, 0xff, 0xff, 0x00];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Swatch {
    pub label: &'static str,
    /// Without one, only the ink is drawn.
    colour: Option<Rgb>,
    ink: Rgb,
    pattern: Pattern,
}

impl Swatch {
    pub const OVERLOADED: Swatch = Swatch::new("over 100%", SCALE[6]).inked(0xffffff, CROSS);
    pub const GROUND: Swatch = Swatch::new("ground", rgb(0xb9b6ad));
    pub const ANCHOR: Swatch = Swatch::new("anchor", rgb(0x222222)).inked(0xffffff, DIAMOND);
    pub const REINFORCED: Swatch = Swatch::new("reinforced", rgb(0xffffff)).inked(0x111111, DIAMOND);
    pub const PROP: Swatch = Swatch::new("prop", rgb(0xf0e442)).inked(0x111111, BANDS);
    pub const LOOSE: Swatch = Swatch::new("no support", rgb(0xc2a5cf)).inked(0x40004b, DOT);
    pub const REMOVED: Swatch = Swatch { label: "removed", colour: None, ink: rgb(0x111111), pattern: FRAME };
    pub const FALLS: Swatch = Swatch::new("comes down", SCALE[5]).inked(0xffffff, CROSS);
    pub const RUBBLE: Swatch = Swatch::new("rubble", rgb(0xfee090)).inked(0x543005, DOT);

    /// Each with the greatest ratio that it covers. Sound builds lie mostly below a quarter, so the low bands are narrow.
    const BANDS: [(f32, Swatch); 6] = [
        (0.05, Swatch::new("load up to 5%", SCALE[0])),
        (0.1, Swatch::new("10%", SCALE[1])),
        (0.25, Swatch::new("25%", SCALE[2])),
        (0.5, Swatch::new("50%", SCALE[3])),
        (0.75, Swatch::new("75%", SCALE[4])),
        (1.0, Swatch::new("100%", SCALE[5])),
    ];

    pub const fn new(label: &'static str, colour: Rgb) -> Self {
        Self { label, colour: Some(colour), ink: colour, pattern: [0; 8] }
    }

    const fn inked(self, ink: u32, pattern: Pattern) -> Self {
        Self { ink: rgb(ink), pattern, ..self }
    }

    pub fn of_ratio(ratio: f32) -> Self {
        Self::BANDS.iter().find(|(most, _)| ratio <= *most).map_or(Self::OVERLOADED, |(_, swatch)| *swatch)
    }

    pub fn load_scale() -> impl Iterator<Item = Swatch> {
        Self::BANDS.into_iter().map(|(_, swatch)| swatch).chain([Self::OVERLOADED])
    }

    /// The colour at a place on a face, with both coordinates from 0 to 1.
    pub fn at(&self, across: f64, down: f64) -> Option<Rgb> {
        let [column, row] = [across, down].map(|part| ((part * 8.0) as usize).min(7));
        if self.pattern[row] >> column & 1 == 1 { Some(self.ink) } else { self.colour }
    }
}
