// The server comes first.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND, Server } from './support/server.js';
import { TIMEOUT_MS } from './support/suite.js';

test('where no library fits, players join, and one message says why physics is off', { timeout: TIMEOUT_MS }, async (t) => {
  const server = new Server({ javaFlags: ['-Dos.arch=sparc'] });
  t.after(() => server.discard());
  await server.start();
  const client = await Client.join(server, 'Player', [0, GROUND, 0]);
  await client.place('stone', [2, GROUND, 0], [0, 1, 0]);
  await client.command('/corbel status', /Physics is off.*processor sparc/);
  await client.command('/corbel status', /Tried natives\/\w+-sparc/);
  assert.equal(client.sees([2, GROUND, 0]), 'stone');
  await server.stop();
  assert.equal(server.complaints().length, 1, server.log);
  assert.match(server.log, /system \w+, processor sparc, C library .*\nTried .*\nUse a jar/);
});

test('with its own folder unusable the library loads from another, and a panic leaves players online', { timeout: TIMEOUT_MS }, async (t) => {
  const elsewhere = new Server({});
  const server = new Server({ javaFlags: [`-Djava.io.tmpdir=${elsewhere.folder}`] });
  t.after(() => [server, elsewhere].forEach((each) => each.discard()));
  writeFileSync(join(server.folder, '.corbel'), 'a file where the folder would go');
  await server.start();
  assert.match(readdirSync(elsewhere.folder, { recursive: true }).join(), /corbel_jni-[0-9a-f]{16}/);

  const client = await Client.join(server, 'Player', [0, GROUND, -8]);
  await server.run(`build 0 ${GROUND} 0 2 ${GROUND + 19} 2 bricks`);
  await server.settle();
  await server.run(`dig 0 ${GROUND} 0 2 ${GROUND + 9} 2; airborne 90; sprint 3; panic worker; sprint 100; save`);
  await client.command('/corbel status', /Physics is off: .*injected on a worker/);
  assert.equal((await server.blocks([-8, GROUND, -6], [10, GROUND + 20, 10])).length, 90);
  assert.equal(client.visibleDisplayCount(), 0);
  await client.command('/corbel reload', /Physics is on/);
  await server.stop();
  assert.equal(server.complaints().length, 1, server.log);
});
