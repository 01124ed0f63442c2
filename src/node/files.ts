/** Files on disk, with the system's errors put in plain words. */
import { createHash } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { checkExpansion, LARGEST_FILE, showSize } from '../traces/limits.ts';
import { isGzip, type Rereadable } from '../traces/text.ts';

const CHUNK = 1 << 16;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'part of the path is a file, not a folder. Check the path.',
  EEXIST: 'a file of that name is in the way. Choose another name.',
  EISDIR: 'it is a folder. Name a file.',
  EACCES: 'permission was denied. Check its owner and mode.',
  EPERM: 'the system does not permit it there. Choose another place.',
  EROFS: 'the disk is read-only. Choose another place.',
  ENOSPC: 'the disk is full. Make room, and run the same command again.',
  EDQUOT: 'the disk quota is used up. Make room, and run the same command again.',
  EFBIG:
    'a file has reached the largest size allowed. Raise that limit, and run the same command again.',
  Z_BUF_ERROR: 'the gzip data ends early. Download or compress it again.',
  Z_DATA_ERROR: 'the gzip data is damaged. Download or compress it again.',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function reasonOf(error: unknown): string {
  return REASONS[codeOf(error) ?? ''] ?? messageOf(error);
}

/** Relative to the working folder when it lies within it. */
export function shortPath(path: string): string {
  const short = relative('', path);
  return short.startsWith('..') || isAbsolute(short) ? path : short || '.';
}

export function kindOf(path: string): 'file' | 'folder' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

/** With any parents that it lacks. Node's own way loops for ever where none can be made, as in /proc. */
export function makeFolder(path: string): void {
  if (!kindOf(dirname(path)) && dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (kindOf(path) === 'folder') return;
    // Its parent exists, so "no such folder" is a file system that takes none.
    throw codeOf(error) === 'ENOENT' ? Object.assign(error as Error, { code: 'EROFS' }) : error;
  }
}

export function sha256(content: string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Each piece is valid only until the next is asked for. */
export function* pieces(path: string, length = CHUNK): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(length);
  try {
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The file is open only while a piece is read, since a run may stop midway and never say so. */
function* piecesByOffset(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(4 * CHUNK);
  for (let offset = 0, size = 1; size > 0; offset += size) {
    const descriptor = openSync(path, 'r');
    try {
      size = readSync(descriptor, buffer, 0, buffer.length, offset);
    } finally {
      closeSync(descriptor);
    }
    yield buffer.subarray(0, size);
  }
}

function hashFile(path: string): string {
  const stats = statSync(path);
  // A device or a pipe may never end, and cannot be read twice.
  if (!stats.isFile()) throw new Error('it is not an ordinary file. Save its content to one.');
  if (stats.size > LARGEST_FILE) {
    throw new Error(`it is over the limit of ${showSize(LARGEST_FILE)}. Use a part of it.`);
  }
  const hash = createHash('sha256');
  for (const piece of pieces(path)) hash.update(piece);
  return hash.digest('hex');
}

/** Of a file's content, or of the names and contents of a folder's `members`. */
export function hashInput(path: string, members: readonly string[] | undefined): string {
  return members
    ? sha256(JSON.stringify(members.map((member) => [member, hashFile(join(path, member))])))
    : hashFile(path);
}

async function* gunzipped(path: string, name: string): AsyncGenerator<Uint8Array> {
  const file = createReadStream(path);
  const gunzip = createGunzip({ chunkSize: CHUNK });
  file.on('error', (error) => gunzip.destroy(error));
  try {
    let size = 0;
    for await (const bytes of file.pipe(gunzip) as AsyncIterable<Buffer>) {
      checkExpansion(name, file.bytesRead, (size += bytes.length));
      yield bytes;
    }
  } finally {
    file.destroy();
  }
}

/** Each chunk is valid only until the next is asked for. */
export function fileSource(path: string, name: string): Source & Rereadable {
  return {
    name,
    async *chunks() {
      try {
        let isFirst = true;
        for (const piece of pieces(path)) {
          if (isFirst && isGzip(piece)) {
            yield* gunzipped(path, name);
            return;
          }
          isFirst = false;
          yield piece;
        }
      } catch (error) {
        if (error instanceof InputError) throw error;
        throw new InputError(`cannot read ${name}: ${reasonOf(error)}`);
      }
    },
    async reopen() {
      const [head] = piecesByOffset(path);
      if (!isGzip(head)) return () => piecesByOffset(path);
      const { gunzipNow } = await import('./gunzip-now.ts');
      return () => gunzipNow(piecesByOffset(path));
    },
  };
}

/** Joins small pieces of text, so that there are few writes. */
export function* joined(parts: Iterable<string>): Generator<string> {
  let pending = '';
  for (const part of parts) {
    pending += part;
    if (pending.length < CHUNK) continue;
    yield pending;
    pending = '';
  }
  yield pending;
}

/** Writes the whole file or none of it. */
export function writeWhole(path: string, content: Iterable<string> | Uint8Array): void {
  const partial = `${path}.partial`;
  const descriptor = openSync(partial, 'w');
  try {
    try {
      for (const part of content instanceof Uint8Array ? [content] : joined(content)) {
        writeFileSync(descriptor, part);
      }
    } finally {
      closeSync(descriptor);
    }
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
