// The three things that Corbel is for, on a generated plain and on a world that the game has saved.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND, sample } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

/** @typedef {import('./support/server.js').Server} Server */

const UP = [0, 1, 0];
const EAST = [1, 0, 0];

/**
 * @param {Server} server
 * @param {Client} client
 * @param {number[]} foot free, with ground below
 */
async function knockOutAPillar(server, client, [x, y, z]) {
  await client.goTo([x + 1, (await server.run('surface', x + 1, z + 3)) + 1, z + 3]);
  const pillar = [0, 1, 2, 3].map((height) => [x, y + height, z]);
  const overhang = [1, 2, 3].map((length) => [x + length, y + 3, z]);
  for (const pos of pillar) await client.place('stone_bricks', pos, UP);
  for (const pos of overhang) await client.place('stone_bricks', pos, EAST);
  const before = await server.settle();
  await client.sync();
  assert.deepEqual(overhang.map((pos) => client.sees(pos)), Array(3).fill('stone_bricks'));

  await client.dig(pillar[0]);
  const after = await server.settle();
  await client.sync();
  assert.deepEqual(overhang.map((pos) => client.sees(pos)), Array(3).fill('air'));
  assert.ok([...client.displays.values()].some(({ places }) => places.at(-1).y < places[0].y - 1), 'a block is seen to drop');
  assert.equal(client.visibleDisplayCount(), 0);
  const rubble = (await server.blocks([x - 8, y - 4, z - 8], [x + 8, y + 4, z + 8])).filter((block) => block[3] === 'stone_bricks');
  assert.equal(rubble.length + after.dropped - before.dropped, 6);
  assert.deepEqual(rubble.map((block) => client.sees(block)), rubble.map(() => 'stone_bricks'));
}

/**
 * @param {Server} server
 * @param {Client} client
 * @param {number[]} middle of the room's floor, in rock
 */
async function digTooWide(server, client, [x, y, z]) {
  const dig = (reach) => `dig ${x - reach} ${y} ${z - reach} ${x + reach - 1} ${y + 4} ${z + reach - 1}`;
  await server.run(dig(2));
  const before = await server.settle();
  await client.goTo([x, y, z]);
  await server.run('heal', client.name);
  assert.notEqual(client.sees([x, y + 5, z]), 'air');

  client.particles = [];
  await server.run([3, 4, 5, 6, 7, 8, 9, 10].map(dig).join('; sprint 1; '));
  const after = await server.settle();
  await client.sync();
  assert.ok(after.removed - before.removed >= 20, `${after.removed - before.removed} blocks fell`);
  assert.ok(client.particles.some(({ type }) => type === 'falling_dust'), 'dust warns of it');
  const rubble = await server.blocks([x - 10, y, z - 10], [x + 9, y + 4, z + 9]);
  assert.ok(rubble.length >= 20, `${rubble.length} blocks lie in the room`);
  assert.ok(client.hurtCount > 0, 'the miner is hurt');
}

/**
 * Sends a tornado over houses, and gives the mean tick at which their roofs and their walls went.
 * @param {Server} server
 * @param {Client} client
 * @param {string} summon
 * @param {{roofs: import('./support/server.js').Block[], walls: import('./support/server.js').Block[]}} houses
 */
async function assertRoofsGoFirst(server, client, summon, houses) {
  const all = [...houses.roofs, ...houses.walls];
  const corner = (pick) => [0, 1, 2].map((axis) => pick(...all.map((block) => block[axis])));
  await client.command(`/corbel tornado summon ${summon}`, /is forming/);
  const lostAt = new Map();
  for (let round = 0; (await server.run('census')).storms > 0; round++) {
    const standing = new Set((await server.blocks(corner(Math.min), corner(Math.max))).map(String));
    for (const block of all) if (!standing.has(String(block)) && !lostAt.has(block)) lostAt.set(block, round);
    await server.run('sprint 2');
  }
  assert.ok(houses.roofs.filter((block) => lostAt.has(block)).length > houses.roofs.length / 4, 'the storm takes the roofs');

  // The storm reaches one house after another, so each wall block is compared with the roof straight above it.
  const pairs = houses.walls.filter((wall) => lostAt.has(wall)).flatMap((wall) => {
    return houses.roofs.filter((roof) => roof[0] === wall[0] && roof[2] === wall[2] && roof[1] > wall[1]).map((roof) => ({ roof, wall }));
  });
  const inOrder = pairs.filter(({ roof, wall }) => lostAt.get(roof) <= lostAt.get(wall));
  assert.ok(pairs.length > 0 && inOrder.length >= 0.95 * pairs.length, `${inOrder.length} of ${pairs.length} roofs went before their wall`);
}

/** @param {Server} server */
async function assertNothingChanges(server) {
  await server.run('sprint 200');
  assert.equal((await server.run('world')).changes, 0);
}

test('on a generated plain', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t);
  await server.run('load -64 0 -64 63 0 127');
  const client = await Client.join(server, 'Player', [0, GROUND, 0]);

  await t.test('with nobody editing, no block changes', () => assertNothingChanges(server));
  await t.test('a pillar with an overhang falls when its foot is broken', () => knockOutAPillar(server, client, [8, GROUND, 8]));
  await t.test('a tornado takes a roof before its walls', async () => {
    await server.run(`fill -3 ${GROUND} 87 3 ${GROUND + 3} 93 oak_planks; fill -3 ${GROUND + 4} 87 3 ${GROUND + 4} 93 spruce_planks`);
    await server.run(`fill -2 ${GROUND} 88 2 ${GROUND + 3} 92 air`);
    const house = Object.groupBy(await server.blocks([-3, GROUND, 87], [3, GROUND + 4, 93]), (block) => (block[3] === 'oak_planks' ? 'walls' : 'roofs'));
    await assertRoofsGoFirst(server, client, 'EF3 -30 90 east 20', house);
  });
  await t.test('the roof of a wide room comes down and hurts', () => digTooWide(server, client, [-20, 20, -20]));
});

const village = sample('worlds/plains-village-26.1');
test('in a saved village', { timeout: TIMEOUT_MS, skip: village.skip }, async (t) => {
  const server = await serverFor(t, { world: village.path });
  await server.run('load -256 0 -240 -129 0 -81');
  const client = await Client.join(server, 'Player', [-170, (await server.run('surface -170 -110')) + 1, -110]);

  await t.test('with nobody editing, no block changes', () => assertNothingChanges(server));
  await t.test('a pillar with an overhang falls when its foot is broken', async () => {
    await knockOutAPillar(server, client, [-170, (await server.run('surface -170 -106')) + 1, -106]);
  });
  await t.test('a tornado takes the roofs before the walls', async () => {
    const blocks = await server.blocks([-256, 62, -185], [-225, 90, -135]);
    const roofs = blocks.filter((block) => block[3] === 'oak_stairs');
    const walls = blocks.filter((block) => /^(oak_planks|cobblestone|(stripped_)?oak_log|glass_pane|white_terracotta)$/.test(block[3]));
    await assertRoofsGoFirst(server, client, 'EF4 -246 -200 south 25', { roofs, walls });
  });
  await t.test('the roof of a wide room comes down and hurts', () => digTooWide(server, client, [-170, 30, -110]));
});
