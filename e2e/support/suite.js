import assert from 'node:assert/strict';
import { Server } from './server.js';

/** Only a hang should ever reach it. */
export const TIMEOUT_MS = 600_000;

/**
 * Starts a server that lasts for one test and its subtests, and must log no fault.
 * @param {import('node:test').TestContext} test
 * @param {Parameters<typeof Server.start>[0]} options
 */
export function serverFor(test, options = {}) {
  const server = new Server(options);
  test.after(() => {
    server.discard();
    assert.deepEqual(server.complaints(), []);
  });
  return server.start();
}
