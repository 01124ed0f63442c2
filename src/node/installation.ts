/** This copy of Virga: where it is, which version, and what ships with it. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The build puts a hash of all the built code here. */
declare const ENGINE_HASH: string;

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || folder === dirname(folder)
    ? folder
    : findRoot(dirname(folder));
}

export const ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));

export const ENGINE = {
  version: (JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as { version: string })
    .version,
  hash: ENGINE_HASH,
};

/** The path of each YAML file in one of the package's folders, by name. */
export function shipped(folder: 'presets' | 'presets/claims' | 'examples'): Map<string, string> {
  const path = join(ROOT, folder);
  const files = existsSync(path) ? readdirSync(path).filter((file) => file.endsWith('.yaml')) : [];
  return new Map(files.sort().map((file) => [file.slice(0, -'.yaml'.length), join(path, file)]));
}
