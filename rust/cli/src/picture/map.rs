//! A world from above, with one swatch for each column.

use std::path::Path;

use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::hash::HashMap;

use super::canvas::{Canvas, Font, MARGIN};
use super::swatch::Swatch;
use crate::files;

const MAX_SIDE: usize = 1200;
const MAX_PIXELS_PER_BLOCK: usize = 12;

pub struct Map {
    /// From harmless to dangerous. Where columns share a pixel the last of their swatches shows, so no risk is hidden.
    legend: Vec<Swatch>,
    /// For each column, one more than the index of its swatch; 0 leaves it blank.
    chunks: HashMap<ChunkPos, [u8; 256]>,
}

impl Map {
    pub fn new(legend: Vec<Swatch>) -> Self {
        Self { legend, chunks: HashMap::default() }
    }

    /// Gives a column the swatch with that index, unless it has a later one.
    pub fn mark(&mut self, x: i32, z: i32, swatch: usize) {
        let pos = Pos::new(x, 0, z);
        let column = &mut self.chunks.entry(pos.chunk()).or_insert([0; 256])[pos.index()];
        *column = (*column).max(swatch as u8 + 1);
    }

    pub fn save(&self, path: &Path, title: &str, caption: &str) -> anyhow::Result<()> {
        files::save(path, Canvas::sheet(title, caption, &self.draw(), &self.legend).to_png()?)
    }

    fn draw(&self) -> Canvas {
        let corners = self.chunks.keys().flat_map(|chunk| [0, 255].map(|index| chunk.section(0).cell(index)));
        let Some(bounds) = Bounds::enclosing(corners) else { return Canvas::new(1, 1) };
        let size = [bounds.size().x as usize, bounds.size().z as usize];
        let longest = size[0].max(size[1]);
        let (blocks_per_dot, dot_size) =
            (longest.div_ceil(MAX_SIDE), (MAX_SIDE / longest).clamp(1, MAX_PIXELS_PER_BLOCK));
        let [width, height] = size.map(|side| side.div_ceil(blocks_per_dot));
        let mut dots = vec![0; width * height];
        for (chunk, columns) in &self.chunks {
            for (index, &swatch) in columns.iter().enumerate() {
                let at = chunk.section(0).cell(index) - bounds.min;
                let dot = &mut dots[at.z as usize / blocks_per_dot * width + at.x as usize / blocks_per_dot];
                *dot = swatch.max(*dot);
            }
        }
        let label_height = MARGIN + 6;
        let first = format!("north-west corner x {} z {}", bounds.min.x, bounds.min.z);
        let last = format!("south-east corner x {} z {}", bounds.max.x, bounds.max.z);
        let full_width = (width * dot_size).max(Font::BODY.width(&first)).max(Font::BODY.width(&last));
        let mut canvas = Canvas::new(full_width, height * dot_size + 2 * label_height);
        for (index, &dot) in dots.iter().enumerate() {
            if let Some(colour) = dot.checked_sub(1).and_then(|swatch| self.legend[usize::from(swatch)].at(0.0, 0.0)) {
                canvas.fill(index % width * dot_size, label_height + index / width * dot_size, dot_size, |_, _| colour);
            }
        }
        canvas.write(0, 0, Font::BODY, &first);
        canvas.write(full_width - Font::BODY.width(&last), canvas.height() - MARGIN, Font::BODY, &last);
        canvas
    }
}
