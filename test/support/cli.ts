import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from './files.ts';

export const CLI = join(ROOT, 'dist', 'cli.js');

/** Runs the built command in a folder. */
export function virga(cwd, ...args) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 1 << 30, timeout: 110_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  return { status, stdout, stderr };
}

/** What a command that must succeed prints under `--json`. */
export function virgaJson(cwd, ...args) {
  const { status, stdout, stderr } = virga(cwd, ...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** The mean of each metric at one point of a result. */
export function means(result, point = 0) {
  return Object.fromEntries(
    Object.entries(result.points[point].metrics).map(([name, { mean }]) => [name, mean]),
  );
}
