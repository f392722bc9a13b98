// Opens the pages that the program writes in a real browser, and judges them by what is on the screen.
// With $SCREENSHOTS set to a folder, leaves a picture of each page there.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { Blocks, structureFile } from '../../examples/source/files.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const corbel = process.env.CORBEL ?? join(root, 'rust/target/debug/corbel');
const cathedral = join(process.env.CORBEL_SHARED ?? join(root, '../shared'), 'builds/gothic-cathedral.litematic');
const scratch = mkdtempSync(join(tmpdir(), 'corbel-page-'));
let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  browser = await chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader'] });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Checks a build and opens its page. The test fails if the page logs an error or asks for anything. */
async function open(t, build, ...options) {
  const file = join(scratch, 'page.html');
  const report = JSON.parse(execFileSync(corbel, ['check', build, '--json', '--html', file, ...options], { stdio: 'pipe' }));
  const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(async () => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${t.name}.png`) });
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector('#view[data-triangles]');
  return { page, report, bytes: statSync(file).size };
}

function write(name, blocks) {
  writeFileSync(join(scratch, name), structureFile(blocks));
  return join(scratch, name);
}

const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const triangles = async (page) => Number(await page.getAttribute('#view', 'data-triangles'));

/** How many pixels of the view are not background, and the width and height of the box around them. */
async function silhouette(page) {
  await drawn(page);
  const shot = await page.screenshot({ clip: await page.locator('#view').boundingBox() });
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    const [columns, rows] = [new Set(), new Set()];
    const filled = pixels.filter((pixel, i) => pixel !== pixels[0] && columns.add(i % image.width) && rows.add(Math.floor(i / image.width)));
    return { area: filled.length, width: columns.size, height: rows.size };
  }, shot.toString('base64'));
}

/** What the tip says with the pointer in the middle of the view. */
async function tipAtCentre(page) {
  await page.hover('#view');
  await page.waitForSelector('#tip');
  return page.textContent('#tip');
}

test('the page gives the verdict and a legend, and turns when dragged', async (t) => {
  const { page, report } = await open(t, join(root, 'examples/arch-bridge.nbt'));
  assert.equal(await page.title(), 'arch-bridge.nbt');
  assert.match(await page.textContent('#caption'), new RegExp(`^Grade ${report.grade}, peak load ${Math.round(report.peak * 100)}%`));
  assert.deepEqual((await page.locator('#legend li').allTextContents()).slice(-2), ['over 100%', 'ground']);
  assert.ok(await page.isHidden('#play'), 'there is nothing to play');

  const aslant = await silhouette(page);
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(40, 200);
  await page.mouse.up();
  const endOn = await silhouette(page);
  assert.ok(aslant.area > 20_000 && endOn.width < 0.7 * aslant.width, JSON.stringify({ aslant, endOn }));
});

test('pointing at a block gives the load that the report gives', async (t) => {
  const { page, report } = await open(t, write('block.nbt', new Blocks().fill([0, 0, 0], [0, 0, 0], 'dirt')));
  assert.equal(await tipAtCentre(page), `dirt at 0,0,0\n${Math.round(report.peak * 100)}% in ${report.weakest[0].mode}`);
});

test('only exposed faces are drawn, and a slice lays the inside bare', async (t) => {
  const cube = new Blocks().fill([0, 0, 0], [8, 8, 8], 'stone').fill([3, 3, 3], [5, 5, 5], 'gold_block');
  const { page } = await open(t, write('cube.nbt', cube));
  const [cubeFaces, groundFaces] = [5 * 9 * 9, 2 * 11 * 11 - 9 * 9 + 4 * 11];
  assert.equal(await triangles(page), 2 * (cubeFaces + groundFaces));
  assert.match(await tipAtCentre(page), /^stone at/);
  await page.fill('#slice', '4');
  assert.equal(await page.textContent('#height'), 'y 3');
  assert.match(await tipAtCentre(page), /^gold block at 4,3,4/);
});

test('a notched tower topples when played', async (t) => {
  const { page } = await open(t, join(root, 'examples/tower.nbt'), '--break', '1,1,0:2,2,2');
  const lastTick = Number(await page.getAttribute('#time', 'max'));
  const heights = [];
  for (const part of [0, 0.25, 0.5, 0.75, 1]) {
    await page.fill('#time', String(Math.round(part * lastTick)));
    heights.push((await silhouette(page)).height);
  }
  assert.ok(heights[4] < 0.75 * heights[0] && new Set(heights).size > 2, `it passes through other heights: ${heights}`);

  await page.fill('#time', String(lastTick - 10));
  await page.click('#play');
  await page.waitForFunction((last) => document.getElementById('time').valueAsNumber === last, lastTick);
  assert.equal(await page.textContent('#play'), 'Play');
  await page.fill('#time', '0');
  assert.equal(await page.inputValue('#colouring'), 'findings');
});

test('the name of a file stays text', async (t) => {
  const build = write('<img src=x> & "$&".nbt', new Blocks().fill([0, 0, 0], [0, 0, 0], 'stone'));
  const { page } = await open(t, build);
  assert.equal(await page.textContent('h1'), basename(build));
  assert.equal(await page.locator('img').count(), 0);
});

test('the cathedral fits in 5 MB', { skip: !existsSync(cathedral) && `${cathedral} is absent` }, async (t) => {
  const { page, report, bytes } = await open(t, cathedral, '--adopt');
  assert.ok(bytes < 5_000_000, `${bytes} bytes`);
  assert.ok((await triangles(page)) < 12 * report.structural, 'fewer triangles than a cube for each block');
  assert.ok((await silhouette(page)).area > 20_000);
});
