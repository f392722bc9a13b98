// Installing changes nothing.
import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sample } from './support/server.js';
import { serverFor, TIMEOUT_MS } from './support/suite.js';

const worlds = sample('worlds');

/**
 * Each file under a folder, with its size and the time of its last change.
 * @param {string} folder
 */
function listing(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return { name, size, mtimeMs };
  });
}

test('6,000 ticks with nobody editing change no block of a saved world', { timeout: TIMEOUT_MS, skip: worlds.skip }, async (t) => {
  for (const { name } of readdirSync(worlds.path, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const world = join(worlds.path, name);
    const files = listing(world);
    if (!files.some((file) => file.name.endsWith('.mca'))) continue;
    await t.test(name, async (subtest) => {
      const server = await serverFor(subtest, { world });
      const { x, z } = await server.run('middle');
      assert.ok((await server.blocks([x - 8, -64, z - 8], [x + 7, 64, z + 7])).length > 100, 'the world has loaded');
      // A walk: chunks come and go while it ticks.
      for (let step = -3; step < 3; step++) {
        const [west, east] = [x + 16 * step - 32, x + 16 * step + 32];
        await server.run(`load ${west} 0 ${z - 48} ${east} 0 ${z + 48}; sprint 1000; unload ${west} 0 ${z - 48} ${west} 0 ${z + 48}`);
      }
      assert.match(await server.corbel('status'), /Physics is on/);
      assert.equal((await server.run('world')).changes, 0);
      await server.stop();
      assert.deepEqual(listing(world), files);
    });
  }
});
