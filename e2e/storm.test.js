// A tornado as an unmodified client meets it, and the edge of the loaded world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

test('storms', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t, { config: { tornado: { warningSeconds: 2 } } });
  await server.run('load -96 0 -64 95 0 63');

  await t.test('a bridge whose far end is unloaded does not fall for want of it, and loads nothing', async () => {
    await server.run(`build 90 ${GROUND} 40 90 ${GROUND} 40 stone; load 96 0 40 96 0 40; build 101 ${GROUND} 40 101 ${GROUND} 40 stone`);
    await server.run(`build 90 ${GROUND + 1} 40 101 ${GROUND + 1} 40 stone`);
    await server.settle();
    await server.run('unload 96 0 40 96 0 40; sprint 2');
    const { chunks } = await server.run('world');
    await server.run(`dig 90 ${GROUND} 40 90 ${GROUND} 40; sprint 200`);
    assert.equal((await server.blocks([90, GROUND + 1, 40], [95, GROUND + 1, 40])).length, 6);
    assert.equal((await server.run('world')).chunks, chunks);
  });

  await t.test('a tornado that leaves the loaded area loads nothing, and its debris is accounted for', async () => {
    await server.run(`fill 84 ${GROUND} -44 94 ${GROUND + 3} -36 oak_planks`);
    const { chunks } = await server.run('world');
    assert.match(await server.corbel('tornado summon EF4 70 -40 east 30'), /is forming/);
    const census = await server.settle();
    assert.ok(census.removed > 0);
    assert.equal(census.inFlight, 0);
    assert.equal((await server.run('world')).chunks, chunks);
  });

  await t.test('a player is warned, sees the funnel and is lifted, while one in a cellar is left alone', async () => {
    const cellar = [0, GROUND - 7, 0];
    await server.run('fill', [-1, cellar[1], -1], [1, cellar[1] + 2, 1], 'air');
    const sheltered = await Client.join(server, 'Sheltered', cellar);
    const exposed = await Client.join(server, 'Exposed', [0, GROUND, 0]);
    await exposed.command('/corbel tornado summon EF4 -28 0 east 20', /Tornado \d+, an EF4, is forming at -28 64 0/);

    await exposed.until('the warning', () => exposed.actionBar.length > 0);
    assert.match(exposed.actionBar[0], /Tornado! EF4, \d+ blocks to the west, here in \d+ s/);
    await exposed.until('the funnel', () => {
      const heights = exposed.particles.filter(({ longDistance }) => longDistance).map(({ y }) => y - GROUND);
      return heights.some((height) => height < 8) && heights.some((height) => height > 30);
    });
    await exposed.until('the ground fall away', () => exposed.bot.entity.position.y > GROUND + 3);
    assert.ok(exposed.soundCount > 0, 'the storm roars');

    await server.settle();
    await sheltered.sync();
    assert.deepEqual([sheltered.pushCount, sheltered.hurtCount], [0, 0]);
    assert.deepEqual(sheltered.bot.entity.position.floored().toArray(), cellar);
    assert.deepEqual(await server.blocks([-1, cellar[1], -1], [1, cellar[1] + 2, 1]), []);
  });
});
