// Unpacks what the program put in the page. `rust/cli/src/picture/page.rs` is the other side.

/** @typedef {[number, number, number]} Triple */
/** @typedef {[Triple, Triple]} Cuboid The lowest and the highest corner, in sixteenths of a cell. */
/** @typedef {{name: string, colour: Triple, shape: Cuboid[]}} Look */
/** @typedef {{label: string, colour: Triple | null, ink: Triple, pattern: number[]}} Swatch */

/**
 * One column for each field. A block is there from one tick until just before another, and -1 stands for none.
 * Those of one piece are together.
 * @typedef {Record<'x' | 'y' | 'z' | 'look' | 'swatch' | 'percent' | 'mode' | 'from' | 'until' | 'piece', number[]>} Blocks
 */

/**
 * `poseCount` and `pivot` have an entry for each piece; the others hold the poses of one piece after another.
 * @typedef {{poseCount: number[], pivot: number[][], tick: number[], position: number[][], rotation: number[][]}} Pieces
 */

/**
 * @typedef {object} Exhibit
 * @property {string} title
 * @property {string} caption
 * @property {Triple} origin What to add to a position to get the one that the user knows.
 * @property {Triple} size
 * @property {Triple} towardsEye
 * @property {number} top The highest layer shown at first.
 * @property {number} lastTick
 * @property {boolean} hasLoads
 * @property {Look[]} looks
 * @property {Swatch[]} legend
 * @property {string[]} modes
 * @property {number} stepsPerMetre
 * @property {Blocks} blocks
 * @property {Pieces} pieces
 */

/**
 * @param {string} packed
 * @returns {Promise<Exhibit>}
 */
export async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  /** @type {Exhibit} */
  const exhibit = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
  const { poseCount, pivot, tick, position, rotation } = exhibit.pieces;
  for (const column of [...Object.values(exhibit.blocks), poseCount, tick, ...pivot, ...position, ...rotation]) {
    for (let i = 1; i < column.length; i++) column[i] += column[i - 1];
  }
  return exhibit;
}

export const SWATCH_SIZE = 8;

/**
 * The swatches' pixels, one below another.
 * @param {Swatch[]} swatches
 */
export function swatchImage(swatches) {
  const image = new ImageData(SWATCH_SIZE, SWATCH_SIZE * Math.max(swatches.length, 1));
  swatches.forEach(({ colour, ink, pattern }, index) => {
    for (let i = 0; i < SWATCH_SIZE ** 2; i++) {
      const pixel = (pattern[Math.floor(i / SWATCH_SIZE)] >> i % SWATCH_SIZE) & 1 ? ink : colour;
      if (pixel) image.data.set([...pixel, 255], 4 * (index * SWATCH_SIZE ** 2 + i));
    }
  });
  return image;
}

/**
 * What the tip says about a block.
 * @param {Exhibit} exhibit
 * @param {number} block
 */
export function describe({ blocks, looks, legend, modes, origin, lastTick }, block) {
  const { name } = looks[blocks.look[block]];
  if (blocks.piece[block] >= 0) return `${name}, falling`;
  const position = [blocks.x, blocks.y, blocks.z].map((column, axis) => column[block] + origin[axis]);
  const lines = [`${name} at ${position.join(',')}`];
  const label = legend[blocks.swatch[block]]?.label;
  if (blocks.percent[block] >= 0) lines.push(`${blocks.percent[block]}% in ${modes[blocks.mode[block]]}`);
  if (label && !label.endsWith('%')) lines.push(label);
  else if (blocks.until[block] <= lastTick) lines.push('comes down');
  return lines.join('\n');
}
