// An admin proves the install from an unmodified client.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from './support/client.js';
import { GROUND } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

test('the self-test is seen, passes and leaves nothing', { timeout: TIMEOUT_MS }, async (t) => {
  const server = await serverFor(t);
  await server.run('load -32 0 -32 47 0 47');
  const client = await Client.join(server, 'Admin', [2, GROUND, 2]);
  const sky = () => server.blocks([0, GROUND, 0], [15, GROUND + 20, 15]);

  await client.command(`/corbel selftest 8 ${GROUND - 2} 8`, /There is no room/);
  await client.command('/corbel selftest', /The self-test has begun/);
  await client.until('the scene', async () => (await sky()).some(([, , , name]) => name.includes('barrel')));
  await client.until('a falling piece', () => client.visibleDisplayCount() > 0);
  await client.until('the verdict', () => client.chat.some((line) => /The self-test has (passed|failed)/.test(String(line))));

  assert.match(String(client.chat.at(-1)), /has passed/);
  assert.deepEqual(await sky(), []);
  await client.sync();
  assert.equal(client.visibleDisplayCount(), 0);
  await client.command('/corbel history', /Nothing more has fallen/);
});
