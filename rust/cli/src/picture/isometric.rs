//! Draws an exhibit at one tick, in parallel projection, with a depth buffer.

use corbel_engine::grid::{Face, Pos};
use corbel_engine::hash::HashSet;
use glam::{DAffine3, DMat2, DVec2, DVec3};

use super::canvas::Canvas;
use super::exhibit::{Block, Exhibit, Mark};
use super::swatch::Swatch;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Corner {
    Se,
    Sw,
    Nw,
    Ne,
}

#[derive(Clone, Copy)]
pub struct View {
    pub corner: Corner,
    /// The highest layer that is drawn.
    pub top: i32,
}

impl View {
    pub fn towards_eye(self) -> DVec3 {
        let (x, z) = match self.corner {
            Corner::Se => (1.0, 1.0),
            Corner::Sw => (-1.0, 1.0),
            Corner::Nw => (-1.0, -1.0),
            Corner::Ne => (1.0, -1.0),
        };
        DVec3::new(x, 0.82, z).normalize()
    }

    /// High, and over the viewer's left shoulder.
    fn towards_sun(self) -> DVec3 {
        let eye = self.towards_eye();
        (eye + eye.cross(DVec3::Y) * 0.75 + DVec3::Y * 0.8).normalize()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colouring {
    /// Loads and marks. There are no shadows, which would pass for other colours of the scale.
    Findings,
    Materials,
}

/// One side of a cuboid.
struct Quad<'a> {
    block: &'a Block,
    corner: DVec3,
    edges: [DVec3; 2],
    normal: DVec3,
}

/// The blocks that are there at a tick, each with the placement of its frame.
fn present(exhibit: &Exhibit, view: View, tick: u32) -> Vec<(&Block, DAffine3)> {
    let placements: Vec<DAffine3> = exhibit.pieces.iter().map(|piece| piece.placement(tick)).collect();
    (exhibit.blocks.iter().filter(|block| block.life.contains(&tick)))
        .map(|block| (block, block.piece.map_or(DAffine3::IDENTITY, |piece| placements[piece as usize])))
        .filter(|(block, placement)| placement.transform_point3(block.pos.centre().into()).y.floor() <= view.top.into())
        .collect()
}

/// The sides that no whole block hides.
fn quads(exhibit: &Exhibit, view: View, tick: u32) -> Vec<Quad<'_>> {
    let present = present(exhibit, view, tick);
    let hides = |block: &Block| exhibit.looks[block.look as usize].is_cube() && block.mark != Some(Mark::Removed);
    let whole: HashSet<(Option<u32>, Pos)> =
        present.iter().filter(|(block, _)| hides(block)).map(|(block, _)| (block.piece, block.pos)).collect();
    let mut quads = Vec::new();
    for (block, placement) in present {
        let cell = DVec3::from(block.pos.centre()) - 0.5;
        for face in Face::ALL {
            let normal = DVec3::from(<[i32; 3]>::from(face.normal()).map(f64::from));
            let axis = normal.abs().max_position();
            let is_covered = whole.contains(&(block.piece, block.pos.step(face)));
            for cuboid in &exhibit.looks[block.look as usize].shape {
                let [mut corner, high] = cuboid.map(|corner| DVec3::from(corner.map(f64::from)) / 16.0);
                let size = high - corner;
                corner += size * normal.max(DVec3::ZERO);
                if is_covered && corner[axis].fract() == 0.0 {
                    continue;
                }
                let along = [[2, 1], [0, 2], [0, 1]][axis];
                quads.push(Quad {
                    block,
                    corner: placement.transform_point3(cell + corner),
                    edges: along.map(|axis| placement.transform_vector3(DVec3::AXES[axis] * size[axis])),
                    normal: placement.transform_vector3(normal),
                });
            }
        }
    }
    quads
}

/// Takes the world to pixels, and to a nearness that grows towards the eye.
#[derive(Clone, Copy)]
struct Camera {
    towards_eye: DVec3,
    across: DVec3,
    down: DVec3,
    origin: DVec2,
    pixels_per_block: f64,
    size: [usize; 2],
}

impl Camera {
    const MAX_PIXELS_PER_BLOCK: f64 = 96.0;

    /// As large as fits, with a size that is a multiple of two.
    fn framing(towards_eye: DVec3, points: impl Iterator<Item = DVec3>, most: [usize; 2]) -> Self {
        let across = DVec3::Y.cross(towards_eye).normalize();
        let down = across.cross(towards_eye);
        let extent = points.map(|point| DVec2::new(point.dot(across), point.dot(down))).map(|point| (point, point));
        let (low, high) = extent.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let (origin, span) = (low - 0.2, high - low + 0.4);
        let pixels_per_block =
            (DVec2::from(most.map(|n| n as f64)) / span).min_element().min(Self::MAX_PIXELS_PER_BLOCK);
        let size = (span * pixels_per_block).to_array().map(|n| (n as usize & !1).max(2));
        Self { towards_eye, across, down, origin, pixels_per_block, size }
    }

    fn step(&self, vector: DVec3) -> DVec2 {
        DVec2::new(vector.dot(self.across), vector.dot(self.down)) * self.pixels_per_block
    }

    fn place(&self, point: DVec3) -> DVec2 {
        self.step(point) - self.origin * self.pixels_per_block
    }

    /// Offers each pixel at which a quad is the nearest so far, with its place on the quad. Returns the nearness of all.
    fn scan(&self, quads: &[Quad], mut paint: impl FnMut(usize, &Quad, DVec2) -> bool) -> Vec<f64> {
        let mut nearest = vec![f64::NEG_INFINITY; self.size[0] * self.size[1]];
        for quad in quads.iter().filter(|quad| quad.normal.dot(self.towards_eye) > 1e-6) {
            let (corner, [a, b]) = (self.place(quad.corner), quad.edges.map(|edge| self.step(edge)));
            let onto_quad = DMat2::from_cols(a, b).inverse();
            let slope = DVec2::from(quad.edges.map(|edge| edge.dot(self.towards_eye)));
            let low = corner + a.min(DVec2::ZERO) + b.min(DVec2::ZERO);
            let high = corner + a.max(DVec2::ZERO) + b.max(DVec2::ZERO);
            let [columns, rows] = [0, 1].map(|i| low[i] as usize..(high[i].ceil() as usize).min(self.size[i]));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let on_quad = onto_quad * (DVec2::new(x as f64, y as f64) + 0.5 - corner);
                let nearness = quad.corner.dot(self.towards_eye) + slope.dot(on_quad);
                let pixel = y * self.size[0] + x;
                let is_inside = (on_quad - 0.5).abs().max_element() <= 0.500_001;
                if is_inside && nearness > nearest[pixel] && paint(pixel, quad, on_quad) {
                    nearest[pixel] = nearness;
                }
            }
        }
        nearest
    }
}

/// What the sun sees.
struct Sunlight {
    camera: Camera,
    nearest: Vec<f64>,
}

impl Sunlight {
    fn reaches(&self, point: DVec3, normal: DVec3) -> bool {
        // Lifted off its surface, or the coarse map would have it shade itself.
        let point = point + normal * 1.5 / self.camera.pixels_per_block;
        let [x, y] = self.camera.place(point).to_array().map(|n| n as usize);
        let nearest = self.nearest.get(y * self.camera.size[0] + x).filter(|_| x < self.camera.size[0]);
        nearest.is_none_or(|&nearest| point.dot(self.camera.towards_eye) >= nearest)
    }
}

/// Draws any tick of an exhibit in the same frame, which holds the first tick, the last, and any `sky`.
pub struct Painter<'a> {
    exhibit: &'a Exhibit,
    view: View,
    eye: Camera,
    sun: Camera,
}

impl<'a> Painter<'a> {
    pub fn new(exhibit: &'a Exhibit, view: View, most: [usize; 2], sky: Option<DVec3>) -> Self {
        let ends = [0, exhibit.last_tick()].map(|tick| quads(exhibit, view, tick));
        let corners = |&Quad { corner, edges: [a, b], .. }: &Quad| [corner, corner + a, corner + b, corner + a + b];
        let points = || ends.iter().flatten().flat_map(corners).chain(sky);
        let framing = |towards| Camera::framing(towards, points(), most.map(|n| n * 2));
        Self { exhibit, view, eye: framing(view.towards_eye()), sun: framing(view.towards_sun()) }
    }

    pub fn draw(&self, tick: u32, colouring: Colouring) -> Canvas {
        let quads = quads(self.exhibit, self.view, tick);
        let sunlight = (colouring == Colouring::Materials)
            .then(|| Sunlight { camera: self.sun, nearest: self.sun.scan(&quads, |_, _, _| true) });
        let mut canvas = Canvas::new(self.eye.size[0], self.eye.size[1]);
        // Outlines fade out as blocks get too small to bear them.
        let outline_shade = 1.0 - (self.eye.pixels_per_block / 120.0).min(0.22);
        let outline_width = 1.1 / self.eye.pixels_per_block;
        self.eye.scan(&quads, |pixel, quad, on_quad| {
            let swatch = quad.block.swatch().filter(|&swatch| sunlight.is_none() || swatch == Swatch::REMOVED);
            let own = self.exhibit.looks[quad.block.look as usize].colour;
            let Some(colour) = swatch.map_or(Some(own), |swatch| swatch.at(on_quad.x, on_quad.y)) else { return false };
            let facing = quad.normal.dot(self.sun.towards_eye).max(0.0);
            let mut light = match &sunlight {
                None => 0.8 + 0.24 * facing,
                Some(sunlight) => {
                    let point = quad.corner + quad.edges[0] * on_quad.x + quad.edges[1] * on_quad.y;
                    0.68 + 0.06 * quad.normal.y + if sunlight.reaches(point, quad.normal) { 0.42 * facing } else { 0.0 }
                }
            };
            if (0..2).any(|i| on_quad[i].min(1.0 - on_quad[i]) * quad.edges[i].length() < outline_width) {
                light *= outline_shade;
            }
            canvas.pixels[pixel] = colour.map(|part| (f64::from(part) * light) as u8);
            true
        });
        canvas.halved()
    }
}
