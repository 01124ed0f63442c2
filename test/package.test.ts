import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch } from './support/files.ts';

const USER = `import { definePolicy, InputError, option, run, type StudyResult } from 'virga';
export default definePolicy({
  slot: 'placement',
  options: { spare: option.number({ default: 1 }) },
  create: ({ spare }, random) => (ask, pool) => (random.chance(spare) ? pool.nextFit(ask, -1) : -1),
});
// @ts-expect-error A placement must return a host.
definePolicy({ slot: 'placement', create: () => () => true });
export const result: Promise<StudyResult | InputError> = run('starter', { seed: 2 });
`;

test('the packed files run and type-check with only the declared dependencies', () => {
  const folder = scratch({ 'user.mts': USER });
  const exec = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const installed = join(folder, 'node_modules', 'virga');
  const { files, dependencies, bin } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  mkdirSync(installed, { recursive: true });
  for (const name of ['package.json', ...files]) {
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  }
  for (const name of Object.keys(dependencies)) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }

  expect(
    exec(folder, join(installed, bin.virga), 'run', 'own-policy', '--set', 'duration=2h'),
  ).toContain('headroom.ts');
  expect(readdirSync(join(folder, 'results', 'own-policy'))).toContain('report.html');

  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  exec(
    ROOT,
    tsc,
    '-p',
    'tsconfig.build.json',
    '--noCheck',
    '--outDir',
    join(installed, 'dist', 'types'),
  );
  expect(exec(folder, tsc, '--noEmit', '--strict', '--module', 'nodenext', 'user.mts')).toBe('');
});
