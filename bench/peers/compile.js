import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../harness.js';

export const PEERS = join(ROOT, 'bench', 'peers');

/** Builds one of the C++ drivers and returns its path, or nothing if it cannot be built here. */
export function compile(bench, name, ...libraries) {
  const program = join(bench.folder, name);
  const args = ['-O2', '-std=c++17', join(PEERS, `${name}.cpp`), '-o', program, ...libraries];
  return spawnSync('g++', args).status === 0 ? program : undefined;
}
