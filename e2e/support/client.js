// A real protocol client. It never waits by the clock: it waits for the server to say that it has sent everything.
import { once } from 'node:events';
import mineflayer from 'mineflayer';

/** @typedef {import('./server.js').Pos} Pos */
/** @typedef {{x: number, y: number, z: number, w: number}} Quaternion */

const TRANSLATION = 11;
const LEFT_ROTATION = 13;
const BLOCK_STATE = 23;
const MAX_ROUNDS = 1200;

export class Client {
  /** @type {import('prismarine-chat').ChatMessage[]} */
  chat = [];
  /** @type {string[]} */
  actionBar = [];
  /** @type {{type: string, x: number, y: number, z: number, longDistance: boolean}[]} */
  particles = [];
  soundCount = 0;
  crackCount = 0;
  pushCount = 0;
  hurtCount = 0;
  /** @type {Map<number, {state?: number, isGone: boolean, turns: Quaternion[], places: {x: number, y: number, z: number}[]}>} Every block display that it was sent. */
  displays = new Map();
  #server;
  #markCount = 0;

  /**
   * @param {import('./server.js').Server} server
   * @param {string} name
   */
  constructor(server, name) {
    this.#server = server;
    this.name = name;
    this.bot = mineflayer.createBot({
      host: '127.0.0.1',
      port: server.port,
      username: name,
      auth: 'offline',
      checkTimeoutInterval: 600_000,
      logErrors: false,
    });
    // The server ends the connection when it stops.
    this.bot.on('error', () => {});
    this.bot.on('message', (message) => this.chat.push(message));
    this.bot.once('login', () => this.#listen());
  }

  /**
   * Joins in survival mode, and stands in that cell.
   * @param {import('./server.js').Server} server
   * @param {string} name
   * @param {Pos} pos
   */
  static async join(server, name, pos) {
    const client = new Client(server, name);
    await once(client.bot, 'forcedMove');
    await client.until('the spawn', () => client.bot.game.gameMode === 'creative');
    await server.run('gamemode', name, 'survival');
    await client.goTo(pos);
    return client;
  }

  /** Returns when all that the server has sent so far has arrived. It takes at least one tick. */
  async sync() {
    const mark = `mark ${++this.#markCount}`;
    const { promise, resolve, reject } = Promise.withResolvers();
    const hear = (/** @type {string} */ text) => text === mark && resolve(undefined);
    const end = (/** @type {string} */ reason) => reject(new Error(`${this.name} was disconnected: ${reason}`));
    this.bot.on('messagestr', hear).on('end', end);
    try {
      await Promise.all([this.#server.run('wait 1; tell', this.name, mark), promise]);
    } finally {
      this.bot.off('messagestr', hear).off('end', end);
    }
    this.chat = this.chat.filter((message) => message.toString() !== mark);
  }

  /**
   * Lets the server tick at the game's own pace until something holds.
   * @param {string} what
   * @param {() => unknown} condition
   */
  async until(what, condition) {
    for (let round = 0; !(await condition()); round++) {
      if (round === MAX_ROUNDS) throw new Error(`${this.name} never saw ${what}. The log:\n${this.#server.log}`);
      await this.sync();
    }
  }

  /** @param {Pos} pos */
  async goTo(pos) {
    await this.#server.run('load', [pos[0] - 16, 0, pos[2] - 16], [pos[0] + 16, 0, pos[2] + 16]);
    // Without its chunk the client would fall through the floor.
    this.bot.physicsEnabled = false;
    await this.#server.run('tp', this.name, pos);
    const around = [-16, 0, 16].flatMap((x) => [-16, 0, 16].map((z) => this.#point(pos).offset(x, 0, z)));
    await this.until(`the chunks at ${pos}`, () => {
      return this.bot.entity.position.floored().equals(this.#point(pos)) && around.every((point) => this.bot.blockAt(point));
    });
    this.bot.physicsEnabled = true;
  }

  /**
   * The name of the block that this client believes to be there.
   * @param {Pos} pos
   */
  sees(pos) {
    return this.bot.blockAt(this.#point(pos))?.name;
  }

  /**
   * Places a block against the one next to it, and returns when the server has seen that.
   * @param {string} item
   * @param {Pos} pos
   * @param {Pos} side from that neighbour to the new block
   */
  async place(item, pos, side) {
    await this.#server.run('give', this.name, item, 1);
    await this.until(`${item} in hand`, () => this.bot.heldItem?.name === item);
    const against = this.bot.blockAt(this.#point(pos).minus(this.#point(side)));
    // The public call also waits, by the clock, for the block to appear, which one that pops off need not.
    await this.bot._genericPlace(against, this.#point(side), { forceLook: true });
    await this.until(`${item} used`, () => !this.bot.heldItem);
  }

  /** @param {Pos} pos */
  async dig(pos) {
    await this.#server.run('give', this.name, 'netherite_pickaxe', 1);
    await this.until('a pickaxe in hand', () => this.bot.heldItem?.name === 'netherite_pickaxe');
    const { changes } = await this.#server.run('world');
    await this.bot.dig(this.bot.blockAt(this.#point(pos)), true);
    await this.until('the block broken', async () => (await this.#server.run('world')).changes > changes);
  }

  /**
   * Types a command, and gives the first answer that matches.
   * @param {string} line
   * @param {RegExp} expected
   */
  async command(line, expected) {
    this.chat = [];
    this.bot.chat(line);
    const find = () => this.chat.find((message) => expected.test(message.toString()));
    await this.until(`${expected} after ${line}`, find);
    return find();
  }

  visibleDisplayCount() {
    return [...this.displays.values()].filter((display) => !display.isGone).length;
  }

  /** @param {Pos} pos */
  #point([x, y, z]) {
    return this.bot.entity.position.clone().set(x, y, z);
  }

  /** What mineflayer drops or gets wrong is read from the packets themselves. */
  #listen() {
    const { bot } = this;
    const packets = bot._client;
    packets.on('action_bar', ({ text }) => this.actionBar.push(plainText(text)));
    packets.on('world_particles', ({ particle, x, y, z, longDistance }) => this.particles.push({ type: particle.type, x, y, z, longDistance }));
    packets.on('sound_effect', () => this.soundCount++);
    packets.on('damage_event', ({ entityId }) => (this.hurtCount += entityId === bot.entity.id ? 1 : 0));
    packets.on('block_break_animation', () => this.crackCount++);
    packets.on('spawn_entity', ({ entityId, type }) => {
      if (type === bot.registry.entitiesByName.block_display.id) this.displays.set(entityId, { isGone: false, turns: [], places: [] });
    });
    packets.on('entity_metadata', ({ entityId, metadata }) => {
      const display = this.displays.get(entityId);
      for (const { key, value } of display ? metadata : []) {
        if (key === TRANSLATION) display.places.push(value);
        if (key === LEFT_ROTATION) display.turns.push(value);
        if (key === BLOCK_STATE) display.state = value;
      }
    });
    packets.on('entity_destroy', ({ entityIds }) => {
      for (const id of entityIds) if (this.displays.has(id)) this.displays.get(id).isGone = true;
    });
    packets.on('entity_velocity', ({ entityId, velocity }) => {
      if (entityId !== bot.entity.id) return;
      bot.entity.velocity.set(velocity.x, velocity.y, velocity.z);
      this.pushCount++;
    });
  }
}

/**
 * The words of a text component, as the protocol library gives it.
 * @param {any} tag
 * @returns {string}
 */
function plainText(tag) {
  if (typeof tag === 'string') return tag;
  if (Array.isArray(tag)) return tag.map(plainText).join('');
  if (typeof tag.type === 'string' && 'value' in tag) return plainText(tag.value);
  return plainText(tag.text ?? tag[''] ?? '') + plainText(tag.extra ?? '');
}
