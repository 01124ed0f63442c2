/**
 * Options that name a file. Validation cannot wait for a disk, so a file's name first comes back as
 * a need; the caller loads it, puts a `Loaded` in its place and validates again.
 */
import * as z from 'zod';
import { type Common, complainer, declare, type Declared, type Option } from './declare.ts';
import { show } from './errors.ts';

/** A file or a folder, wherever its bytes are kept. */
export interface Source {
  /** What messages call it. */
  readonly name: string;
  /** The content, already decompressed if it was gzip. */
  chunks(): AsyncIterable<Uint8Array>;
  /** A folder's files, in bytewise order of name. */
  readonly members?: readonly Source[];
}

/** Turns bytes into data. It throws `InputError` on a mistake, and reports repairs to `warn`. */
export type Reader<T> = (source: Source, warn: (message: string) => void) => Promise<T>;

/** A file that an option is waiting for: data for a reader, or else a user's policy. */
export interface Need {
  readonly file: string;
  readonly reader?: Reader<unknown>;
}

export class Loaded {
  constructor(readonly content: unknown) {}
}

export function needing(reader?: Reader<unknown>): Option<unknown> {
  return z.unknown().transform((value, context) => {
    if (value instanceof Loaded) return value.content;
    if (typeof value !== 'string' || value === '') {
      return complainer(context)(`expected the path of a file, but found ${show(value)}.`);
    }
    const need: Need = { file: value, reader };
    return complainer(context, { need })('has not been loaded.');
  });
}

/** A path relative to the scenario. The value is what `reader` makes of it, shared between runs. */
export function file<T, const C extends Common>(reader: Reader<T>, declaration: C): Declared<T, C> {
  return declare(needing(reader) as Option<T>, declaration, {
    type: 'file',
    json: { type: 'string' },
  });
}
