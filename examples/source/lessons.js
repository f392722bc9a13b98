// Writes the small builds that docs/physics.md shows into the folder given.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Blocks, structureFile } from './files.js';

/** Arms of 6 and 7, and one of 8 that is two deep. */
function overhangs() {
  const blocks = new Blocks().fill([0, 0, 0], [3, 6, 12], 'deepslate_bricks');
  return blocks.fill([4, 6, 11], [9, 6, 11], 'stone').fill([4, 6, 6], [10, 6, 6], 'stone').fill([4, 5, 1], [11, 6, 1], 'stone');
}

/** Two bridges over a gap of 24: an arch, and in front of it a flat deck. */
function bridges() {
  const blocks = new Blocks();
  for (const z of [0, 14]) {
    blocks.fill([0, 0, z], [3, 7, z + 1], 'stone').fill([28, 0, z], [31, 7, z + 1], 'stone');
    blocks.fill([4, 7, z], [27, 7, z + 1], 'stone');
  }
  return blocks.fill([4, 0, 0], [27, 6, 1], (x, y) => Math.hypot((x - 15.5) / 12.5, y / 6.5) > 1 && 'stone');
}

/** Three posts with the same arm: alone, with a counterweight, and with a brace. */
function posts() {
  const blocks = new Blocks();
  for (const z of [0, 10, 20]) blocks.fill([5, 0, z], [5, 5, z], 'oak_planks').fill([5, 6, z], [10, 6, z], 'stone');
  blocks.fill([1, 6, 10], [4, 6, 10], 'stone');
  return blocks.fill([6, 0, 0], [11, 5, 0], (x, y) => x + y === 11 && 'oak_planks');
}

for (const lesson of [overhangs, bridges, posts]) {
  writeFileSync(join(process.argv[2], `${lesson.name}.nbt`), structureFile(lesson()));
}
