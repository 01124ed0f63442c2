/** Text from bytes, a line at a time, without holding the file in memory. */
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';

/** The line is `text.slice(start, end)`; most readers never need to make that string. */
export type LineVisitor = (text: string, start: number, end: number, line: number) => void;

const LONGEST_LINE = 1 << 26;

/** UTF-8, or UTF-16 if the bytes start with its mark, as some Windows programs write. */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** The text in pieces, with no byte-order mark and every line ending as `\n`. */
export async function* textChunks(source: Source): AsyncGenerator<string> {
  if (source.members) throw new InputError(`${source.name} is a folder. Name a file in it.`);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let afterReturn = false;
  for await (const bytes of source.chunks()) {
    decoder ??= new TextDecoder(encodingOf(bytes));
    let text = decoder.decode(bytes, { stream: true });
    if (text.includes('\0')) {
      throw new InputError('this is not a text file. Save it as plain text or CSV.', {
        file: source.name,
      });
    }
    if (afterReturn && text.startsWith('\n')) text = text.slice(1);
    afterReturn = text.endsWith('\r');
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
}

export async function readText(source: Source): Promise<string> {
  let text = '';
  for await (const chunk of textChunks(source)) text += chunk;
  return text;
}

/** Lines count from 1. */
export async function forEachLine(source: Source, visit: LineVisitor): Promise<void> {
  let line = 0;
  let unfinished = '';
  for await (const text of textChunks(source)) {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      if (unfinished === '') {
        visit(text, start, end, ++line);
      } else {
        const whole = unfinished + text.slice(0, end);
        unfinished = '';
        visit(whole, 0, whole.length, ++line);
      }
      start = end + 1;
    }
    unfinished += text.slice(start);
    if (unfinished.length > LONGEST_LINE) {
      throw new InputError('this line is too long. Write one record a line.', {
        file: source.name,
        line: line + 1,
      });
    }
  }
  if (unfinished !== '') visit(unfinished, 0, unfinished.length, ++line);
}
