/** A set of files, whether it comes as a folder, a tar archive or a single file. None is written out. */
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { LARGEST_ARCHIVE } from './limits.ts';
import { hasMark, InMemory, readBytes, readHead } from './text.ts';

const BLOCK = 512;
// Where the fields of a member's header start and end.
const NAME = [0, 100] as const;
const SIZE = [124, 136] as const;
const TYPE = 156;
const MARK = 257;
const PREFIX = [345, 500] as const;

const UTF8 = new TextDecoder();
const HIDDEN = /(^|\/)\.[^/]/;

export function isTar(head: Uint8Array): boolean {
  return hasMark(head, 'ustar', MARK) && head.subarray(0, MARK).includes(0);
}

/** One character for each byte, so that names sort bytewise. */
function field(bytes: Uint8Array, start: number, end: number): string {
  const zero = bytes.indexOf(0, start);
  const codes = bytes.subarray(start, zero < 0 ? end : Math.min(zero, end));
  return Reflect.apply(String.fromCharCode, null, codes) as string;
}

function decoded(name: string): string {
  return /[^ -~]/.test(name) ? UTF8.decode(Uint8Array.from(name, (c) => c.charCodeAt(0))) : name;
}

function unpack(file: string, bytes: Uint8Array): Source[] {
  const damaged = new InputError('the archive is cut short or damaged. Pack it again.', { file });
  const members: [name: string, content: Uint8Array][] = [];
  /** From the member before, in the manner of GNU or of POSIX. */
  let longName: string | undefined;
  // An archive ends with a block of zeros.
  for (let at = 0; bytes[at] !== 0 || bytes[at + MARK] !== 0;) {
    const header = bytes.subarray(at, at + BLOCK);
    const size = parseInt(field(header, ...SIZE), 8);
    if (header.length < BLOCK || !hasMark(header, 'ustar', MARK) || !(size >= 0)) throw damaged;
    const content = bytes.subarray(at + BLOCK, at + BLOCK + size);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
    const type = String.fromCharCode(header[TYPE]);
    if (type === '0' || type === '\0') {
      const prefix = header[MARK + 5] === 0 && header[PREFIX[0]] ? field(header, ...PREFIX) : '';
      const name = longName ?? `${prefix && `${prefix}/`}${field(header, ...NAME)}`;
      if (!HIDDEN.test(name)) members.push([name.replace(/^\.\//, ''), content]);
    }
    const text = type === 'L' || type === 'x' ? field(content, 0, 8 * BLOCK) : undefined;
    longName = type === 'x' ? /^\d+ path=(.*)$/m.exec(text ?? '')?.[1] : text;
  }
  return members
    .sort((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0])))
    .map(([name, content]) => new InMemory(`${file}/${decoded(name)}`, content));
}

/** In bytewise order of name, however they were created or packed. Hidden files are left out. */
export async function filesIn(source: Source): Promise<readonly Source[]> {
  if (source.members) return source.members;
  if (!isTar((await readHead(source)).bytes)) return [source];
  const fix = 'Unpack it, and name the folder.';
  return unpack(source.name, await readBytes(source, LARGEST_ARCHIVE, fix));
}
