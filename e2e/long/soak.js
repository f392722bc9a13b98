// Twenty real clients under storms, at the game's own pace, on a copy of a real world. scripts/soak runs it.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sample, Server } from '../support/server.js';
import { Player } from './player.js';

const PLAYER_COUNT = 20;
const PLOT_SPACING = 40;
const STORM_EVERY_S = 30;
const SAMPLE_EVERY_S = 60;
/** Caches, the compiler and the heap are still filling in a shorter run. */
const LEVELLING_S = 600;
const MEGABYTE = 1 << 20;
/** By how much a figure may pass the middle third's greatest in the last third: a tenth, and this. */
const SLACK = { heapMb: 8, bufferMb: 8, engineMb: 8, rssMb: 32, threads: 2 };

const seconds = Number(process.argv[2] ?? 1200);
const world = resolve(process.argv[3] ?? sample('worlds/plains-village-26.1').path);
if (!existsSync(world) || !existsSync('/proc/self/status')) {
  console.error(`The soak needs Linux, and a saved world at ${world}. Name another: scripts/soak SECONDS WORLD`);
  process.exit(2);
}

const config = { tornado: { lifetimeSeconds: 45, warningSeconds: 3 } };
const server = await Server.start({ world, config, realTime: true, viewChunks: 2, javaFlags: ['-Xcheck:jni'] });
const middle = await server.run('middle');
const plots = Array.from({ length: PLAYER_COUNT }, (_, index) => ({
  x: middle.x + PLOT_SPACING * ((index % 5) - 2),
  z: middle.z + PLOT_SPACING * (Math.floor(index / 5) - 1.5),
}));
/** @type {Player[]} */
const players = [];
for (const [number, plot] of plots.entries()) {
  players.push(new Player(server, number, plot));
  await players[number].arrive();
}

/** @type {number[]} Corbel's share of the server thread in each tick. */
const shareMs = [];
const first = await measure();
const [samples, startMs] = [[first], performance.now()];
const playing = Promise.all(players.map((player) => player.play()));
let stormCount = 0;
const weather = setInterval(summon, 1000 * STORM_EVERY_S);
summon();

console.log('second  ticks/s  engine ticks/s  fallen  in the air  storms  heap MB  buffers MB  engine MB  RSS MB  threads');
const sampleCount = Math.max(3, Math.round(seconds / SAMPLE_EVERY_S));
for (let index = 1; index <= sampleCount; index++) {
  await Promise.race([playing, sleep(startMs + (1000 * seconds * index) / sampleCount - performance.now())]);
  const [before, now] = [samples[index - 1], await measure()];
  samples.push(now);
  const cells = [(now.ms - first.ms) / 1000, rate(before, now, 'ticks').toFixed(2), rate(before, now, 'engineTicks').toFixed(2)];
  cells.push(now.census.removed, now.census.inFlight, now.census.storms, now.heapMb, now.bufferMb, now.engineMb, now.rssMb, now.threads);
  const widths = [6, 9, 16, 8, 12, 8, 9, 12, 11, 8, 9];
  console.log(cells.map((cell, column) => String(typeof cell === 'number' ? Math.round(cell) : cell).padStart(widths[column])).join(''));
}

clearInterval(weather);
players.forEach((player) => (player.isPlaying = false));
await playing;
const farewells = players.map((player) => player.farewell).filter(Boolean);
const report = await server.corbel('status');
await server.stop();

const last = samples[sampleCount];
const { removed, landed, dropped, destroyed } = last.census;
const total = (/** @type {keyof Player['counts']} */ name) => players.reduce((sum, player) => sum + player.counts[name], 0);
const at = (/** @type {number} */ share) => shareMs.toSorted((a, b) => a - b)[Math.ceil(share * shareMs.length) - 1].toFixed(2);
const tickRate = rate(first, last, 'ticks');
console.log(`\n${PLAYER_COUNT} clients sent ${total('placed')} placements and ${total('dug')} digs, set off ${total('blasts')} blasts and summoned ${stormCount} storms.`);
console.log(`The world had ${last.changes - first.changes} changes. ${removed} blocks fell: ${landed} landed, ${dropped} dropped, ${destroyed} destroyed.`);
console.log(`The server ran ${tickRate.toFixed(2)} ticks a second, and the engine ${rate(first, last, 'engineTicks').toFixed(2)}.`);
console.log(`The server kept ${rate(first, last, 'serverCpuS').toFixed(2)} processors busy, and the clients ${rate(first, last, 'clientCpuS').toFixed(2)}.`);
console.log(`Corbel took ${at(0.5)} ms of a tick at the median, ${at(0.99)} at the 99th percentile and ${at(1)} at worst.`);
console.log(`The engine's memory was ${Math.round(first.engineMb)} MB before the first edit, and ${Math.round(last.enginePeakMb)} MB at its peak.`);

const failures = [...server.complaints(), ...farewells];
if (!report.startsWith('Physics is on')) failures.push(report);
if (tickRate < 19.9) failures.push('The server did not keep to 20 ticks a second.');
if (landed === 0 || last.census.builtBlocks === 0 || !samples.some(({ census }) => census.storms > 0)) {
  failures.push('Too little happened for the run to show anything.');
}
if (seconds < LEVELLING_S) console.log(`A run of under ${LEVELLING_S} s cannot show that memory levels off, so that was not checked.`);
else failures.push(...growing());
console.log(failures.length === 0 ? 'Passed.' : `FAILED:\n${failures.join('\n')}`);
process.exit(failures.length === 0 ? 0 : 1);

function summon() {
  const number = (7 * stormCount) % PLAYER_COUNT;
  const heading = ['east', 'south', 'west', 'north'][stormCount % 4];
  players[number].say(`/corbel tornado summon EF${1 + ((2 + stormCount++) % 4)} ${plots[number].x} ${plots[number].z} ${heading}`);
}

/** The clock is the server's, since twenty clients keep this process waiting. Items are swept away, as the game's would despawn. */
async function measure() {
  const [census, { ticks, ms, changes }] = await Promise.all([server.run('watch 0'), server.run('world')]);
  shareMs.push(...(await server.run('times')).map(([/** @type {number} */ nanos]) => nanos / 1e6));
  const { pid, heapBytes, bufferBytes, engine } = await server.run('sweep; memory');
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const field = (/** @type {string} */ name) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1]);
  // The 14th and 15th fields, in hundredths of a second.
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13).map(Number);
  return {
    serverCpuS: (user + system) / 100,
    clientCpuS: (process.cpuUsage().user + process.cpuUsage().system) / 1e6,
    ms,
    ticks,
    changes,
    census,
    engineTicks: census.ticks,
    heapMb: heapBytes / MEGABYTE,
    bufferMb: bufferBytes / MEGABYTE,
    engineMb: engine.usedBytes / MEGABYTE,
    enginePeakMb: engine.peakBytes / MEGABYTE,
    rssMb: field('VmRSS') / 1024,
    threads: field('Threads'),
  };
}

/**
 * @param {typeof first} from
 * @param {typeof first} to
 * @param {'ticks' | 'engineTicks' | 'serverCpuS' | 'clientCpuS'} name
 */
function rate(from, to, name) {
  return (1000 * (to[name] - from[name])) / (to.ms - from.ms);
}

function growing() {
  const third = Math.floor(samples.length / 3);
  return Object.entries(SLACK).flatMap(([name, slack]) => {
    const [middling, late] = [samples.slice(-2 * third, -third), samples.slice(-third)].map((part) => {
      return Math.max(...part.map((each) => each[/** @type {keyof typeof SLACK} */ (name)]));
    });
    return late <= 1.1 * middling + slack ? [] : [`${name} has not levelled off: ${Math.round(middling)}, and then ${Math.round(late)}.`];
  });
}
