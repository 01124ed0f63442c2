import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of everything that esbuild bundled, each text once. */
export function notices(metafile) {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => /^(?:\(disabled\):)?(.*node_modules\/(@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? [],
  );
  const packagesByText = new Map();
  for (const folder of new Set(folders)) {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text =
      files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n') ||
      `Licence: ${license}`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }
  return Array.from(
    packagesByText,
    ([text, names]) => `${names.sort().join('\n')}\n\n${text}`,
  ).join(`\n${'='.repeat(80)}\n`);
}
