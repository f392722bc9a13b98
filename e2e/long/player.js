// A real client that plays on its own plot at a player's pace. It does without what costs most: its own physics.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import mineflayer from 'mineflayer';

/** @typedef {import('../support/server.js').Pos} Pos */

const STROKE_MS = 200;
const PLOT_RADIUS = 12;
const MATERIALS = ['oak_planks', 'cobblestone', 'bricks', 'oak_log', 'sandstone'];
const UNUSED_PLUGINS = `anvil bed book boss_bar breath chest command_block craft enchantment_table experience explosion fishing
  furnace particle rain resource_pack scoreboard sound spawn_point tablist team time title villager`.split(/\s+/);

export class Player {
  counts = { placed: 0, dug: 0, blasts: 0 };
  /** Why it is no longer online, if it is not. */
  farewell = '';
  isPlaying = true;
  #server;
  #name;
  #plot;
  #bot;
  #dice;

  /**
   * @param {import('../support/server.js').Server} server
   * @param {number} number
   * @param {{x: number, z: number}} plot
   */
  constructor(server, number, plot) {
    this.#server = server;
    this.#name = `Player${number}`;
    this.#plot = plot;
    this.#dice = 1 + 7919 * number;
    this.#bot = mineflayer.createBot({
      host: '127.0.0.1',
      port: server.port,
      username: this.#name,
      auth: 'offline',
      checkTimeoutInterval: 600_000,
      logErrors: false,
      physicsEnabled: false,
      plugins: Object.fromEntries(UNUSED_PLUGINS.map((name) => [name, false])),
    });
    for (const event of /** @type {const} */ (['error', 'kicked', 'end'])) {
      this.#bot.on(event, (/** @type {unknown} */ reason) => (this.farewell ||= `${this.#name}: ${event} ${JSON.stringify(reason)}`));
    }
  }

  async arrive() {
    await once(this.#bot, 'forcedMove');
    await this.#goToSomewhere();
  }

  async play() {
    while (this.isPlaying && !this.farewell) {
      const ground = await this.#goToSomewhere();
      await (this.#roll(3) === 0 ? this.#mine(ground) : this.#buildAndWreck(ground));
    }
  }

  /** @param {string} line */
  say(line) {
    this.#bot.chat(line);
  }

  /** @param {number} sides */
  #roll(sides) {
    this.#dice = (this.#dice * 48_271) % 2_147_483_647;
    return this.#dice % sides;
  }

  /** @returns {Promise<Pos>} the top block of the ground there */
  async #goToSomewhere() {
    const [x, z] = [this.#plot.x, this.#plot.z].map((middle) => middle - PLOT_RADIUS + this.#roll(2 * PLOT_RADIUS));
    const y = await this.#server.run('load', [x, 0, z], [x, 0, z], '; surface', x, z);
    await this.#server.run('tp', this.#name, [x - 2, y + 3, z - 2]);
    do await sleep(STROKE_MS);
    while (!this.#block([x, y, z]) && !this.farewell);
    return [x, y, z];
  }

  /**
   * A deck on a post, with a chest on it.
   * @param {Pos} ground
   */
  async #buildAndWreck([x, y, z]) {
    const [height, reach] = [3 + this.#roll(4), 2 + this.#roll(3)];
    await this.#hold(MATERIALS[this.#roll(MATERIALS.length)]);
    for (let up = 0; up < height; up++) await this.#place([x, y + up, z], [0, 1, 0]);
    for (let east = 0; east <= reach; east++) {
      if (east > 0) await this.#place([x + east - 1, y + height, z], [1, 0, 0]);
      for (let south = 0; south < reach; south++) await this.#place([x + east, y + height, z + south], [0, 0, 1]);
    }
    await this.#hold('chest');
    await this.#place([x + 1, y + height, z + 1], [0, 1, 0]);

    // One in three is left to the storms.
    const ending = this.#roll(3);
    if (ending === 0) await this.#dig([x, y + 1, z]);
    if (ending === 1) {
      await this.#hold('tnt');
      await this.#place([x, y + 1, z], [1, 0, 0]);
      // The embedded server lights no fuse by itself.
      await this.#server.run('tnt', [x + 1, y + 1, z]);
      this.counts.blasts++;
    }
  }

  /**
   * A low room just under the grass, too wide for its roof.
   * @param {Pos} ground
   */
  async #mine([x, y, z]) {
    const [width, depth] = [8 + this.#roll(4), 2 + this.#roll(2)];
    for (let cell = 0; cell < width * width; cell++) await this.#dig([x - 4 + (cell % width), y - depth, z - 4 + Math.floor(cell / width)]);
  }

  /** @param {string} item */
  async #hold(item) {
    await this.#server.run('give', this.#name, item, 64);
    do await sleep(STROKE_MS);
    while (this.#bot.heldItem?.name !== item && this.isPlaying && !this.farewell);
  }

  /**
   * @param {Pos} pos
   * @param {Pos} side
   */
  async #place(pos, side) {
    const against = this.#block(pos);
    if (!this.isPlaying || against?.boundingBox !== 'block') return;
    await this.#bot._genericPlace(against, against.position.clone().set(...side), { forceLook: 'ignore' });
    this.counts.placed++;
    // The next block goes against this one, which may be late to appear, or have popped off.
    const placed = /** @type {Pos} */ (pos.map((part, axis) => part + side[axis]));
    for (let stroke = 0; stroke === 0 || (stroke < 4 && this.#block(placed)?.boundingBox !== 'block'); stroke++) await sleep(STROKE_MS);
  }

  /** @param {Pos} pos */
  async #dig(pos) {
    const block = this.#block(pos);
    if (!this.isPlaying || block?.boundingBox !== 'block' || !block.diggable) return;
    await Promise.all([this.#bot.dig(block, 'ignore'), sleep(STROKE_MS)]);
    this.counts.dug++;
  }

  /** @param {Pos} pos */
  #block(pos) {
    return this.#bot.blockAt(this.#bot.entity.position.clone().set(...pos), false);
  }
}
