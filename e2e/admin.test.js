// A player who wants to know why, and an admin who wants it back, both on an unmodified client.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

const TOP = GROUND + 5;
const FOOT = [0, GROUND, 0];
const CHEST = [2, TOP + 1, 0];

test('commands', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t);
  await server.run('load -48 0 -48 47 0 47');
  const client = await Client.join(server, 'Admin', [-2, GROUND, 2]);
  await server.run(`build 0 ${GROUND} 0 0 ${TOP} 0 bricks; build 1 ${TOP} 0 3 ${TOP} 0 bricks`);
  await server.run('build', CHEST, CHEST, 'chest; stock', CHEST, 'diamond 9');
  await server.settle();
  const around = () => server.blocks([-16, GROUND, -16], [16, TOP + 3, 16]);
  const built = await around();
  const withoutFoot = built.filter(([, y]) => y > GROUND);

  async function rebuild() {
    await server.run(`fill -12 ${GROUND} -12 12 ${TOP + 1} 12 air; sprint 5`);
    await server.run(built.map(([x, y, z, name]) => `build ${x} ${y} ${z} ${x} ${y} ${z} ${name}`).join('; '));
    await server.settle();
  }

  /** Breaks the foot, expects that nothing else changes, and puts it back. */
  async function assertNothingFalls() {
    await client.dig(FOOT);
    await server.run('sprint 100');
    assert.deepEqual(await around(), withoutFoot);
    await client.place('bricks', FOOT, [0, 1, 0]);
    await server.run('sprint 20');
  }

  await t.test('inspect and the overlay show the load, to that player alone', async () => {
    await client.command(`/corbel inspect 1 ${TOP} 0`, /\d+% of its limit/);
    const bystander = await Client.join(server, 'Bystander', [-4, GROUND, 4]);
    await client.command('/corbel overlay', /The overlay is on/);
    await client.until('the overlay', () => client.visibleDisplayCount() >= 9);
    await client.command('/corbel overlay', /The overlay is off/);
    await client.until('the overlay gone', () => client.visibleDisplayCount() === 0);
    await bystander.sync();
    assert.equal(bystander.displays.size, 0);
  });

  await t.test('every other question and switch answers the client', async () => {
    await server.run('give', client.name, 'iron_ingot', 1);
    const dialogue = [
      ['help undo', /Puts a collapse/],
      [`predict ${FOOT.join(' ')}`, /9 blocks would fall/],
      [`preview 3 ${TOP + 1} 0 oak_planks`, /It would hold/],
      [`grade 1 ${TOP} 0`, /Grade [SABC] for these 10 blocks/],
      [`reinforce 0 ${GROUND + 1} 0`, /1.50 times as strong/],
      [`repair 0 ${GROUND + 1} 0`, /That costs 1 × clay ball/],
      ['perf', /Engine, on its own threads/],
      ['pause', /Physics is paused/],
      ['resume', /running again/],
      ['bypass on', /Physics is off for you/],
      ['bypass off', /applies to you again/],
      [`release connected 1 ${TOP} 0`, /confirm/],
      ['confirm', /Released 10 blocks/],
      [`adopt connected 1 ${TOP} 0`, /Adopted 10 blocks/],
      ['record start report', /Recording to/],
      ['record stop', /Recorded \d+ ticks/],
      ['replay report', /came out the same/],
    ];
    for (const [line, expected] of dialogue) await client.command(`/corbel ${line}`, expected);
    assert.deepEqual(await around(), built);
  });

  await t.test('why and history name a fall, and undo puts back every block and what the chest held', async () => {
    await client.dig(FOOT);
    await server.settle();
    assert.notDeepEqual(await around(), withoutFoot);
    await client.command('/corbel why', /set off by a block broken by Admin at 0 64 0/);
    const incident = parseInt(await client.command('/corbel history', /^\d+\. 9 blocks/), 10);
    await client.command(`/corbel undo ${incident}`, /Type \/corbel confirm/);
    await client.command('/corbel confirm', /Put 9 blocks back/);
    await server.settle();
    await client.sync();
    assert.deepEqual(await around(), withoutFoot);
    assert.equal(client.sees(CHEST), 'chest');
    assert.deepEqual((await server.run('block', CHEST)).items, { 'minecraft:diamond': 9 });
    assert.deepEqual(await server.run('items'), {});
  });

  await t.test('in trial mode a fall is reported and happens only once that is off', async () => {
    await rebuild();
    await client.command('/corbel trial on', /Trial mode is on/);
    await assertNothingFalls();
    await client.command('/corbel history', /9 blocks.*\(trial\)/);
    await client.command('/corbel trial off', /Trial mode is off/);
    const { removed } = await server.settle();
    await client.dig(FOOT);
    assert.equal((await server.settle()).removed - removed, 9);
  });

  await t.test('nothing falls in a zone that forbids it', async () => {
    await rebuild();
    await client.command('/corbel zone set market never -8 0 -8 8 100 8', /Zone market: no collapses/);
    await assertNothingFalls();
    await client.command('/corbel zone remove market', /confirm/);
    await client.command('/corbel confirm', /Removed the zone market/);
  });

  await t.test('one undo refills the crater of TNT and puts back the wall beside it', async () => {
    await server.run(`build 20 ${GROUND} 20 28 ${GROUND + 3} 20 oak_planks`);
    await server.settle();
    const site = () => server.blocks([14, GROUND - 2, 14], [34, GROUND + 5, 26]);
    const [before, items] = [await site(), await server.run('items')];
    await server.run(`tnt 24 ${GROUND} 21`);
    await server.settle();
    assert.equal(await site().then((blocks) => blocks.some(([x, y, z]) => x === 24 && y === GROUND && z === 20)), false);
    const incident = parseInt(await client.command('/corbel history', /^\d+\. .*explosion/), 10);
    await client.command(`/corbel undo ${incident}`, /confirm/);
    await client.command('/corbel confirm', /blocks back/);
    await server.settle();
    assert.deepEqual([await site(), await server.run('items')], [before, items]);
  });

  await t.test('stop ends a storm in the middle of its work', async () => {
    await server.run(`fill -40 ${GROUND} -40 -10 ${GROUND + 5} -20 oak_planks`);
    await client.command('/corbel tornado summon EF5 -40 -40 east 60', /is forming/);
    await server.run('airborne 50');
    await client.command('/corbel stop', /Stopped/);
    const { removed } = await server.run('census');
    const after = await server.run('sprint 200; census');
    assert.deepEqual([after.removed, after.storms, after.inFlight], [removed, 0, 0]);
    await client.command('/corbel resume', /running again/);
  });
});
