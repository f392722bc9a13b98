//! The picture of `--animation`: an animated PNG in real time, with one palette, each frame holding only what changed.

use corbel_engine::hash::HashMap;
use rayon::prelude::*;

use super::canvas::Canvas;
use super::exhibit::Exhibit;
use super::isometric::{Colouring, Painter, View};
use super::swatch::Rgb;

const SIZE: [usize; 2] = [560, 440];
const SIZE_WITH_SKY: [usize; 2] = [560, 640];
const MAX_FRAME_COUNT: u32 = 160;
const TICKS_PER_SECOND: u16 = 20;
/// How long the first and the last frame stay.
const PAUSE_TICKS: u16 = 25;
/// The palette's transparent entry, through which the frame before shows.
const UNCHANGED: u8 = 0;

pub fn draw(exhibit: &Exhibit, view: View) -> Result<Vec<u8>, png::EncodingError> {
    let last_tick = exhibit.last_tick();
    let step = last_tick.div_ceil(MAX_FRAME_COUNT).max(1);
    let painter = Painter::new(exhibit, view, if exhibit.sky.is_some() { SIZE_WITH_SKY } else { SIZE }, exhibit.sky);
    let frames: Vec<Canvas> =
        (0..=last_tick.div_ceil(step)).into_par_iter().map(|i| painter.draw(i * step, Colouring::Materials)).collect();
    let palette = Palette::of(&frames);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frames[0].width as u32, frames[0].height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colours.as_flattened());
    encoder.set_trns(&[0][..]);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_animated(frames.len() as u32, 0)?;
    encoder.set_blend_op(png::BlendOp::Over)?;
    let mut writer = encoder.write_header()?;
    let mut shown = vec![UNCHANGED; frames[0].pixels.len()];
    for (i, frame) in frames.iter().enumerate() {
        let is_end = i == 0 || i == frames.len() - 1;
        writer.set_frame_delay(if is_end { PAUSE_TICKS } else { step as u16 }, TICKS_PER_SECOND)?;
        let change = |(colour, shown): (&Rgb, &mut u8)| {
            let index = palette.indices[colour];
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        writer.write_image_data(&frame.pixels.iter().zip(&mut shown).map(change).collect::<Vec<u8>>())?;
    }
    writer.finish()?;
    Ok(bytes)
}

struct Palette {
    colours: Vec<Rgb>,
    indices: HashMap<Rgb, u8>,
}

impl Palette {
    /// Colours closer than this, in squared steps, are not worth two entries.
    const LEAST_DISTANCE: u32 = 50;

    /// Takes the commonest colours, so that flat faces come out exact and free of dither.
    fn of(frames: &[Canvas]) -> Self {
        let mut counts: HashMap<Rgb, usize> = HashMap::default();
        for run in frames.iter().flat_map(|frame| frame.pixels.chunk_by(|a, b| a == b)) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut by_count: Vec<(usize, Rgb)> = counts.into_iter().map(|(colour, count)| (count, colour)).collect();
        by_count.sort_unstable_by(|a, b| b.cmp(a));
        let distance = |a: Rgb, b: Rgb| (0..3).map(|i| u32::from(a[i].abs_diff(b[i])).pow(2)).sum::<u32>();
        let mut colours = vec![[0; 3]];
        for &(_, colour) in &by_count {
            if colours.len() < 256 && colours[1..].iter().all(|&taken| distance(taken, colour) >= Self::LEAST_DISTANCE)
            {
                colours.push(colour);
            }
        }
        let nearest = |colour| (1..colours.len()).min_by_key(|&i| distance(colours[i], colour)).unwrap_or(0) as u8;
        let indices = by_count.iter().map(|&(_, colour)| (colour, nearest(colour))).collect();
        Self { colours, indices }
    }
}
