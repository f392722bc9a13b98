// Prints the licences of all that is linked into a package: node release/notices.js PACKAGE RUST_TARGET...
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** @typedef {{name: string, version: string, source: string | null, license: string | null, license_file: string | null,
 *   authors: string[], repository: string | null, manifest_path: string}} Crate */

const ROOT = join(import.meta.dirname, '..');
const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;
/** Those that ask for no more than a notice. Any other needs a decision before it is shipped. */
const PERMISSIVE = /^(MIT|MIT-0|Apache-2\.0( WITH LLVM-exception)?|BSD-[23]-Clause|0BSD|ISC|Zlib|Unicode-3\.0|Unlicense|CC0-1\.0|BSL-1\.0|OFL-1\.1)$/;
const RULE = '-'.repeat(100);

/**
 * @param {string} program
 * @param {string[]} words
 */
function run(program, ...words) {
  return execFileSync(program, words, { cwd: join(ROOT, 'rust'), encoding: 'utf8', maxBuffer: 1 << 28 });
}

/**
 * Whether an SPDX expression can be met with permissive licences alone.
 * @param {string} expression
 * @returns {boolean}
 */
function isPermissive(expression) {
  const flatter = expression.replace(/\(([^()]*)\)/, (_, inner) => (isPermissive(inner) ? 'MIT' : 'other'));
  if (flatter !== expression) return isPermissive(flatter);
  return expression.split(/ OR |\//).some((choice) => choice.split(' AND ').every((name) => PERMISSIVE.test(name.trim())));
}

/**
 * Macros and build scripts run only in the compiler, and are not shipped.
 * @param {string} name
 * @param {string[]} targets
 * @returns {{foreign: Crate[], own: string[]}}
 */
function linkedCrates(name, targets) {
  const tree = run('cargo', 'tree', '--locked', '--package', name, '--edges', 'normal,no-proc-macro', '--prefix', 'none', ...targets.flatMap((target) => ['--target', target]));
  const linked = new Set(tree.split('\n').map((line) => line.split(' ', 2).join(' ')));
  /** @type {Crate[]} */
  const all = JSON.parse(run('cargo', 'metadata', '--locked', '--format-version', '1', ...targets.flatMap((target) => ['--filter-platform', target]))).packages;
  const crates = all.filter((crate) => linked.has(`${crate.name} v${crate.version}`));
  return { foreign: crates.filter((crate) => crate.source), own: crates.filter((crate) => !crate.source).map((crate) => crate.name) };
}

/**
 * @param {Crate} crate
 * @returns {string[]}
 */
function licenceTexts(crate) {
  const folder = dirname(crate.manifest_path);
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => LICENCE_FILE.test(entry.name) || entry.name === crate.license_file)
    .flatMap((entry) => (entry.isDirectory() ? readdirSync(join(folder, entry.name)).map((file) => join(entry.name, file)) : [entry.name]))
    .sort()
    .map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim());
}

/**
 * What is linked in or built in without being a crate.
 * @param {string[]} own
 * @param {string[]} targets
 */
function otherParts(own, targets) {
  const parts = [`The Rust standard library, ${run('rustc', '--version').split(' ')[1]}: MIT OR Apache-2.0. The Rust Project Contributors.`];
  parts.push("LLVM's libunwind and compiler runtime: Apache-2.0 WITH LLVM-exception. Zig's compiler runtime: MIT, Zig contributors.");
  if (targets.some((target) => target.includes('windows'))) parts.push('The mingw-w64 runtime, on Windows: ZPL-2.1. The mingw-w64 project.');
  if (own.includes('corbel-cli') && targets.some((target) => target.includes('musl'))) parts.push('musl: MIT. Rich Felker and others.');
  if (own.includes('corbel-formats')) parts.push(readFileSync(join(ROOT, 'rust/formats/data/README.md'), 'utf8').match(/^\|.*$/gm).join('\n'));
  if (own.includes('corbel-cli')) parts.push(/It includes three\.js[^]*?(?=\*\/)/.exec(readFileSync(join(ROOT, 'rust/cli/assets/viewer.html'), 'utf8'))[0].replace('It', 'The 3D page'));
  return parts;
}

const [name, ...targets] = process.argv.slice(2);
const { foreign, own } = linkedCrates(name, targets);
const refused = foreign.filter((crate) => !isPermissive(crate.license ?? ''));
if (refused.length > 0) {
  for (const crate of refused) console.error(`${crate.name} ${crate.version} is under ${crate.license ?? 'no stated licence'}, which release/notices.js does not allow.`);
  process.exit(1);
}

/** @type {Map<string, {text: string, users: string[]}>} By the text without its layout, as most differ in no more. */
const texts = new Map();
console.log('Corbel includes the following software. Where a package has no licence file, the standard text applies.\n');
for (const crate of foreign) {
  const label = `${crate.name} ${crate.version}`;
  const authors = crate.authors.map((author) => author.replace(/\s*<.*/, '')).join(', ');
  console.log([`${label}: ${crate.license}`, authors, crate.repository].filter(Boolean).join('. '));
  for (const text of licenceTexts(crate)) {
    const key = text.replaceAll(/\s+/g, ' ');
    if (!texts.has(key)) texts.set(key, { text, users: [] });
    texts.get(key).users.push(label);
  }
}
console.log(`\n${otherParts(own, targets).join('\n\n')}`);
for (const { text, users } of texts.values()) console.log(`\n${RULE}\nFrom ${users.join(', ')}\n${RULE}\n\n${text}`);
