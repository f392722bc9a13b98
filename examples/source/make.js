// Writes the example files into the folder above this one.

import { mkdirSync, writeFileSync } from 'node:fs';
import { archBridge, house, mine, tower } from './builds.js';
import { regionFile, structureFile } from './files.js';

const beside = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url);

writeFileSync(beside('house.nbt'), structureFile(house()));
writeFileSync(beside('arch-bridge.nbt'), structureFile(archBridge()));
writeFileSync(beside('tower.nbt'), structureFile(tower()));
mkdirSync(beside('mine/region'), { recursive: true });
writeFileSync(beside('mine/region/r.0.0.mca'), regionFile(mine(), [4, 2, 4]));
