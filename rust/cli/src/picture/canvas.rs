//! A sheet of pixels, with the heading and the legend that all the flat pictures share.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::swatch::{Rgb, Swatch, rgb};

pub const PAPER: Rgb = rgb(0xfbfaf7);
const INK: Rgb = rgb(0x1f2328);
pub const MARGIN: usize = 20;
const ROW_HEIGHT: usize = 26;
const SWATCH_SIZE: usize = 16;

#[derive(Clone, Copy)]
pub struct Font(FontWeight, RasterHeight);

impl Font {
    pub const TITLE: Font = Font(FontWeight::Bold, RasterHeight::Size24);
    pub const BODY: Font = Font(FontWeight::Regular, RasterHeight::Size20);

    pub fn width(self, text: &str) -> usize {
        text.chars().count() * get_raster_width(self.0, self.1)
    }
}

pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![PAPER; width * height] }
    }

    /// A body with a heading above it and a legend below.
    pub fn sheet(title: &str, caption: &str, body: &Canvas, legend: &[Swatch]) -> Self {
        let mut sheet = Self::new(body.width.max(640) + 2 * MARGIN, 0);
        let top = sheet.grow(MARGIN + ROW_HEIGHT + 4);
        sheet.write(MARGIN, top + MARGIN, Font::TITLE, title);
        for line in wrap(caption, sheet.width - 2 * MARGIN) {
            let top = sheet.grow(ROW_HEIGHT);
            sheet.write(MARGIN, top, Font::BODY, &line);
        }
        let top = sheet.grow(body.height() + MARGIN);
        sheet.paste((sheet.width - body.width) / 2, top + MARGIN / 2, body);
        sheet.append_legend(legend);
        sheet.grow(MARGIN / 2);
        sheet
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Adds blank rows at the bottom, and returns the first.
    fn grow(&mut self, row_count: usize) -> usize {
        let top = self.height();
        self.pixels.resize((top + row_count) * self.width, PAPER);
        top
    }

    fn append_legend(&mut self, legend: &[Swatch]) {
        let (mut left, mut top) = (self.width, 0);
        for swatch in legend {
            let width = SWATCH_SIZE + 6 + Font::BODY.width(swatch.label);
            if left + width + MARGIN > self.width {
                (left, top) = (MARGIN, self.grow(ROW_HEIGHT));
            }
            let size = SWATCH_SIZE as f64;
            self.fill(left - 1, top + 1, SWATCH_SIZE + 2, |_, _| INK);
            self.fill(left, top + 2, SWATCH_SIZE, |x, y| swatch.at(x as f64 / size, y as f64 / size).unwrap_or(PAPER));
            self.write(left + SWATCH_SIZE + 6, top, Font::BODY, swatch.label);
            left += width + 18;
        }
    }

    /// Paints a square.
    pub fn fill(&mut self, left: usize, top: usize, size: usize, colour: impl Fn(usize, usize) -> Rgb) {
        for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
            self.blend(left + x, top + y, colour(x, y), u8::MAX);
        }
    }

    pub fn paste(&mut self, left: usize, top: usize, other: &Canvas) {
        for (y, row) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[(top + y) * self.width + left..][..other.width].copy_from_slice(row);
        }
    }

    /// Text past the edge is cut off, and a letter that the font lacks shows as a question mark.
    pub fn write(&mut self, mut left: usize, top: usize, font: Font, text: &str) {
        let glyph = |letter| get_raster(letter, font.0, font.1);
        for glyph in text.chars().filter_map(|letter| glyph(letter).or_else(|| glyph('?'))) {
            for (y, row) in glyph.rows().enumerate() {
                for (x, &opacity) in row.iter().enumerate() {
                    self.blend(left + x, top + y, INK, opacity);
                }
            }
            left += glyph.width();
        }
    }

    fn blend(&mut self, x: usize, y: usize, colour: Rgb, opacity: u8) {
        if let Some(pixel) = self.pixels.get_mut(y * self.width + x).filter(|_| x < self.width) {
            let mix =
                |below: u8, above: u8| u16::from(below) * u16::from(!opacity) + u16::from(above) * u16::from(opacity);
            *pixel = [0, 1, 2].map(|i| (mix(pixel[i], colour[i]) / 255) as u8);
        }
    }

    /// Half the size each way, which smooths edges.
    pub fn halved(&self) -> Self {
        let width = self.width / 2;
        let mean = |index: usize| {
            let first = index / width * 2 * self.width + index % width * 2;
            let four = [0, 1, self.width, self.width + 1].map(|step| self.pixels[first + step]);
            [0, 1, 2].map(|i| (four.iter().map(|pixel| u16::from(pixel[i])).sum::<u16>() / 4) as u8)
        };
        Self { width, pixels: (0..width * (self.height() / 2)).map(mean).collect() }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if Font::BODY.width(line) + Font::BODY.width(word) < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
