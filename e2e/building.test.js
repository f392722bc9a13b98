// The elastic model in a live world, as a player meets it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND, ROOT } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

const EAST = [1, 0, 0];
const BLOCKS = { stone: 'stone', wood: 'oak_planks' };

/**
 * The console commands that lay one of the engine's recorded scenes, with its origin at that place.
 * @param {string} name
 * @param {number[]} origin
 */
function scene(name, origin) {
  const { ground, blocks } = JSON.parse(readFileSync(join(ROOT, `rust/engine/tests/scenes/elastic/${name}.json`), 'utf8'));
  const corners = (box) => [box.from, box.to].flatMap((corner) => corner.map((value, axis) => value + origin[axis])).join(' ');
  return {
    ground: ground.map((box) => `fill ${corners(box)} stone`),
    blocks: blocks.map((box) => `build ${corners(box)} ${BLOCKS[box.material]}`),
  };
}

test('building', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t);
  await server.run('load -48 0 -48 95 0 95');
  const client = await Client.join(server, 'Mason', [4, GROUND, 3]);
  const armY = GROUND + 2;

  await t.test('a stone overhang holds at 6, and the seventh block pops off with its reason', async () => {
    await server.run('fill', [-2, GROUND, -1], [0, armY + 1, 1], 'stone');
    for (let x = 1; x <= 7; x++) {
      await client.place('stone', [x, armY, 0], EAST);
      await server.settle();
    }
    await client.sync();
    assert.deepEqual([1, 2, 3, 4, 5, 6, 7].map((x) => client.sees([x, armY, 0])), [...Array(6).fill('stone'), 'air']);
    assert.equal(client.actionBar.length, 1);
    assert.match(client.actionBar[0], new RegExp(`the stone at 1 ${armY} 0 .*\\(1\\d\\d% of its limit`));
    assert.deepEqual(await server.run('items'), { 'minecraft:stone': 1 });
  });

  await server.configure({ structures: { popOff: false } });

  await t.test('with popping off switched off, the seventh block snaps it after a warning', async () => {
    await client.place('stone', [7, armY, 0], EAST);
    await client.until('the warning', () => client.crackCount > 0 && client.soundCount > 0 && client.particles.length > 0);
    await server.settle();
    await client.sync();
    assert.deepEqual([2, 3, 4, 5, 6, 7].map((x) => client.sees([x, armY, 0])), Array(6).fill('air'));
  });

  await t.test('a flat span of 30 falls, and an arch of the same blocks stands', async () => {
    const fallen = {};
    for (const [name, z] of [['span-30-flat', 20], ['span-30-arch', 40]]) {
      const { ground, blocks } = scene(name, [0, GROUND + 4, z]);
      await server.run([`fill 0 ${GROUND} ${z} 0 ${GROUND + 3} ${z + 3} stone`, `fill 31 ${GROUND} ${z} 31 ${GROUND + 3} ${z + 3} stone`, ...ground].join('; '));
      await server.settle();
      await server.run(blocks.join('; '));
      await server.settle();
      fallen[name] = 60 - (await server.blocks([1, GROUND + 5, z], [30, GROUND + 20, z])).length;
    }
    assert.deepEqual(fallen, { 'span-30-flat': 60, 'span-30-arch': 0 });
  });

  await t.test('a side brace placed during the warning saves an overloaded post', async () => {
    const armLengths = [];
    for (const [isBraced, z] of [[false, -20], [true, -40]]) {
      const [post, arm, brace] = scene('post-side-brace', [0, GROUND - 1, z]).blocks;
      await server.run([post, arm, 'sprint 10', ...(isBraced ? [brace] : [])].join('; '));
      await server.settle();
      armLengths.push((await server.blocks([1, GROUND + 7, z], [8, GROUND + 7, z])).length);
    }
    assert.deepEqual(armLengths, [0, 8]);
  });

  await t.test('commands answer the client, complete, link their positions and check permissions', async () => {
    await client.command('/corbel status', /Physics is on, with the elastic load model/);
    const offered = await client.bot.tabComplete('/corbel tornado s', true, false, TIMEOUT_MS);
    assert.deepEqual(offered.map(({ match }) => match), ['summon', 'steer', 'stop']);

    await server.run('fill', [60, GROUND, 60], [60, GROUND + 2, 60], 'bricks');
    const adopted = await client.command(`/corbel adopt 60 ${GROUND} 60 61 ${GROUND + 5} 61`, /Adopted 3 blocks/);
    assert.match(JSON.stringify(adopted.json), new RegExp(`suggest_command.*/tp @s 60 ${GROUND} 60`));

    await server.run('deop', client.name);
    await client.command('/corbel reload', /needs the permission corbel\.command\.reload/);
  });
});
