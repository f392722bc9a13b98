//! The block-state table: the facts that the game knows about its blocks. A server sends its own at start, and the
//! command line has vanilla's built in. Everything physical is derived from it, so modded blocks need no list.

use serde::{Deserialize, Serialize};

use crate::hash::HashMap;

/// The game's number for a block state. It changes with the version and the mods, so it is never saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub u32);

impl StateId {
    /// Plain air, which every table begins with.
    pub const AIR: StateId = StateId(0);
}

/// A block's place in its table. Never saved either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u32);

/// One block and all its states, which take consecutive ids after those of the block before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Block {
    /// With its namespace, as are the tags.
    pub name: String,
    pub tags: Vec<String>,
    /// Negative if unbreakable.
    pub hardness: f32,
    pub blast_resistance: f32,
    pub friction: f32,
    /// The middle of its break sound's name: `wood` for `block.wood.break`.
    pub sound: String,
    pub piston: PistonReaction,
    pub burnable: bool,
    pub block_entity: bool,
    pub states: Vec<State>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PistonReaction {
    Normal,
    Destroy,
    Block,
    Ignore,
    PushOnly,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct State {
    /// As in a command, without the brackets: `half=top,waterlogged=false`.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub properties: Box<str>,
    /// Of the collision shape within the cell, from 0 to 1.
    pub volume: f32,
    pub light: u8,
    pub air: bool,
    /// A fluid block, not a waterlogged solid.
    pub liquid: bool,
    /// Placing a block here replaces it, as with tall grass.
    pub replaceable: bool,
    /// The state that the block has when nothing says otherwise.
    pub default: bool,
}

impl State {
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.split(',').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

impl Block {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// The name without its namespace.
    pub fn path(&self) -> &str {
        self.name.split_once(':').map_or(&self.name, |(_, path)| path)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("the block table is not valid JSON of the expected shape: {0}")]
    Shape(#[from] serde_json::Error),
    #[error("the block table must begin with air")]
    NoAir,
    #[error("the block table gives {0} no states")]
    NoStates(String),
    #[error("the block table has more than {} states", BlockTable::MAX_STATE_COUNT)]
    TooLarge,
}

#[derive(Clone, Debug, Default)]
pub struct BlockTable {
    blocks: Vec<Block>,
    first_states: Vec<StateId>,
    owners: Vec<BlockId>,
    by_name: HashMap<String, BlockId>,
}

impl BlockTable {
    /// Vanilla has about 36,000; the largest mod packs have a few million.
    pub const MAX_STATE_COUNT: usize = 1 << 24;

    pub fn new(blocks: Vec<Block>) -> Result<Self, TableError> {
        if !blocks.first().and_then(|block| block.states.first()).is_some_and(|state| state.air) {
            return Err(TableError::NoAir);
        }
        let mut table = Self::default();
        for block in blocks {
            table.push(block)?;
        }
        Ok(table)
    }

    /// Reads a JSON array of [`Block`].
    pub fn from_json(json: &[u8]) -> Result<Self, TableError> {
        Self::new(serde_json::from_slice(json)?)
    }

    /// Adds a block after the others, as a reader of files does for one that vanilla lacks.
    pub fn push(&mut self, block: Block) -> Result<BlockId, TableError> {
        if block.states.is_empty() {
            return Err(TableError::NoStates(block.name));
        }
        if self.owners.len() + block.states.len() > Self::MAX_STATE_COUNT {
            return Err(TableError::TooLarge);
        }
        let id = BlockId(self.blocks.len() as u32);
        self.first_states.push(StateId(self.owners.len() as u32));
        self.owners.extend(block.states.iter().map(|_| id));
        self.by_name.insert(block.name.clone(), id);
        self.blocks.push(block);
        Ok(id)
    }

    pub fn blocks(&self) -> impl ExactSizeIterator<Item = (BlockId, &Block)> {
        self.blocks.iter().enumerate().map(|(i, block)| (BlockId(i as u32), block))
    }

    pub fn state_count(&self) -> usize {
        self.owners.len()
    }

    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id.0 as usize]
    }

    #[inline]
    pub fn owner(&self, state: StateId) -> BlockId {
        self.owners[state.0 as usize]
    }

    pub fn block_of(&self, state: StateId) -> &Block {
        self.block(self.owner(state))
    }

    pub fn state(&self, state: StateId) -> &State {
        let owner = self.owner(state);
        &self.block(owner).states[(state.0 - self.first_states[owner.0 as usize].0) as usize]
    }

    pub fn states_of(&self, block: BlockId) -> impl Iterator<Item = (StateId, &State)> {
        let first = self.first_states[block.0 as usize].0;
        self.block(block).states.iter().enumerate().map(move |(i, state)| (StateId(first + i as u32), state))
    }

    pub fn default_state(&self, block: BlockId) -> StateId {
        self.states_of(block).find(|(_, state)| state.default).map_or(self.first_states[block.0 as usize], |(id, _)| id)
    }

    /// Looks a block up by name. A name without a namespace is vanilla's.
    pub fn find(&self, name: &str) -> Option<BlockId> {
        if name.contains(':') { self.by_name.get(name) } else { self.by_name.get(&format!("minecraft:{name}")) }
            .copied()
    }

    /// The state of a block with these properties, and the default's for the rest. Properties that the block lacks are
    /// passed over, since files from other versions have them.
    pub fn state_with<'a>(&self, block: BlockId, properties: impl IntoIterator<Item = (&'a str, &'a str)>) -> StateId {
        // A block has a state for every combination of values, so they can be set one at a time.
        properties.into_iter().fold(self.default_state(block), |state, (name, value)| {
            let present = self.state(state);
            if present.property(name).is_none_or(|own| own == value) {
                return state;
            }
            let changed = format!("{name}={value}");
            let pairs = present.properties.split(',');
            let pairs = pairs.map(|pair| if pair.split('=').next() == Some(name) { &changed } else { pair });
            let wanted = pairs.collect::<Vec<_>>().join(",");
            self.states_of(block).find(|(_, other)| *other.properties == wanted).map_or(state, |(id, _)| id)
        })
    }

    /// Reads a state as commands write it: `oak_slab[type=top]`.
    pub fn parse_state(&self, text: &str) -> Option<StateId> {
        let (name, properties) = text.split_once('[').unwrap_or((text, ""));
        let properties = properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='));
        Some(self.state_with(self.find(name)?, properties))
    }

    /// The inverse of [`Self::parse_state`], and the form in which a state is saved.
    pub fn describe(&self, state: StateId) -> String {
        match (&self.block_of(state).name, &*self.state(state).properties) {
            (name, "") => name.clone(),
            (name, properties) => format!("{name}[{properties}]"),
        }
    }
}
