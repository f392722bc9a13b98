//! Scenes: small worlds in JSON, with an edit to make, for tests, benchmarks and experiments.

mod format;
mod layout;

use std::sync::Arc;

use self::format::File;
use self::layout::{Cell, Layout};
use crate::budget::Budget;
use crate::grid::{Bounds, Face, Pos};
use crate::load::settle::{Blast, BlastOutcome};
use crate::load::{Condition, LoadModel, Material, MaterialId, Member, Solve};

#[derive(Debug, thiserror::Error)]
pub enum SceneError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{place} {fault}")]
    Invalid { place: String, fault: String },
}

impl SceneError {
    fn invalid(place: impl Into<String>, fault: impl Into<String>) -> Self {
        Self::Invalid { place: place.into(), fault: fault.into() }
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    pub materials: Arc<[Material]>,
    /// In the order of [`Self::materials`].
    pub material_names: Vec<String>,
    pub breaks: Vec<Pos>,
    pub placements: Vec<(Pos, MaterialId)>,
    pub blast: Option<Blast>,
    layout: Layout,
    extent: Option<Bounds>,
}

impl Scene {
    pub const MAX_FILE_BYTES: usize = 256 << 20;
    pub const MAX_BLOCK_COUNT: usize = 4_000_000;
    /// Bricks of 8³ cells that hold anything: 256 MB of them.
    const MAX_BRICK_COUNT: u64 = 1 << 18;
    /// Bricks written, over all boxes.
    const MAX_BRICK_WRITE_COUNT: u64 = 1 << 23;

    pub fn parse(bytes: &[u8]) -> Result<Self, SceneError> {
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(SceneError::invalid("the file", format!("is over {} MB", Self::MAX_FILE_BYTES >> 20)));
        }
        let file = File::parse(bytes)?;
        if file.materials.len() > Cell::MAX_MATERIAL_COUNT {
            return Err(SceneError::invalid("materials", format!("has over {} entries", Cell::MAX_MATERIAL_COUNT)));
        }
        let mut scene = Scene {
            materials: file.materials.iter().map(|(name, entry)| entry.resolve(name)).collect::<Result<_, _>>()?,
            material_names: file.materials.into_keys().collect(),
            name: file.name.unwrap_or_default(),
            breaks: file.breaks.iter().map(|at| at.0).collect(),
            placements: Vec::new(),
            blast: file.blast.map(|charge| Blast { centre: charge.at.0, power: charge.power }),
            layout: Layout::default(),
            extent: None,
        };
        let mut write_count = 0;
        for (i, ground) in file.ground.iter().enumerate() {
            scene.lay(&format!("ground[{i}]"), [ground.from.0, ground.to.0], Cell::Ground, &mut write_count)?;
        }
        for (i, block) in file.blocks.iter().enumerate() {
            let place = format!("blocks[{i}]");
            scene.lay(
                &place,
                [block.from.0, block.to.0],
                scene.cell_named(&place, &block.material)?,
                &mut write_count,
            )?;
        }
        for (i, placement) in file.place.iter().enumerate() {
            let place = format!("place[{i}]");
            let at = checked(&place, placement.at.0)?;
            scene.extent = Some(scene.extent.unwrap_or(Bounds::between(at, at)).including(at));
            match scene.cell_named(&place, &placement.material)? {
                Cell::Block(material) => scene.placements.push((at, material)),
                _ => return Err(SceneError::invalid(place, "places air; list the cell under break instead")),
            }
        }
        scene.check_edits()?;
        Ok(scene)
    }

    /// As built.
    pub fn block_count(&self) -> usize {
        self.layout.block_count()
    }

    /// The blocks as built, in a fixed order.
    pub fn members(&self) -> impl Iterator<Item = (Pos, Member)> {
        self.layout.blocks().map(|(pos, material)| {
            (pos, Member { material, ground: self.layout.ground_faces(pos), condition: Condition::SOUND })
        })
    }

    pub fn is_ground(&self, pos: Pos) -> bool {
        self.layout.cell(pos) == Cell::Ground
    }

    /// Puts the blocks as built into a model that has [`Self::materials`].
    pub fn fill(&self, model: &mut dyn LoadModel) {
        self.members().for_each(|(pos, member)| model.set(pos, Some(member)));
    }

    /// Solves a filled model as built. What floats is taken out, and returned for [`Self::edit`].
    pub fn solve(model: &mut dyn LoadModel) -> (Solve, Vec<(Pos, Member)>) {
        let floating = model.take_floating(&mut Budget::unlimited());
        (model.solve(&mut Budget::unlimited()), floating)
    }

    /// Puts back what floated, makes the breaks, the placements and the blast together, and settles.
    pub fn edit(&self, model: &mut dyn LoadModel, floating: &[(Pos, Member)]) -> BlastOutcome {
        floating.iter().for_each(|&(pos, member)| model.set(pos, Some(member)));
        let edited = || self.breaks.iter().copied().chain(self.placements.iter().map(|&(pos, _)| pos));
        let dug: std::collections::BTreeSet<Pos> = edited().filter(|&pos| self.is_ground(pos)).collect();
        let is_ground = |pos: Pos| self.is_ground(pos) && !dug.contains(&pos);
        let ground = |pos: Pos| Face::ALL.into_iter().filter(|&face| is_ground(pos.step(face))).collect();
        self.breaks.iter().for_each(|&pos| model.set(pos, None));
        for &(pos, material) in &self.placements {
            model.set(pos, Some(Member { material, ground: ground(pos), condition: Condition::SOUND }));
        }
        for pos in dug.iter().flat_map(|dug| Face::ALL.map(|face| dug.step(face))) {
            model.set(pos, model.member(pos).map(|member| Member { ground: ground(pos), ..member }));
        }
        let hits =
            self.blast.zip(self.extent).map(|(blast, extent)| blast.hits(model, &self.materials, extent, is_ground));
        Blast::strike(model, &hits.unwrap_or_default())
    }

    fn cell_named(&self, place: &str, name: &str) -> Result<Cell, SceneError> {
        let names = &self.material_names;
        let alike = || names.iter().position(|own| own.trim().eq_ignore_ascii_case(name.trim()));
        if name.trim().eq_ignore_ascii_case("air") {
            return Ok(Cell::Air);
        }
        let found = names.binary_search_by(|own| own.as_str().cmp(name)).ok().or_else(alike);
        found.map(|i| Cell::Block(MaterialId(i as u16))).ok_or_else(|| {
            SceneError::invalid(place, format!("is made of {name:?}, which is not listed under materials"))
        })
    }

    fn lay(&mut self, place: &str, [from, to]: [Pos; 2], cell: Cell, write_count: &mut u64) -> Result<(), SceneError> {
        let bounds = Bounds::between(checked(place, from)?, checked(place, to)?);
        let brick_count = Layout::bricks_of(bounds).cell_count();
        *write_count = write_count.saturating_add(brick_count);
        let fits = brick_count <= Self::MAX_BRICK_COUNT && *write_count <= Self::MAX_BRICK_WRITE_COUNT;
        if fits {
            self.layout.fill(bounds, cell);
            self.extent = Some(self.extent.unwrap_or(bounds).including(from).including(to));
        }
        if !fits || self.layout.brick_count() as u64 > Self::MAX_BRICK_COUNT {
            let (held, written) = (Self::MAX_BRICK_COUNT, Self::MAX_BRICK_WRITE_COUNT);
            let limits = format!("its boxes may cover {held} cubes of 8 × 8 × 8 cells, or {written} counting overlaps");
            return Err(SceneError::invalid(place, format!("makes the scene too large: {limits}")));
        }
        Ok(())
    }

    fn check_edits(&self) -> Result<(), SceneError> {
        let count = self.block_count() + self.placements.len();
        if count > Self::MAX_BLOCK_COUNT {
            let limit = Self::MAX_BLOCK_COUNT;
            return Err(SceneError::invalid("the scene", format!("has {count} blocks, and the limit is {limit}")));
        }
        for (i, &pos) in self.breaks.iter().enumerate() {
            checked(&format!("break[{i}]"), pos)?;
        }
        let Some(Blast { centre, power }) = self.blast else { return Ok(()) };
        checked("blast", centre)?;
        if !(0.0..=Blast::MAX_POWER).contains(&power) {
            let fault = format!("has power {power}; it must be from 0 to {}", Blast::MAX_POWER);
            return Err(SceneError::invalid("blast", fault));
        }
        Ok(())
    }
}

fn checked(place: &str, pos: Pos) -> Result<Pos, SceneError> {
    let fault = || format!("names {pos}, but no coordinate may be further than {} from 0", Pos::LIMIT);
    pos.is_within_limit().then_some(pos).ok_or_else(|| SceneError::invalid(place, fault()))
}
