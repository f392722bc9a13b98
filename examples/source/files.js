// Writes blocks as the game saves them: a structure file, or one region of a world.

import { deflateSync, gzipSync } from 'node:zlib';

const DATA_VERSION = 4671;
const SECTOR_BYTES = 4096;

/** Blocks by position, each written as in a command: `oak_stairs[facing=east]`. */
export class Blocks {
  /** @type {Map<string, {pos: number[], state: string}>} */
  cells = new Map();

  /**
   * @param {number[]} from
   * @param {number[]} to
   * @param {string | ((x: number, y: number, z: number) => string | false)} block False leaves a cell as it is.
   */
  fill(from, to, block) {
    for (let y = from[1]; y <= to[1]; y++) {
      for (let z = from[2]; z <= to[2]; z++) {
        for (let x = from[0]; x <= to[0]; x++) {
          const state = typeof block === 'string' ? block : block(x, y, z);
          if (state === 'air') this.cells.delete(`${x},${y},${z}`);
          else if (state) this.cells.set(`${x},${y},${z}`, { pos: [x, y, z], state });
        }
      }
    }
    return this;
  }
}

/** @param {number} value */
function int(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}

/** @param {string} value */
const text = (value) => Buffer.concat([int(Buffer.byteLength(value)).subarray(2), Buffer.from(value)]);

/**
 * A value's NBT type and its bytes. Numbers are ints, arrays lists, and objects compounds.
 * @param {unknown} value
 * @returns {[number, Buffer]}
 */
function tag(value) {
  if (typeof value === 'number') return [3, int(value)];
  if (typeof value === 'string') return [8, text(value)];
  if (value instanceof Int8Array) return [1, Buffer.from(value)];
  if (value instanceof BigUint64Array) return [12, Buffer.concat([int(value.length), Buffer.from(value.buffer).swap64()])];
  if (Array.isArray(value)) {
    const items = value.map(tag);
    return [9, Buffer.concat([Buffer.of(items[0]?.[0] ?? 0), int(items.length), ...items.map(([, bytes]) => bytes)])];
  }
  return [10, Buffer.concat([...Object.entries(Object(value)).map(([name, field]) => named(name, field)), Buffer.of(0)])];
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function named(name, value) {
  const [type, bytes] = tag(value);
  return Buffer.concat([Buffer.of(type), text(name), bytes]);
}

/** @param {string} state */
function paletteEntry(state) {
  const [name, ...pairs] = state.split(/[[\],]/).filter(Boolean);
  const properties = Object.fromEntries(pairs.map((pair) => pair.split('=')));
  return { Name: name.includes(':') ? name : `minecraft:${name}`, ...(pairs.length > 0 && { Properties: properties }) };
}

/** @param {Blocks} blocks None may have a negative coordinate. */
export function structureFile(blocks) {
  const cells = [...blocks.cells.values()];
  const states = [...new Set(cells.map(({ state }) => state))];
  const structure = {
    DataVersion: DATA_VERSION,
    size: [0, 1, 2].map((axis) => cells.reduce((size, { pos }) => Math.max(size, pos[axis] + 1), 1)),
    palette: states.map(paletteEntry),
    blocks: cells.map(({ pos, state }) => ({ pos, state: states.indexOf(state) })),
    entities: [],
  };
  return gzipSync(named('', structure));
}

/**
 * @param {Blocks} blocks
 * @param {number[]} at In sections.
 */
function section(blocks, at) {
  const stateAt = (/** @type {number} */ i) => {
    const pos = [i & 15, i >> 8, (i >> 4) & 15].map((offset, axis) => 16 * at[axis] + offset);
    return blocks.cells.get(pos.join(','))?.state ?? 'air';
  };
  const cells = Array.from({ length: 4096 }, (_, i) => stateAt(i));
  const states = [...new Set(cells)];
  const bits = Math.max(4, Math.ceil(Math.log2(states.length)));
  const perWord = Math.floor(64 / bits);
  const data = new BigUint64Array(Math.ceil(4096 / perWord));
  cells.forEach((state, i) => {
    data[Math.floor(i / perWord)] |= BigInt(states.indexOf(state)) << BigInt(bits * (i % perWord));
  });
  return { Y: Int8Array.of(at[1]), block_states: { palette: states.map(paletteEntry), ...(states.length > 1 && { data }) } };
}

/**
 * The file `r.0.0.mca`.
 * @param {Blocks} blocks
 * @param {number[]} size In sections, from the origin.
 */
export function regionFile(blocks, [width, height, depth]) {
  const header = Buffer.alloc(2 * SECTOR_BYTES);
  const parts = [header];
  let sector = 2;
  for (let z = 0; z < depth; z++) {
    for (let x = 0; x < width; x++) {
      const sections = Array.from({ length: height }, (_, y) => section(blocks, [x, y, z]));
      const chunk = { DataVersion: DATA_VERSION, Status: 'minecraft:full', xPos: x, yPos: 0, zPos: z, sections };
      const packed = deflateSync(named('', chunk));
      const count = Math.ceil((packed.length + 5) / SECTOR_BYTES);
      parts.push(Buffer.concat([int(packed.length + 1), Buffer.of(2), packed], count * SECTOR_BYTES));
      header.writeUInt32BE((sector << 8) | count, 4 * (32 * z + x));
      sector += count;
    }
  }
  return Buffer.concat(parts);
}
