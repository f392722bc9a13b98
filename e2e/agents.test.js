// `corbel mcp`, as an agent's client sees it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Agent, PROGRAM } from './support/agent.js';

/** Only a hang should ever reach it. */
const PATIENT = { timeout: 300_000 };
const TEMPERATURE = 'battery.temperature_c';

/** @type {(found: number, expected: number, share?: number) => void} */
const assertNear = (found, expected, share = 5e-5) => assert.ok(Math.abs(found / expected - 1) <= share, `${found} is not ${expected}`);

test('an agent cools an overheating cell, and a script keeps it cool', PATIENT, async (t) => {
  const agent = await Agent.for(t);
  // Ten times the file's speed. The short cool-down would let a second overheating raise its own alert.
  const pace = { timeScale: 100, pollS: 0.5, coolDownS: 2 };
  const started = await agent.call('start_run', { files: ['lab/hot-cell.toml'], ...pace, paused: true });
  assertNear(started.values[TEMPERATURE], 45);
  assert.equal((await agent.call('resume_run')).state, 'running');

  const alert = await agent.notice('monitor');
  assert.deepEqual(alert.breaches.map(({ value, limit }) => [value, limit]), [[TEMPERATURE, 60]]);
  assert.ok(alert.breaches[0].reading > 60);
  const rising = await agent.call('get_trend', { name: TEMPERATURE, windowS: 60 });
  assert.ok(rising.changePerS > 0 && rising.last > 60);
  assert.deepEqual(rising.alerts[0], alert);

  await agent.call('set_sim_value', { name: 'battery.target_current', value: 1.5 });
  const cooled = await agent.call('step_run', { seconds: 200 });
  assert.equal(cooled.values['battery.current'], -1.5);
  const falling = await agent.call('get_trend', { name: TEMPERATURE, windowS: 150 });
  assert.ok(falling.changePerS < 0 && falling.last < 55, JSON.stringify(falling));

  await agent.call('attach_script', { path: 'lab/limiter.rn' });
  await agent.call('set_sim_value', { name: 'battery.target_current', value: 20 });
  await agent.call('step_run', { seconds: 400 });
  const limited = await agent.call('get_trend', { name: TEMPERATURE, windowS: 400 });
  assert.ok(limited.max > 54.5 && limited.max < 56, JSON.stringify(limited));

  const stopped = await agent.call('stop_run', { export: 'run.json' });
  assert.deepEqual([stopped.state, stopped.path], ['stopped', 'run.json']);
  const recording = JSON.parse(readFileSync(join(agent.folder, 'run.json'), 'utf8'));
  assert.equal(recording.alerts[0].timeS, alert.timeS);
  assert.deepEqual(recording.alerts.filter(({ timeS }) => timeS > cooled.timeS), []);
  assert.ok(recording.timesS.length >= 30);
  assert.ok(Math.max(...recording.values.find(({ name }) => name === TEMPERATURE).samples) > 60);
});

test('a run can be stepped, watched, exported, plotted and compared', PATIENT, async (t) => {
  const agent = await Agent.for(t);
  await agent.refuses('step_run', {}, /start_run/);
  const start = { files: ['lab/cell.toml'], stepS: 1, paused: true };
  await agent.call('start_run', start);
  await agent.refuses('start_run', start, /stop_run/);
  await agent.call('watch_sim_value', { name: 'battery.soc', below: 0.5 });
  const hour = await agent.call('step_run', { seconds: 3600 });
  assert.deepEqual([hour.state, hour.timeS, hour.complete], ['paused', 3600, true]);
  assertNear((await agent.call('get_sim_value', { name: 'battery.soc' })).value, 0.499762);
  await agent.call('step_run', { seconds: 10 });
  assert.equal((await agent.notice('monitor')).breaches[0].value, 'battery.soc');
  await agent.refuses('get_sim_value', { name: 'battery.sco' }, /battery\.soc/);
  await agent.refuses('set_sim_value', { name: 'battery.mode', value: 'charge' }, /^value: .*"charge"/);
  await agent.call('stop_run', { export: 'slow.json' });
  await agent.refuses('resume_run', {}, /stopped/);

  await agent.call('start_run', { ...start, set: { 'battery.current': 40 } });
  await agent.call('step_run', { seconds: 900 });
  const { comparison } = await agent.call('compare_runs', { other: 'slow.json' });
  assertNear(comparison.values.find(({ name }) => name === 'battery.soc').greatestGap, 0.125, 0.01);
  await agent.call('plot_recording', { path: 'both.svg', other: 'slow.json' });
  assert.match(readFileSync(join(agent.folder, 'both.svg'), 'utf8'), /<svg/);
  await agent.refuses('export_recording', { path: 'slow.json' }, /overwrite/);
  await agent.call('export_recording', { path: 'fast.csv' });
  assert.match(readFileSync(join(agent.folder, 'fast.csv'), 'utf8'), /^.*battery\.soc/);
});

test('a script that fails is reported, and the run and the connection go on', PATIENT, async (t) => {
  const agent = await Agent.for(t);
  await agent.call('start_run', { files: ['lab/cell.toml'], stepS: 1, paused: true });
  await agent.refuses('attach_script', { source: 'pub fn on_init() {\n  sim::gett("x")\n}' }, /line 2: .*sim::get\?/);
  await agent.call('attach_script', { source: 'pub fn on_update(dt) {\n  println!("hello");\n  panic!("no");\n}' });
  const stepped = await agent.call('step_run', { seconds: 5 });
  const fault = { script: 'script', line: 3, message: 'no' };
  assert.deepEqual([stepped.timeS, stepped.scriptFaults, stepped.log], [5, [fault], [{ timeS: 0, text: 'hello' }]]);
  assert.deepEqual(await agent.notice('script'), fault);
  assert.deepEqual((await agent.call('run_status')).scripts, []);
});

test('the nine equations, the laws and the materials give their known values', PATIENT, async (t) => {
  const agent = await Agent.for(t);
  for (const [equation, params, expected] of [
    ['ideal_gas_pressure', { moles: 1, temperature_k: 300, volume_m3: 0.0224 }, 111_348],
    ['kinetic_energy', { mass: 10, velocity: 2 }, 20],
    ['gravitational_force', { mass1: 5.972e24, mass2: 1, distance: 6.371e6 }, 9.8195],
    ['heat_transfer_conduction', { conductivity: 1.7, area_m2: 1, temperature_diff_k: 1000, thickness_m: 1 }, 1700],
    ['nernst_potential', { standard_potential: 2.23, temperature_k: 298.15, electron_count: 2, reaction_quotient: 10 }, 2.2004],
    ['escape_velocity', { body_mass: 5.972e24, radius: 6.371e6 }, 11_186],
    ['spring_force', { spring_constant: 100, displacement: 0.2 }, -20],
    ['drag_force', { drag_coefficient: 1.05, fluid_density: 1.225, cross_section_area: 1, velocity: 50 }, 1607.8],
    ['buoyancy_force', { fluid_density: 1000, displaced_volume: 1 }, 9806.65],
  ]) {
    assertNear((await agent.call('calculate_physics', { equation, params })).result, expected);
  }
  await agent.refuses('calculate_physics', { equation: 'kinetic_energy', params: { mass: 10 } }, /missing velocity/);
  await agent.refuses('calculate_physics', { equation: 'kinetic_energy', params: { mass: 10, velocity: '2' } }, /velocity, must be a number/);
  await agent.refuses('calculate_physics', { equation: 'magic', params: {} }, /ideal_gas_pressure.*buoyancy_force/);

  const { modules } = await agent.call('list_laws');
  assert.deepEqual([modules.length, (await agent.call('list_laws', { search: '' })).laws.length], [13, 393]);
  const found = await agent.call('list_laws', { search: 'Buckling safety' });
  assert.deepEqual(found.laws.map(({ law }) => law), ['structures.buckling_safety_factor']);
  assert.equal((await agent.call('call_law', { law: 'thermodynamics.heat_required', arguments: [2, 500, 10] })).result, 10_000);
  assert.equal((await agent.call('call_law', { law: 'thermodynamics.ideal_gas_pressure', arguments: [1, 300, 0] })).result, 'Infinity');
  await agent.refuses('call_law', { law: 'optics.brewster_angel', arguments: [1, 2] }, /optics\.brewster_angle/);

  await agent.refuses('query_material', { material: 'x'.repeat(1 << 20) }, /larger than 1 MiB/);
  const metal = await agent.call('query_material', { material: 'diamond plate' });
  assert.deepEqual([metal.roughness, metal.preset, metal.mechanical.young_modulus], [0.5, 'steel', 200e9]);
  const gold = await agent.call('query_material', { material: 'Gold' });
  assert.deepEqual([gold.reflectance, gold.mechanical], [0.95, null]);
  assert.equal((await agent.call('query_material')).preset, 'plastic');
});

test('a build and a world get the answers that the command line gives', PATIENT, async (t) => {
  const agent = await Agent.for(t);
  /** @type {(...args: string[]) => any} */
  const corbel = (...args) => JSON.parse(execFileSync(PROGRAM, [...args, '--json'], { cwd: agent.folder, encoding: 'utf8' }));
  const whole = { partial: false, warnings: [] };
  const build = await agent.call('check_build', { path: 'tower.nbt', cutLayer: 10 });
  assert.equal(build.falls, 19 * 9);
  assert.deepEqual(build, { ...corbel('check', 'tower.nbt', '--cut-layer', '10'), ...whole, solveMs: build.solveMs });
  const world = await agent.call('survey_world', { path: 'mine', dig: ['26,3,31:27,9,32'] });
  const expected = corbel('survey', 'mine', '--dig', '26,3,31:27,9,32');
  assert.deepEqual([world.chunks, world.blocks, world.falls], [16, expected.blocks, expected.falls]);
  await agent.refuses('check_build', { path: 'tower.nbt', break: ['--png=out.png'] }, /expected x,y,z/);
});

test('no path leads out of the folder', PATIENT, async (t) => {
  const agent = await Agent.for(t);
  const { folder, outside } = agent;
  cpSync(join(folder, 'tower.nbt'), join(outside, 'tower.nbt'));
  cpSync(join(folder, 'mine'), join(outside, 'mine'), { recursive: true });
  writeFileSync(join(outside, 'kept.json'), 'kept');
  symlinkSync(outside, join(folder, 'door'));
  symlinkSync(join(outside, 'tower.nbt'), join(folder, 'link.nbt'));
  symlinkSync(join(outside, 'kept.json'), join(folder, 'kept.json'));
  symlinkSync(join(outside, 'new.json'), join(folder, 'dangling.json'));
  symlinkSync(join(outside, 'mine/region/r.0.0.mca'), join(folder, 'mine/region/r.1.0.mca'));
  const absent = /^there is no .* inside the folder/;
  for (const path of ['../tower.nbt', 'lab/../../tower.nbt', join(outside, 'tower.nbt'), 'link.nbt', 'door/tower.nbt', '../absent.nbt']) {
    await agent.refuses('check_build', { path }, absent);
    await agent.refuses('start_run', { files: [path] }, absent);
    await agent.refuses('attach_script', { path }, absent);
    await agent.refuses('compare_runs', { other: path }, absent);
  }
  await agent.refuses('survey_world', { path: 'door/mine' }, absent);
  await agent.refuses('survey_world', { path: 'mine' }, /r\.1\.0\.mca" leads out/);

  await agent.call('start_run', { files: [join(folder, 'lab/../lab/cell.toml')], paused: true });
  for (const path of ['../new.json', 'door/new.json', join(outside, 'new.json')]) {
    await agent.refuses('export_recording', { path, overwrite: true }, absent);
  }
  await agent.refuses('export_recording', { path: 'dangling.json' }, /exists/);
  await agent.refuses('export_recording', { path: 'tower.nbt', overwrite: true }, /\.json or \.csv/);
  await agent.call('export_recording', { path: 'kept.json', overwrite: true });
  assert.deepEqual([readFileSync(join(outside, 'kept.json'), 'utf8'), existsSync(join(outside, 'new.json'))], ['kept', false]);
});

test('the manual names every tool with its arguments', PATIENT, async (t) => {
  const rows = readFileSync(new URL('../docs/agents.md', import.meta.url), 'utf8').split('\n');
  const { tools } = await (await Agent.for(t)).client.listTools();
  assert.ok(tools.length > 0);
  for (const { name, inputSchema } of tools) {
    const cell = rows.find((row) => row.startsWith(`| \`${name}\` |`))?.split('|')[2];
    const documented = cell === undefined ? undefined : [...cell.matchAll(/`(\w+)\??`/g)].map((match) => match[1]).toSorted();
    assert.deepEqual(documented, Object.keys(inputSchema.properties).toSorted(), name);
  }
});

test('a client of the protocol without a handshake finds alerts in its results', PATIENT, async (t) => {
  const agent = await Agent.for(t, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await agent.call('start_run', { files: ['lab/hot-cell.toml'], paused: true });
  assert.equal((await agent.call('step_run', { seconds: 250 })).alerts[0].breaches[0].value, TEMPERATURE);
  assert.deepEqual(agent.notices, []);
});
