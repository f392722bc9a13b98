// Finds the sides of blocks that can ever be seen, and makes geometry of them.

import { BufferAttribute, BufferGeometry } from 'three';

/** @import { Cuboid, Exhibit } from './exhibit.js' */

/** A side is twice its axis, plus one if it faces up that axis. */
const TOP = 3;
/** Blocks that come and go within the same span of ticks share a mesh, which is drawn only while it is needed. */
const BATCH_TICKS = 40;

/** Sides of cuboids, gathered for one mesh. */
export class Batch {
  from = Infinity;
  until = 0;
  /** @type {number[]} */
  #blocks = [];
  /** @type {number[]} */
  #sides = [];
  /** @type {Cuboid[]} */
  #cuboids = [];

  /**
   * @param {number} block
   * @param {Cuboid} cuboid
   * @param {number} side
   */
  add(block, cuboid, side) {
    this.#blocks.push(block);
    this.#cuboids.push(cuboid);
    this.#sides.push(side);
  }

  /** A vertex holds its block, its place in the cell, and its side and corner. The shader looks up the rest. */
  geometry() {
    const count = this.#blocks.length;
    const corners = new Uint8Array(16 * count);
    const blocks = new Float32Array(4 * count);
    const triangles = new Uint32Array(6 * count);
    for (let face = 0; face < count; face++) {
      const [cuboid, side] = [this.#cuboids[face], this.#sides[face]];
      const [axis, across, along] = axesOf(side);
      for (let corner = 0; corner < 4; corner++) {
        const at = 16 * face + 4 * corner;
        corners[at + axis] = cuboid[side & 1][axis];
        corners[at + across] = cuboid[corner & 1][across];
        corners[at + along] = cuboid[corner >> 1][along];
        corners[at + 3] = 4 * side + corner;
      }
      blocks.fill(this.#blocks[face], 4 * face, 4 * face + 4);
      const order = WINDINGS[side & 1];
      for (let i = 0; i < 6; i++) triangles[6 * face + i] = 4 * face + order[i];
    }
    return new BufferGeometry()
      .setAttribute('corner', new BufferAttribute(corners, 4))
      .setAttribute('block', new BufferAttribute(blocks, 1))
      .setIndex(new BufferAttribute(triangles, 1));
  }
}

const WINDINGS = [[0, 2, 1, 1, 2, 3], [0, 1, 2, 1, 3, 2]];
const AXES = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];

/**
 * The axis that a side faces along, and the two that it spans.
 * @param {number} side
 */
function axesOf(side) {
  return AXES[side >> 1];
}

/**
 * Whether a cuboid in the next cell lies against the whole of this side.
 * @param {Cuboid} neighbour
 * @param {Cuboid} cuboid
 * @param {number} side
 */
function covers(neighbour, cuboid, side) {
  const [axis, across, along] = axesOf(side);
  const high = side & 1;
  const spans = (/** @type {number} */ i) => neighbour[0][i] <= cuboid[0][i] && neighbour[1][i] >= cuboid[1][i];
  return cuboid[high][axis] === 16 * high && neighbour[1 - high][axis] === 16 * (1 - high) && spans(across) && spans(along);
}

/** Keys of cells differ by these from one cell to the next. They stay exact for any exhibit under 100,000 blocks across. */
const STRIDES = [1, 2 ** 17, 2 ** 34];

/**
 * Every side that no neighbour hides for the whole of its block's life.
 * @param {Exhibit} exhibit
 * @returns {Batch[]}
 */
export function exposedFaces({ blocks, looks, legend }) {
  const { x, y, z, from, until, piece } = blocks;
  const keyOf = (/** @type {number} */ i) => x[i] * STRIDES[0] + y[i] * STRIDES[1] + z[i] * STRIDES[2];
  // A cell holds different blocks at different times, so each cell's blocks form a chain.
  const earlier = new Int32Array(x.length);
  /** @type {Map<number, number>} */
  const cells = new Map();
  /** @type {Map<number, Batch>} */
  const batches = new Map();

  /** @type {(block: number, cuboid: Cuboid, side: number) => boolean} */
  const isHidden = (block, cuboid, side) => {
    const next = keyOf(block) + (side & 1 ? 1 : -1) * STRIDES[side >> 1];
    for (let other = cells.get(next) ?? -1; other >= 0; other = earlier[other]) {
      const outlasts = from[other] <= from[block] && until[other] >= until[block];
      if (outlasts && looks[blocks.look[other]].shape.some((neighbour) => covers(neighbour, cuboid, side))) return true;
    }
    return false;
  };

  for (let first = 0, end = 0; first < x.length; first = end) {
    cells.clear();
    for (; end < x.length && piece[end] === piece[first]; end++) {
      if (legend[blocks.swatch[end]]?.colour === null) continue;
      earlier[end] = cells.get(keyOf(end)) ?? -1;
      cells.set(keyOf(end), end);
    }
    for (let block = first; block < end; block++) {
      const span = Math.ceil(from[block] / BATCH_TICKS) * 2 ** 20 + Math.ceil(until[block] / (4 * BATCH_TICKS));
      const batch = batches.get(span) ?? new Batch();
      batches.set(span, batch);
      batch.from = Math.min(batch.from, from[block]);
      batch.until = Math.max(batch.until, until[block]);
      for (const cuboid of looks[blocks.look[block]].shape) {
        for (let side = 0; side < 6; side++) {
          if (!isHidden(block, cuboid, side)) batch.add(block, cuboid, side);
        }
      }
    }
  }
  return [...batches.values()];
}

/**
 * The tops of one layer, which a slice lays bare.
 * @param {Exhibit} exhibit
 * @param {number} layer
 */
export function cutFaces({ blocks, looks }, layer) {
  const batch = new Batch();
  blocks.y.forEach((y, block) => {
    if (y !== layer || blocks.piece[block] >= 0) return;
    for (const cuboid of looks[blocks.look[block]].shape) batch.add(block, cuboid, TOP);
  });
  return batch;
}
