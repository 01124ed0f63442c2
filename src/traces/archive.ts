/** A set of text files, whether it comes as a folder, a tar archive or a single file. */
import { parseTar } from 'nanotar';
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { readText } from './lines.ts';

interface Entry {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const BLOCK = 512;
const TAR_MARK_AT = 257;
const UTF8 = new TextDecoder();
/** Signs of another encoding or line ending. */
const NEEDS_CARE = /[\0\r\uFFFD]/;

function hasMark(bytes: Uint8Array, mark: string, at: number): boolean {
  return String.fromCharCode(...bytes.subarray(at, at + mark.length)) === mark;
}

async function readBytes(source: Source): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of source.chunks()) chunks.push(chunk);
  const bytes = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

function inMemory(name: string, bytes: Uint8Array): Source {
  return {
    name,
    // eslint-disable-next-line @typescript-eslint/require-await
    async *chunks() {
      yield bytes;
    },
  };
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.at(i) ?? -1) - (b.at(i) ?? -1);
}

function unpack(archive: string, bytes: Uint8Array): Entry[] {
  const damaged = new InputError('the archive is cut short or damaged. Pack it again.', {
    file: archive,
  });
  if (bytes.length % BLOCK !== 0 || bytes.subarray(-BLOCK).some(Boolean)) throw damaged;
  let entries;
  try {
    entries = parseTar(bytes);
  } catch {
    throw damaged;
  }
  const encoder = new TextEncoder();
  return entries
    .filter(({ type, name }) => type === 'file' && !/(^|\/)\.[^/]/.test(name))
    .map(({ name, data }) => ({ name: name.replace(/^\.\//, ''), data }))
    .map((entry) => ({ ...entry, key: encoder.encode(entry.name) }))
    .sort((a, b) => compareBytes(a.key, b.key))
    .map(({ name, data = new Uint8Array() }) => ({ name: `${archive}/${name}`, bytes: data }));
}

/** In bytewise order of name, however they were created or packed. Hidden files are left out. */
export async function forEachFile(
  source: Source,
  visit: (name: string, text: string) => void,
): Promise<void> {
  for (const file of source.members ?? [source]) {
    for (const { name, bytes } of entriesOf(file.name, await readBytes(file))) {
      // Setting up a stream for each of a thousand small files costs more than reading them.
      const text = UTF8.decode(bytes);
      visit(name, NEEDS_CARE.test(text) ? await readText(inMemory(name, bytes)) : text);
    }
  }
}

function entriesOf(name: string, bytes: Uint8Array): Entry[] {
  if (hasMark(bytes, 'PK\x03\x04', 0)) {
    throw new InputError(
      'this is a zip file. Unpack it and name the folder, or pack it with tar.',
      {
        file: name,
      },
    );
  }
  return hasMark(bytes, 'ustar', TAR_MARK_AT) ? unpack(name, bytes) : [{ name, bytes }];
}
