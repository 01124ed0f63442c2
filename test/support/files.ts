import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, test } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A new folder holding these files, removed when the test ends. Maps are written as JSON. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'virga-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The path of a new file with this content. */
export function scratchFile(name, content) {
  return join(scratch({ [name]: content }), name);
}

/** A test that needs the public traces, and is skipped without `VIRGA_DATA`. */
export const testWithData = test.skipIf(!process.env.VIRGA_DATA);

export function dataFile(path) {
  return join(process.env.VIRGA_DATA, path);
}

/** A reader's input, delivered `size` bytes at a time. */
export function sourceOf(content, name = 'input', size = 1 << 16) {
  const bytes = Buffer.from(content);
  return {
    name,
    async *chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    },
  };
}
