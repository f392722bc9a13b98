// Blasts, arrows, fire and crowds on the embedded server, with a real client looking on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

test('damage', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t);
  await server.run('load -64 0 -64 63 0 63');
  /** @param {import('./support/server.js').Pos} pos */
  const blockAt = async (pos) => (await server.blocks(pos, pos))[0]?.[3] ?? 'air';

  await t.test('arrows wear through glass long before stone', async () => {
    await server.run(`build 30 ${GROUND} 30 30 ${GROUND} 30 glass; build 32 ${GROUND} 30 32 ${GROUND} 30 stone`);
    await server.settle();
    /** @param {number} count */
    const afterArrows = async (count) => {
      for (let i = 0; i < count; i++) await server.run(`shoot 30 ${GROUND} 30; shoot 32 ${GROUND} 30; sprint 8`);
      return [await blockAt([30, GROUND, 30]), await blockAt([32, GROUND, 30])];
    };
    assert.deepEqual(await afterArrows(3), ['air', 'stone']);
    assert.deepEqual(await afterArrows(16), ['air', 'cobblestone']);
  });

  await t.test('a fire under a timber floor drops the stone above it', async () => {
    for (const x of [-40, -32]) await server.run('build', [x, GROUND, 30], [x, GROUND + 2, 30], 'stone_bricks');
    await server.run('build', [-40, GROUND + 3, 30], [-32, GROUND + 3, 30], 'oak_planks');
    await server.run('build', [-36, GROUND + 4, 30], [-36, GROUND + 7, 30], 'stone');
    await server.settle();
    await server.run('fill', [-39, GROUND + 2, 30], [-33, GROUND + 2, 30], 'fire; sprint 100');
    assert.equal(await blockAt([-36, GROUND + 7, 30]), 'stone');
    await server.run('sprint 800');
    assert.equal(await blockAt([-36, GROUND + 7, 30]), 'air');
    assert.match(await server.corbel(`why -36 ${GROUND + 7} 30`), /a fire/);
  });

  await t.test('twenty charges inside a running collapse remove no block twice', async () => {
    await server.run('build', [30, GROUND, -40], [34, GROUND + 19, -36], 'stone_bricks');
    const before = await server.settle();
    // Two blocks from the walls, so that the scripted craters take only ground.
    const charges = [0, 2, 4, 1, 3].flatMap((i) => [[28, i - 40], [36, i - 40], [30 + i, -42], [30 + i, -34]]);
    for (const [x, z] of charges) await server.run(`tnt ${x} ${GROUND} ${z}; sprint 1`);
    const after = await server.settle();
    assert.equal(after.inFlight, 0);
    const rubble = (await server.blocks([10, GROUND - 2, -60], [54, GROUND + 20, -16])).filter((block) => block[3] === 'stone_bricks');
    assert.equal(await blockAt([32, GROUND + 19, -38]), 'air');
    assert.equal(rubble.length + after.dropped - before.dropped, 500);
  });

  await t.test('TNT cracks a tower, also for a player who comes later, and more drops it', async () => {
    await server.run('build', [0, GROUND, 12], [2, GROUND + 15, 14], 'stone_bricks');
    await server.settle();
    await server.run('tnt', [-3, GROUND, 13]);
    await server.settle();
    assert.equal(await blockAt([1, GROUND + 15, 13]), 'stone_bricks');
    const client = await Client.join(server, 'Latecomer', [-6, GROUND, -6]);
    await client.until('the cracks', () => client.crackCount > 0);
    await client.command(`/corbel inspect 0 ${GROUND} 13`, /Safety factor \d/);
    await server.run(`tnt -1 ${GROUND} 13; tnt 3 ${GROUND} 13`);
    await server.settle();
    assert.equal(await blockAt([1, GROUND + 15, 13]), 'air');
    assert.match(await server.corbel(`why 1 ${GROUND + 15} 13`), /an explosion/);
  });

  await t.test('a footbridge that holds a player fails under ten golems', async () => {
    await server.run('fill', [-30, GROUND - 5, -23], [-12, GROUND - 1, -17], 'air');
    await server.run('build', [-30, GROUND - 1, -20], [-12, GROUND - 1, -20], 'oak_planks');
    await server.settle();
    await Client.join(server, 'Walker', [-21, GROUND, -20]);
    await server.run('sprint 100');
    const deck = () => server.blocks([-30, GROUND - 1, -20], [-12, GROUND - 1, -20]);
    assert.equal((await deck()).length, 19);
    await server.run(`golems -23 ${GROUND} -20 -19 ${GROUND} -20; golems -23 ${GROUND} -20 -19 ${GROUND} -20; sprint 200`);
    assert.ok((await deck()).length < 10);
  });
});
