// Turns published game data into the tables beside this file. scripts/block-table fetches the data and runs it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { URL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';

const PISTON_REACTIONS = { NORMAL: 'normal', DESTROY: 'destroy', BLOCK: 'block', IGNORE: 'ignore', PUSH_ONLY: 'pushOnly' };

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/**
 * The volume of a union of boxes, within the unit cell: fences reach above it.
 * @param {string} shape as the game prints it: `[AABB[0.0, 0.0, 0.0] -> [1.0, 0.5, 1.0], ...]`
 */
function volumeOf(shape) {
  const numbers = (shape.match(/-?\d+\.\d+(E-?\d+)?/g) ?? []).map((text) => Math.min(1, Math.max(0, Number(text))));
  const boxes = Array.from({ length: numbers.length / 6 }, (_, i) => numbers.slice(6 * i, 6 * i + 6));
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const cuts = [...new Set(boxes.flatMap((box) => [box[axis], box[axis + 3]]))].sort((a, b) => a - b);
    return cuts.slice(1).map((end, i) => ({ middle: (cuts[i] + end) / 2, length: end - cuts[i] }));
  });
  let volume = 0;
  for (const slices of xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => [x, y, z])))) {
    if (boxes.some((box) => slices.every(({ middle }, axis) => box[axis] < middle && middle < box[axis + 3]))) {
      volume += slices.reduce((product, { length }) => product * length, 1);
    }
  }
  return Number(volume.toPrecision(9));
}

/**
 * @param {Record<string, {values: string[]}>} tags
 * @param {string} tag
 * @returns {string[]} its blocks, with those of the tags that it includes
 */
function membersOf(tags, tag) {
  return tags[tag].values.flatMap((value) => (value.startsWith('#') ? membersOf(tags, value.slice(1)) : [value]));
}

/** @param {string} folder */
function blockTable(folder) {
  const sounds = readJson(join(folder, 'block_sound_type.json'));
  const tags = readJson(join(folder, 'tags/block.json'));
  const tagSets = Object.keys(tags).sort().map((tag) => ({ tag, members: new Set(membersOf(tags, tag)) }));
  const blocks = Object.entries(readJson(join(folder, 'block.json'))).sort(([, a], [, b]) => a.id - b.id);
  let nextId = 0;
  return blocks.map(([name, block]) => ({
    name,
    tags: tagSets.filter(({ members }) => members.has(name)).map(({ tag }) => tag),
    hardness: block.hardness,
    blastResistance: block.explosionResistance,
    friction: block.friction,
    sound: sounds[`minecraft:${block.soundType}`].breakSound.replace(/^minecraft:(block\.)?/, '').replace(/\.\w+$/, ''),
    piston: PISTON_REACTIONS[block.pushReaction],
    burnable: block.flammable,
    blockEntity: 'blockEntity' in block,
    states: Object.entries(block.states).map(([properties, differences]) => {
      const state = { ...block, ...differences };
      if (state.stateId !== nextId++) throw new Error(`${name}${properties} is out of order`);
      // Fields that have their default are left out, which halves the time to load.
      return {
        properties: properties.slice(1, -1) || undefined,
        volume: volumeOf(state.collisionShape) || undefined,
        light: state.lightEmission || undefined,
        air: state.air || undefined,
        liquid: state.liquid || undefined,
        replaceable: state.replaceable || undefined,
        default: state.stateId === block.defaultStateId || undefined,
      };
    }),
  }));
}

/** @param {string} path */
function legacyIds(path) {
  return Object.entries(readJson(path).blocks).map(([key, state]) => [...key.split(':').map(Number), state]);
}

const [minestomFolder, legacyFile, mode] = process.argv.slice(2);
for (const [name, table] of [['blocks.json.gz', blockTable(minestomFolder)], ['legacy-ids.json.gz', legacyIds(legacyFile)]]) {
  const file = new URL(name, import.meta.url);
  const json = JSON.stringify(table);
  // The text is compared, since versions of zlib pack it differently.
  if (existsSync(file) && gunzipSync(readFileSync(file)).toString() === json) continue;
  if (mode === '--check') {
    process.stderr.write(`${name} is out of date: run scripts/block-table\n`);
    process.exitCode = 1;
  } else {
    writeFileSync(file, gzipSync(json, { level: 9 }));
  }
}
