// What happens between a failure and its rubble, and that nothing is lost or doubled on the way.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND, tally } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

/**
 * How far a turn tips the vertical towards the east, in degrees.
 * @param {{x: number, y: number, z: number, w: number}} turn
 */
function leanEastDeg({ x, y, z, w }) {
  return (Math.atan2(2 * (x * y - w * z), 1 - 2 * (x * x + z * z)) * 180) / Math.PI;
}

test('falling', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t);
  const load = () => server.run('load -48 0 -48 63 0 143');
  await load();
  const client = await Client.join(server, 'Watcher', [0, GROUND, -20]);

  await t.test('a tower notched on its east side is seen to turn, and lies to the east', async () => {
    await server.run('build', [-1, GROUND, -1], [1, GROUND + 29, 1], 'stone');
    assert.equal((await server.settle()).removed, 0);
    await server.run('dig', [0, GROUND + 1, -1], [1, GROUND + 1, 1]);
    await server.settle();
    await client.sync();

    const leans = [...client.displays.values()].map(({ turns }) => turns.map(leanEastDeg));
    const turning = leans.filter((steps) => steps[0] < 10 && steps.some((lean) => lean > 15 && lean < 40) && steps.some((lean) => lean > 45));
    assert.ok(turning.length >= 100, `${turning.length} of ${leans.length} displays turn through 45 degrees`);
    assert.equal(client.visibleDisplayCount(), 0);

    const rubble = (await server.blocks([-45, GROUND, -30], [60, GROUND + 30, 30])).map(([x]) => x);
    const east = rubble.filter((x) => x > 1);
    assert.ok(east.length > rubble.length / 2, `${east.length} of ${rubble.length} blocks lie to the east`);
    assert.ok(Math.max(...east) - Math.min(...east) >= 15, `they lie from ${Math.min(...east)} to ${Math.max(...east)}`);
  });

  await t.test('a floor falls with a full chest, a shulker box and a sign, and every item exists once', async () => {
    const [y, z] = [GROUND + 4, 60];
    await server.run(`build 0 ${GROUND} ${z} 0 ${y - 1} ${z} oak_log; build -2 ${y} ${z - 2} 2 ${y} ${z + 2} oak_planks`);
    const put = (x, block) => server.run('build', [x, y + 1, z], [x, y + 1, z], block);
    await put(-1, 'chest[facing=west]');
    await put(1, 'shulker_box {CustomName:"Heirlooms"}');
    await put(0, 'oak_sign');
    for (let slot = 0; slot < 27; slot++) await server.run('stock', [-1, y + 1, z], 'diamond 64');
    await server.run('stock', [1, y + 1, z], 'emerald 5');
    await server.settle();
    await server.run('dig', [0, GROUND, z], [0, y - 1, z]);
    await server.settle();

    const blocks = await server.blocks([-12, GROUND, z - 12], [12, y + 2, z + 12]);
    assert.ok(blocks.every((block) => block[1] < y), 'everything has come down');
    const totals = await server.run('items');
    for (const block of blocks) {
      const { state, data, items } = await server.run('block', block.slice(0, 3));
      for (const [item, count] of [[`minecraft:${block[3]}`, 1], ...Object.entries(items)]) totals[item] = (totals[item] ?? 0) + count;
      if (block[3] === 'chest') assert.match(state, /facing=west/);
      if (block[3] === 'shulker_box') assert.match(data, /Heirlooms/);
    }
    const expected = { diamond: 27 * 64, emerald: 5, chest: 1, shulker_box: 1, oak_sign: 1, oak_planks: 25 };
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((item) => [item, totals[`minecraft:${item}`]])), expected);
  });

  await t.test('a clean stop with 500 blocks in the air loses none, and the collapse finishes after the start', async () => {
    const [low, high] = [[-20, GROUND, 100], [28, GROUND + 60, 140]];
    const legs = `0 ${GROUND} 115 9 ${GROUND + 39} 124`;
    await server.run(`fill ${legs} obsidian; build 0 ${GROUND + 40} 115 9 ${GROUND + 45} 124 bricks`);
    assert.equal((await server.settle()).inFlight, 0);
    // One line, so that the server does not tick on by itself between the census and the stop.
    const items = await server.stop(`dig ${legs}`, 'airborne 500');

    await server.start();
    await load();
    await server.settle();
    const blocks = await server.blocks(low, high);
    assert.equal(tally(blocks).bricks + (items['minecraft:bricks'] ?? 0) + ((await server.run('items'))['minecraft:bricks'] ?? 0), 600);
    const filled = new Set(blocks.map((block) => String(block.slice(0, 3))));
    assert.deepEqual(blocks.filter(([x, y, z]) => y > GROUND && !filled.has(String([x, y - 1, z]))), []);
    const returning = await Client.join(server, 'Watcher', [4, GROUND, 95]);
    assert.equal(returning.displays.size, 0);
  });
});
