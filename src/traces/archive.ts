/** A set of files, whether it comes as a folder, a tar archive or a single file. */
import { parseTar } from 'nanotar';
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';

const BLOCK = 512;
const TAR_MARK_AT = 257;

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

function unpack(archive: string, bytes: Uint8Array): Source[] {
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
    .map(({ name, data = new Uint8Array() }) => inMemory(`${archive}/${name}`, data));
}

/** In bytewise order of name, however they were created or packed. Hidden files are left out. */
export async function filesOf(source: Source): Promise<readonly Source[]> {
  if (source.members) return source.members;
  const bytes = await readBytes(source);
  if (hasMark(bytes, 'PK\x03\x04', 0)) {
    throw new InputError(
      'this is a zip file. Unpack it and name the folder, or pack it with tar.',
      {
        file: source.name,
      },
    );
  }
  return hasMark(bytes, 'ustar', TAR_MARK_AT)
    ? unpack(source.name, bytes)
    : [inMemory(source.name, bytes)];
}
