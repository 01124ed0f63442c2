/** Text from bytes, a line at a time, without holding the file in memory. */
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';

const LONGEST_LINE = 1 << 26;
const ENCODER = new TextEncoder();

/** The line in hand. One object serves every line, and most readers never need it as a string. */
export class Line {
  /** From 1. */
  number = 0;
  /** Its characters are `codes[start]` to `codes[end - 1]`, with "?" for any beyond ASCII. */
  codes: Uint8Array = new Uint8Array(0);
  start = 0;
  end = 0;
  private piece = '';

  get text(): string {
    return this.piece.slice(this.start, this.end);
  }

  /** Becomes each line of `piece` in turn. The last need not end in a newline. */
  visitAll(piece: string, visit: (line: Line) => void): void {
    let codes = ENCODER.encode(piece);
    if (codes.length > piece.length) codes = ENCODER.encode(piece.replace(/[\x80-\uffff]/g, '?'));
    this.piece = piece;
    this.codes = codes;
    for (let start = 0, end; start < codes.length; start = end + 1) {
      end = piece.indexOf('\n', start);
      if (end < 0) end = codes.length;
      this.start = start;
      this.end = end;
      this.number++;
      visit(this);
    }
  }
}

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

export async function forEachLine(source: Source, visit: (line: Line) => void): Promise<void> {
  const line = new Line();
  let unfinished = '';
  for await (const text of textChunks(source)) {
    const whole = text.lastIndexOf('\n') + 1;
    if (whole > 0) line.visitAll(unfinished + text.slice(0, whole), visit);
    unfinished = whole > 0 ? text.slice(whole) : unfinished + text;
    if (unfinished.length > LONGEST_LINE) {
      const place = { file: source.name, line: line.number + 1 };
      throw new InputError('this line is too long. Write one record a line.', place);
    }
  }
  line.visitAll(unfinished, visit);
}
