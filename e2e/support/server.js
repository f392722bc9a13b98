// Starts the embedded server in a process of its own, and talks to its console.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

/** @typedef {[number, number, number]} Pos */
/** @typedef {[number, number, number, string]} Block */

export const ROOT = resolve(import.meta.dirname, '../..');
/** The height of the first air over the generated plain. */
export const GROUND = 64;
const LIBRARIES = join(ROOT, 'java/minestom/build/install/corbel-server/lib');
const SHARED = process.env.CORBEL_SHARED ?? resolve(ROOT, '../shared');
const JAVA = execFileSync('bash', ['-c', 'source scripts/toolchain; need java; command -v java'], { cwd: ROOT, encoding: 'utf8' }).trim();
/** Short runs start sooner without the optimising compiler. */
const TEST_FLAGS = ['-Xcheck:jni', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
/** With the usual 2 ms, a slow machine would apply and draw less in each tick, and so play another scene. */
const LOCKSTEP_LIMITS = { serverThreadMs: 25 };
const SETTLE_TICKS = 4000;

/** @type {Set<Server>} */
const servers = new Set();
process.on('exit', () => servers.forEach((server) => server.discard()));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/**
 * A real world or build from beside the repository, and why a test that needs it must be skipped, if it must.
 * @param {string} name
 */
export function sample(name) {
  const path = join(SHARED, name);
  return { path, skip: !existsSync(path) && `${name} is not in ${SHARED}` };
}

/**
 * How many blocks there are of each kind.
 * @param {Block[]} blocks
 * @returns {Record<string, number>}
 */
export function tally(blocks) {
  return Object.fromEntries([...Map.groupBy(blocks, (block) => block[3])].map(([name, found]) => [name, found.length]));
}

export class Server {
  /** Where it keeps its config and its copy of the world, over restarts. */
  folder = mkdtempSync(join(tmpdir(), 'corbel-e2e-'));
  /** @type {string[]} What Corbel has said to the console. */
  said = [];
  log = '';
  port = 0;
  #options;
  /** @type {import('node:child_process').ChildProcessWithoutNullStreams} */
  #process;
  /** @type {Promise<unknown>} */
  #ended;
  /** @type {PromiseWithResolvers<any>[]} */
  #waiting = [];

  /** @param {{world?: string, config?: object, javaFlags?: string[], viewChunks?: number, realTime?: boolean}} options */
  constructor(options) {
    this.#options = options;
    servers.add(this);
    this.#writeConfig(options.config ?? {});
  }

  /** @param {ConstructorParameters<typeof Server>[0]} options */
  static start(options = {}) {
    return new Server(options).start();
  }

  async start() {
    const { world, javaFlags = [], viewChunks = 3, realTime = false } = this.#options;
    if (!existsSync(LIBRARIES)) throw new Error('Build the server first: scripts/toolchain gradle :minestom:installDist');
    this.#process = spawn(JAVA, [
      ...(realTime ? [] : TEST_FLAGS),
      '-Xmx1g',
      '--enable-native-access=ALL-UNNAMED',
      `-Dminestom.chunk-view-distance=${viewChunks}`,
      // A client on a busy machine can be slow to answer.
      '-Dminestom.keep-alive-kick=600000',
      ...javaFlags,
      '-cp',
      join(LIBRARIES, '*'),
      'dev.corbel.minestom.server.EmbeddedServer',
      '--port',
      '0',
      '--folder',
      this.folder,
      ...(realTime ? [] : ['--lockstep']),
      ...(world ? ['--world', world] : []),
    ]);
    this.#process.stdin.on('error', () => {});
    this.#process.stderr.on('data', (text) => (this.log += text));
    createInterface({ input: this.#process.stdout }).on('line', (line) => this.#hear(line));
    this.#ended = once(this.#process, 'close').then(() => {
      this.#waiting.splice(0).forEach(({ reject }) => reject(new Error(`The server has ended. Its log:\n${this.log}`)));
    });
    this.port = await this.#answer();
    return this;
  }

  /**
   * Runs one line on the console, and gives its answer.
   * @param {...(string | number | number[])} words
   */
  run(...words) {
    if (!this.#process.stdin.writable) throw new Error(`The server has ended. Its log:\n${this.log}`);
    this.#process.stdin.write(`${words.flat().join(' ')}\n`);
    return this.#answer();
  }

  /** Runs ticks as fast as they go until everything is at rest, and gives the engine's census. */
  settle() {
    return this.run('settle', SETTLE_TICKS);
  }

  /**
   * The blocks in a box that are not air.
   * @param {Pos} from
   * @param {Pos} to
   * @returns {Promise<Block[]>}
   */
  blocks(from, to) {
    return this.run('blocks', from, to);
  }

  /**
   * Runs a Corbel command from the console, and gives what it said.
   * @param {string} line
   */
  async corbel(line) {
    const seen = this.said.length;
    await this.run(`corbel ${line}; sprint 4`);
    return this.said.slice(seen).join('\n');
  }

  /** @param {object} config */
  async configure(config) {
    this.#writeConfig(config);
    const answer = await this.corbel('reload');
    if (!answer.startsWith('Read ')) throw new Error(answer);
  }

  /**
   * Stops cleanly, straight after any other commands, and gives the items that lay about.
   * @param {...string} before
   * @returns {Promise<Record<string, number>>}
   */
  async stop(...before) {
    const items = await this.run([...before, 'stop'].join('; '));
    await this.#ended;
    return items;
  }

  async kill() {
    this.#process.kill('SIGKILL');
    await this.#ended;
  }

  /** The lines of the log that a run without faults does not have. */
  complaints() {
    return this.log.split('\n').filter((line) => /ERROR|Exception|WARN(ING)? (Corbel|in native)|WARNING: JNI/.test(line));
  }

  /** Ends the process if it is still running, and deletes its folder. */
  discard() {
    this.#process?.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    servers.delete(this);
  }

  /** @param {object} config */
  #writeConfig(config) {
    mkdirSync(join(this.folder, 'config'), { recursive: true });
    const base = this.#options.realTime ? {} : { limits: LOCKSTEP_LIMITS };
    writeFileSync(join(this.folder, 'config/corbel.json'), JSON.stringify({ ...base, ...config }));
  }

  #answer() {
    const answer = Promise.withResolvers();
    this.#waiting.push(answer);
    return answer.promise;
  }

  /** @param {string} line */
  #hear(line) {
    const port = /^Serving .* at localhost:(\d+)/.exec(line)?.[1];
    if (port) this.#waiting.shift()?.resolve(Number(port));
    else if (line.startsWith('= ')) this.#waiting.shift()?.resolve(JSON.parse(line.slice(2)));
    else if (line.startsWith('! ')) this.#waiting.shift()?.reject(new Error(`${line.slice(2)}\nThe log:\n${this.log}`));
    else if (line.startsWith('> ')) this.said.push(line.slice(2));
    else this.log += `${line}\n`;
  }
}
