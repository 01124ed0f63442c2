import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const LEFT_OUT = /^presets\/claims\/|\.(ts|js|sh)$/;
/** A browser runs no policy file, and so no scenario that names one. */
const NAMES_CODE = /^[^#\n]*\w\.[jt]s\b/m;

/** The text of the presets, examples and their data that the web app carries, by path. */
export function shippedFiles(root) {
  const paths = ['examples', 'presets'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
      .sort(),
  );
  const files = paths
    .filter((path) => statSync(join(root, path)).isFile() && !LEFT_OUT.test(path))
    .map((path) => [path, readFileSync(join(root, path))])
    .filter(([, bytes]) => isUtf8(bytes) && !NAMES_CODE.test(bytes));
  return Object.fromEntries(files.map(([path, bytes]) => [path, String(bytes)]));
}
