// Every link between the project's pages leads somewhere. No server is needed.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

const ROOT = new URL('..', import.meta.url);
const NOT_SOURCE = /^(\..*|node_modules|target|build|dist)$/;

/** Links are checked against this list and not the disk, so that a wrong letter case fails on every system. */
function filesIn(folder) {
  return readdirSync(new URL(folder, ROOT), { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}${entry.name}/`) : [folder + entry.name]));
}

const withoutCodeBlocks = (page) => page.replaceAll(/^```[^]*?^```/gm, '');

/** The anchors that GitHub gives a page's headings. A repeated heading gets a number. */
function anchors(page) {
  const counts = new Map();
  return [...withoutCodeBlocks(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => {
    const anchor = heading.toLowerCase().replaceAll(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');
    const earlier = counts.get(anchor) ?? 0;
    counts.set(anchor, earlier + 1);
    return earlier === 0 ? anchor : `${anchor}-${earlier}`;
  });
}

/** The relative links of the Markdown files among `files` that lead to none of them, or to no heading. */
function brokenLinks(files, read) {
  return files
    .filter((file) => file.endsWith('.md'))
    .flatMap((file) => {
      const prose = withoutCodeBlocks(read(file)).replaceAll(/`[^`\n]*`/g, '');
      const links = [...prose.matchAll(/\]\((?![a-z]+:)([^)\s]+)/g)].map(([, link]) => link);
      const resolves = (link) => {
        const [path, anchor] = link.split('#');
        const target = path === '' ? file : posix.join(posix.dirname(file), path);
        return files.includes(target) && (anchor === undefined || anchors(read(target)).includes(anchor));
      };
      return links.filter((link) => !resolves(link)).map((link) => `${file}: ${link}`);
    });
}

test('every relative link and anchor in the Markdown files resolves', () => {
  const files = filesIn('');
  assert.ok(files.includes('README.md'));
  assert.deepEqual(brokenLinks(files, (file) => readFileSync(new URL(file, ROOT), 'utf8')), []);
});

test('a missing file or heading is found', () => {
  const pages = {
    'a.md': '# One\n[good](docs/b.md#the-run-key-1) [good](#one) ![bad](b.png) [bad](docs/b.md#comment) `[code](x)`',
    'docs/b.md': '# The `[run]` key\n# The run key\n```sh\n# comment\n```\n[good](../a.md) [bad](a.md) [far](https://a.example)',
  };
  const broken = brokenLinks(Object.keys(pages), (file) => pages[file]);
  assert.deepEqual(broken, ['a.md: b.png', 'a.md: docs/b.md#comment', 'docs/b.md: a.md']);
});
