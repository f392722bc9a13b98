// The example builds, and a small world with a mine in it.

import { Blocks } from './files.js';

/** A timber house on a stone storey, with a stone terrace that reaches too far. */
export function house() {
  const blocks = new Blocks();
  const [west, east, north, south] = [1, 11, 1, 9];
  /** @type {(x: number, z: number) => boolean} */
  const isWall = (x, z) => x === west || x === east || z === north || z === south;
  /** @type {(x: number, z: number) => boolean} */
  const isPost = (x, z) => (x - west) % 5 === 0 && (z - north) % 4 === 0;
  blocks.fill([west, 0, north], [east, 0, south], 'stone_bricks');
  blocks.fill([west, 1, north], [east, 3, south], (x, _, z) => isWall(x, z) && (isPost(x, z) ? 'stone_bricks' : 'cobblestone'));
  blocks.fill([west, 4, north], [east, 4, south], (x, _, z) => (isWall(x, z) ? 'stone_bricks' : 'oak_planks'));
  blocks.fill([west, 5, north], [east, 8, south], (x, y, z) => isWall(x, z) && (isPost(x, z) || y === 8 ? 'spruce_log' : 'birch_planks'));
  for (const y of [2, 6]) {
    for (const z of [north, south]) {
      blocks.fill([west, y, z], [east, y, z], (x) => [3, 4, 8, 9].includes(x) && 'glass_pane[east=true,west=true]');
    }
  }
  blocks.fill([8, 1, south], [9, 2, south], 'air').fill([east, 5, 3], [east, 6, 3], 'air');
  blocks.fill([east, 6, 7], [east, 6, 7], 'glass_pane[north=true,south=true]');
  for (let step = 0; step < 5; step++) {
    const y = 8 + step;
    blocks.fill([west - 1, y, step], [east + 1, y, step], 'dark_oak_stairs[facing=south]');
    blocks.fill([west - 1, y, 10 - step], [east + 1, y, 10 - step], 'dark_oak_stairs[facing=north]');
    for (const x of step > 0 ? [west, east] : []) blocks.fill([x, y, step + 1], [x, y, 9 - step], 'birch_planks');
  }
  blocks.fill([west - 1, 13, 5], [east + 1, 13, 5], 'dark_oak_slab');
  blocks.fill([3, 1, 3], [3, 14, 3], 'bricks');
  blocks.fill([east + 1, 4, 2], [east + 8, 4, 6], 'stone_bricks');
  blocks.fill([east + 1, 5, 2], [east + 8, 5, 6], (x, _, z) => {
    const isEnd = x === east + 8;
    const sides = `west=${z % 4 === 2},east=${!isEnd},north=${isEnd && z > 2},south=${isEnd && z < 6}`;
    return (isEnd || z % 4 === 2) && `spruce_fence[${sides}]`;
  });
  return blocks;
}

/** A stone bridge on one arch of 28 blocks, with open spandrels. */
export function archBridge() {
  const [length, deck] = [38, 12];
  /** The lowest block of the arch. */
  const soffit = (/** @type {number} */ x) => Math.round(11 * (1 - ((x - (length - 1) / 2) / 14.5) ** 2));
  const blocks = new Blocks().fill([0, 0, 0], [length - 1, deck, 4], (x, y) => {
    const isRing = y >= soffit(x) && y <= Math.max(soffit(x - 1), soffit(x + 1), soffit(x) + 1);
    const fromEnd = Math.min(x, length - 1 - x);
    const isPier = (fromEnd < 2 || fromEnd === 6 || fromEnd === 10) && y >= soffit(x);
    return (y === deck || isRing || isPier) && 'stone_bricks';
  });
  for (const z of [0, 4]) {
    blocks.fill([0, deck + 1, z], [length - 1, deck + 1, z], 'stone_brick_wall[east=low,west=low]');
  }
  return blocks;
}

/** A banded tower of 3 by 3 blocks, 30 high. */
export function tower() {
  return new Blocks().fill([0, 0, 0], [2, 29, 2], (_, y) => (y % 6 === 5 ? 'bricks' : 'stone_bricks'));
}

/** A wooded hill with a mine in it, whose roof hangs on two pillars. It fills 4 by 2 by 4 sections. */
export function mine() {
  /** @type {(x: number, z: number) => number} */
  const surface = (x, z) => 13 + Math.round(1.2 * Math.sin(x / 5) + 1.2 * Math.cos(z / 6));
  const blocks = new Blocks().fill([0, 0, 0], [63, 16, 63], (x, y, z) => {
    const depth = surface(x, z) - y;
    if (y === 0) return 'bedrock';
    if (depth < 2) return depth >= 0 && (depth === 0 ? 'grass_block' : 'dirt');
    return ['andesite', 'granite'][(7 * x + 13 * y * y + 29 * z + x * z) % 17] ?? 'stone';
  });
  blocks.fill([18, 3, 22], [45, 9, 41], 'air');
  for (const x of [26, 36]) blocks.fill([x, 3, 31], [x + 1, 9, 32], 'stone');
  for (const [x, z] of [[30, 28], [20, 22], [42, 21]]) {
    const top = surface(x, z) + 5;
    blocks.fill([x - 2, top - 1, z - 2], [x + 2, top + 1, z + 2], (leafX, y, leafZ) => {
      return Math.abs(leafX - x) + Math.abs(leafZ - z) < (y > top ? 2 : 4) && 'oak_leaves';
    });
    blocks.fill([x, top - 4, z], [x, top, z], 'oak_log');
  }
  return blocks;
}
