import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, scratch } from './files.ts';

/** A user's project with Virga's packed files and its declared dependencies, and nothing else. */
export function userProject(ownFiles = {}) {
  const folder = scratch(ownFiles);
  const installed = join(folder, 'node_modules', 'virga');
  const { files, dependencies, bin } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  mkdirSync(installed, { recursive: true });
  for (const name of ['package.json', ...files]) {
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  }
  for (const name of Object.keys(dependencies)) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  return { folder, installed, command: join(installed, bin.virga) };
}
