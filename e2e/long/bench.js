// What Corbel takes of the server thread, on the embedded server at the game's own pace. scripts/bench-server runs it.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Client } from '../support/client.js';
import { GROUND, ROOT, sample, Server } from '../support/server.js';

const LIST_BLOCKS = process.env.CORBEL_LIST_BLOCKS ?? join(ROOT, 'rust/target/release/examples/list_blocks');
const MAX_TICKS = 3600;

/**
 * @param {string} what
 * @param {[number, number][]} ticks nanoseconds by the clock and on the processor
 */
function report(what, ticks) {
  console.log(`  ${what}, ${ticks.length} ticks:`);
  for (const [column, name] of ['clock', 'processor'].entries()) {
    const ms = ticks.map((tick) => tick[column] / 1e6).toSorted((a, b) => a - b);
    const at = (share) => ms[Math.ceil(share * ms.length) - 1].toFixed(3);
    const within = ((100 * ms.filter((time) => time <= 2).length) / ms.length).toFixed(1);
    console.log(`    by the ${name.padEnd(9)}  median ${at(0.5)} ms, 99th percentile ${at(0.99)}, worst ${at(1)}; ${within}% within 2 ms`);
  }
}

/** The cathedral is adopted and loses its lowest layers, with a player watching. The server has not warmed up. */
async function collapse() {
  const cathedral = sample('builds/gothic-cathedral.litematic');
  if (cathedral.skip) return console.log(`  Skipped: ${cathedral.skip}`);
  const lines = execFileSync(LIST_BLOCKS, [cathedral.path], { encoding: 'utf8', maxBuffer: 1 << 28 }).trim().split('\n');
  const blocks = lines.map((line) => line.split(' '));
  const [width, height, depth] = [0, 1, 2].map((axis) => blocks.reduce((most, block) => Math.max(most, Number(block[axis])), 0));

  // Cave-ins would take a part in the pasting, while the build is still natural.
  const server = await Server.start({ realTime: true, viewChunks: 8, config: { enabled: false } });
  await server.run('load', [-96, 0, -96], [width + 96, 0, depth + 96]);
  for (let first = 0; first < blocks.length; first += 2000) {
    const fills = blocks.slice(first, first + 2000).map(([x, y, z, state]) => `fill ${`${x} ${GROUND + Number(y)} ${z} `.repeat(2)}${state}`);
    await server.run(fills.join('; '));
  }
  await server.settle();
  await server.configure({});
  await server.run('corbel adopt', [0, GROUND, 0], [width, GROUND + height, depth]);
  const before = await server.run('settle 100000');
  console.log(`  ${server.said.slice(-2).join(' ')}`);
  const client = await Client.join(server, 'Watcher', [-12, GROUND, depth >> 1]);

  await server.run(`wait 100; dig 0 ${GROUND} 0 ${width} ${GROUND + 3} ${depth}; times`);
  const ticks = [];
  let [census, mostPictures] = [before, 0];
  for (let calmCount = 0; calmCount < 2 && ticks.length < MAX_TICKS; calmCount = census.isIdle ? calmCount + 1 : 0) {
    census = await server.run('watch 10');
    mostPictures = Math.max(mostPictures, client.visibleDisplayCount());
    ticks.push(...(await server.run('times')));
  }
  const since = (field) => (census[field] - before[field]).toLocaleString('en');
  console.log(`  ${since('removed')} blocks fell: ${since('landed')} landed, ${since('dropped')} dropped, ${since('destroyed')} destroyed.`);
  console.log(`  ${census.isIdle ? 'At rest' : 'NOT at rest'} after ${ticks.length / 20} s of game time, in which the engine ran ${since('ticks')} ticks.`);
  console.log(`  The client had at most ${mostPictures} displays at once.`);
  report("Corbel's share of the server thread", ticks);
  await server.stop();
}

/** With a million built blocks loaded, saves that each follow a change in every chunk. */
async function saving() {
  const server = await Server.start({ realTime: true, config: { enabled: false } });
  const chunks = Array.from({ length: 16 * 16 }, (_, index) => [16 * (index % 16), 16 * (index >> 4)]);
  await server.run('load 0 0 0 255 0 255');
  for (const [x, z] of chunks) await server.run(`build ${x} ${GROUND} ${z} ${x + 15} ${GROUND + 15} ${z + 15} bricks; sprint 1`);
  console.log(`  ${(await server.settle()).builtBlocks.toLocaleString('en')} built blocks.`);
  const [quiet, saves] = [[], []];
  for (let round = 0; round < 10; round++) {
    await server.run(chunks.map(([x, z]) => `dig ${`${x + round} ${GROUND + 15} ${z} `.repeat(2)}`).join('; '));
    quiet.push(...(await server.run('wait 5; times; wait 20; times')));
    saves.push(...(await server.run('times; save; wait 20; times')));
  }
  report('Without a save', quiet);
  report('The save and the second after it', saves);
  await server.stop();
}

/** Eight EF5 tornadoes over plank huts on soil, with a player among them. */
async function storms() {
  const config = { tornado: { warningSeconds: 0, lifetimeSeconds: 60, scourDepth: 4 } };
  const server = await Server.start({ realTime: true, viewChunks: 8, config });
  await server.run('load -64 0 -64 223 0 335');
  for (let x = -48; x < 208; x += 16) {
    const huts = Array.from({ length: 24 }, (_, row) => 16 * row - 48);
    await server.run(huts.map((z) => `fill ${x} ${GROUND} ${z} ${x + 6} ${GROUND + 4} ${z + 6} oak_planks`).join('; '));
  }
  await server.settle();
  await Client.join(server, 'Watcher', [-40, GROUND, 136]);
  for (let storm = 0; storm < 8; storm++) await server.run(`corbel tornado summon EF5 ${90 * (storm % 2)} ${90 * (storm >> 1)} east`);
  const before = await server.run('wait 240; times; census');
  const [ticks, inFlight] = [[], []];
  let census = before;
  while (ticks.length < 400) {
    census = await server.run('watch 10');
    inFlight.push(census.inFlight);
    ticks.push(...(await server.run('times')));
  }
  const mean = Math.round(inFlight.reduce((sum, count) => sum + count) / inFlight.length);
  console.log(`  ${census.storms} storms, ${mean} blocks in the air, ${Math.round((census.removed - before.removed) / ticks.length)} removed a tick.`);
  report("Corbel's share of the server thread", ticks);
  await server.stop();
}

const words = process.argv.slice(2);
for (const [name, run] of Object.entries({ 'server-collapse': collapse, 'server-saving': saving, 'server-storms': storms })) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
  console.log(name);
  await run();
}
