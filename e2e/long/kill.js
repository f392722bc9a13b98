// Kills the server at seeded moments of building, collapsing and saving, and checks what each restart finds.
// Usage: scripts/kill-test [COUNT [SEED]]
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { GROUND, Server } from '../support/server.js';

const [count = 50, seed = 1] = process.argv.slice(2).map(Number);
if (![count, seed].every((number) => Number.isInteger(number) && number > 0)) {
  console.error('Usage: scripts/kill-test [COUNT [SEED]], with whole numbers above 0');
  process.exit(2);
}

const HEIGHT = 14;
const TOWER_BLOCKS = 3 * 3 * HEIGHT;
/** Old towers are checked again after every kill, so a world is kept only for so many. */
const KILLS_PER_WORLD = 10;

/**
 * A tower in a chunk of its own. It is saved once a save that followed its building has been completed.
 * @typedef {{x: number, isSaved: boolean, isUndermined: boolean}} Tower
 */

let state = seed;
/** @param {number} limit */
function below(limit) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

/**
 * @param {Tower} tower
 * @param {number} from
 * @param {number} to
 */
function layers({ x }, from, to) {
  return `${x} ${GROUND + from} 7 ${x + 2} ${GROUND + to} 9`;
}

/** @param {Tower} tower */
function surroundings({ x }) {
  return `${x - 20} ${GROUND} -12 ${x + 22} ${GROUND + HEIGHT} 28`;
}

/**
 * Plays for a seeded number of steps, and kills the server a seeded time into the last.
 * @param {Server} server
 * @param {Tower[]} towers
 */
async function playUntilKilled(server, towers) {
  const steps = {
    async building() {
      // Clear of the spawn, whose chunk is loaded before its built blocks could be counted.
      const tower = { x: 64 * (towers.length + 1) + 7, isSaved: false, isUndermined: false };
      towers.push(tower);
      await server.run('load', surroundings(tower));
      await server.run(Array.from({ length: HEIGHT }, (_, y) => `build ${layers(tower, y, y)} bricks; sprint 2`).join('; '));
    },
    async collapsing() {
      const standing = towers.filter((tower) => !tower.isUndermined);
      if (standing.length < 2) return steps.building();
      const tower = standing[below(standing.length)];
      tower.isUndermined = true;
      return server.run(`dig ${layers(tower, 0, 3)}; sprint ${1 + below(12)}`);
    },
    async saving() {
      await server.run('save; sprint 2');
      for (const tower of towers) tower.isSaved = true;
    },
  };
  const names = Object.keys(steps);
  for (let left = 2 + below(6); left > 0; left--) await steps[names[below(names.length)]]();
  const last = names[below(names.length)];
  const underWay = steps[last]().then(() => false, () => true);
  await sleep(below(last === 'saving' ? 60 : 20));
  await server.kill();
  return `${(await underWay) ? 'during' : 'just after'} ${last}`;
}

/**
 * Returns how many saved towers it found whole.
 * @param {Server} server
 * @param {Tower[]} towers
 */
async function check(server, towers) {
  assert.match(await server.corbel('status'), /Physics is on/, 'the store opens');
  let wholeCount = 0;
  for (const tower of towers) {
    const before = await server.settle();
    const found = await server.run(`load ${surroundings(tower)}; blocks ${surroundings(tower)}`);
    const after = await server.settle();
    if (tower.isUndermined) continue;
    assert.deepEqual(await server.run('blocks', surroundings(tower)), found, `the tower at ${tower.x} has moved`);
    if (tower.isSaved) {
      assert.equal(found.length, TOWER_BLOCKS, `blocks of the tower at ${tower.x}`);
      assert.equal(after.builtBlocks - before.builtBlocks, TOWER_BLOCKS, `built blocks of the tower at ${tower.x}`);
      wholeCount++;
    } else {
      // The kill may have left any part of it, built or not, so nothing more is expected of it.
      tower.isUndermined = true;
    }
  }
  assert.deepEqual(server.complaints(), []);
  return wholeCount;
}

let server = await Server.start();
/** @type {Tower[]} */
let towers = [];
for (let kill = 1; kill <= count; kill++) {
  const moment = await playUntilKilled(server, towers);
  process.stdout.write(`Kill ${kill} of ${count} (seed ${seed}), ${moment}: `);
  await server.start();
  console.log(`the store opens, and ${await check(server, towers)} saved towers are whole and built.`);
  if (kill % KILLS_PER_WORLD === 0 && kill < count) {
    server.discard();
    [server, towers] = [await Server.start(), []];
  }
}
await server.stop();
