//! The picture of `--png`: one view, or before and after side by side.

use super::canvas::{Canvas, Font, MARGIN};
use super::exhibit::Exhibit;
use super::isometric::{Colouring, Painter, View};
use super::swatch::Swatch;

const ALONE: [usize; 2] = [1000, 800];
const PAIRED: [usize; 2] = [720, 720];
const LABEL_HEIGHT: usize = 28;

pub fn draw(exhibit: &Exhibit, view: View) -> Canvas {
    let mut legend = exhibit.legend();
    let body = match exhibit.last_tick() {
        0 => Painter::new(exhibit, view, ALONE, None).draw(0, Colouring::Findings),
        last_tick => {
            // The loads are those from before, so afterwards they would mislead.
            let afterwards = if exhibit.has_loads() { Colouring::Materials } else { Colouring::Findings };
            legend.retain(|&swatch| afterwards == Colouring::Findings || swatch != Swatch::RUBBLE);
            let painter = Painter::new(exhibit, view, PAIRED, None);
            let (before, after) =
                rayon::join(|| painter.draw(0, Colouring::Findings), || painter.draw(last_tick, afterwards));
            side_by_side([("Before", before), ("After", after)])
        }
    };
    Canvas::sheet(&exhibit.title, &exhibit.caption, &body, &legend)
}

fn side_by_side(panels: [(&str, Canvas); 2]) -> Canvas {
    let width = panels[0].1.width.max(Font::BODY.width(panels[0].0));
    let mut body = Canvas::new(2 * width + MARGIN, panels[0].1.height() + LABEL_HEIGHT);
    for (left, (label, panel)) in [0, width + MARGIN].into_iter().zip(panels) {
        body.write(left + (width - Font::BODY.width(label)) / 2, 0, Font::BODY, label);
        body.paste(left, LABEL_HEIGHT, &panel);
    }
    body
}
