// Runs the examples in the manual. A block whose first line is `# file: NAME` or `// file: NAME` is
// written to that file, beside the other blocks of its page.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { referencePages, scenarioSchema } from '../src/report/manual.ts';
import { virga } from './support/cli.ts';
import { ROOT, scratch } from './support/files.ts';

const inFolder = (folder, ending) =>
  readdirSync(join(ROOT, folder))
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const PAGES = ['README.md', 'CONTRIBUTING.md', ...inFolder('docs', '.md')];

function blocksOf(page) {
  const fences = read(page).matchAll(
    /(<!-- not run.*-->\s+)?^```(\w*)\n(?:(?:#|\/\/) file: (\S+)\n)?([^]*?)^```/gm,
  );
  return [...fences]
    .filter(([, notRun]) => !notRun)
    .map(([, , language, file, text]) => ({ language, file, text }));
}

const isScenario = ({ language, text }) => language === 'yaml' && /^(model|extends):/m.test(text);
const isProgram = ({ file }) => file?.endsWith('.mjs');
const isRun = (block) => isScenario(block) || isProgram(block) || block.language === 'console';

/** Each `$ virga ...` must print what follows it, where `...` stands for anything. */
function checkTranscript(folder, text) {
  for (const [, command, expected] of text.matchAll(/^\$ virga (.*)\n((?:[^$].*\n|\n)*)/gm)) {
    const args = command.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ''));
    const { status, stdout, stderr } = virga(folder, ...args);
    expect(status, stderr).toBe(expected.startsWith('error') ? 2 : 0);
    for (const part of expected.split(/\s*\.\.\.\s*/)) {
      expect(stdout + stderr).toContain(part.trimEnd());
    }
  }
}

test.each(PAGES.filter((page) => blocksOf(page).some(isRun)))('the examples in %s run', (page) => {
  const blocks = blocksOf(page);
  const folder = scratch(
    Object.fromEntries(blocks.filter(({ file }) => file).map(({ file, text }) => [file, text])),
  );
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules', 'virga'));
  for (const block of blocks.filter(isRun)) {
    if (block.language === 'console') {
      checkTranscript(folder, block.text);
      continue;
    }
    const file = block.file ?? 'example.yaml';
    writeFileSync(join(folder, file), block.text);
    const { status, stderr } = isProgram(block)
      ? spawnSync(process.execPath, [file], { cwd: folder, encoding: 'utf8' })
      : virga(folder, 'run', file, '--json');
    expect(status, `${block.text}\n${stderr}`).toBe(0);
  }
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorsIn = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, path)) || (anchor && !anchorsIn(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the reference is up to date (npm run docs)', async () => {
  const pages = Object.entries(await referencePages()).map(([file, text]) => [
    join('docs/reference', file),
    text,
  ]);
  expect(
    Object.fromEntries(inFolder('docs/reference', '.md').map((path) => [path, read(path)])),
  ).toEqual(Object.fromEntries(pages));
});

test('the JSON Schema accepts every preset and example, and refuses mistakes', async () => {
  const accepts = new Ajv({ strict: false, code: { optimize: false } }).compile(
    await scenarioSchema(),
  );
  for (const path of [...inFolder('presets', '.yaml'), ...inFolder('examples', '.yaml')]) {
    expect(
      accepts(parse(read(path), { merge: true })),
      `${path}: ${JSON.stringify(accepts.errors?.[0])}`,
    ).toBe(true);
  }
  for (const mistake of [
    { duraton: '1h' },
    { duration: '1 hour' },
    { placement: 'frist-fit' },
    { energy: { sleep: { use: 'always', x: 1 } } },
  ]) {
    expect(accepts({ model: 'cluster', ...mistake })).toBe(false);
  }
});
