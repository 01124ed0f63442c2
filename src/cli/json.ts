import { joined } from '../node/files.ts';
import { isMap } from '../schema/declare.ts';

/** What `JSON.stringify` gives, in pieces down to `depth`, because one string cannot pass 512 MiB. */
export function* jsonPieces(value: unknown, depth: number, margin = '\n'): Generator<string> {
  const isList = Array.isArray(value);
  const entries =
    depth > 0 && (isList || isMap(value))
      ? Object.entries(value).filter(([, item]) => item !== undefined)
      : [];
  if (entries.length === 0) {
    yield JSON.stringify(value, null, 2).replaceAll('\n', margin);
    return;
  }
  for (const [i, [key, item]] of entries.entries()) {
    yield `${i > 0 ? ',' : isList ? '[' : '{'}${margin}  ${isList ? '' : `${JSON.stringify(key)}: `}`;
    yield* jsonPieces(item, depth - 1, `${margin}  `);
  }
  yield `${margin}${isList ? ']' : '}'}`;
}

export function printJson(value: unknown): void {
  // As bytes, which take a fraction of the memory while they wait for a slow reader.
  for (const text of joined(jsonPieces(value, 2))) process.stdout.write(Buffer.from(text));
  process.stdout.write('\n');
}
