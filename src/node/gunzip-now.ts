/** Gzip a piece at a time without waiting, which Node's own zlib cannot do. */
import { Gunzip } from 'fflate/browser';

/** Small, since each may expand a thousandfold. */
const STEP = 1 << 14;

export function* gunzipNow(pieces: Iterable<Uint8Array>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const gunzip = new Gunzip((bytes) => ready.push(bytes));
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += STEP) {
      gunzip.push(new Uint8Array(piece.subarray(at, at + STEP)));
      yield* ready.splice(0);
    }
  }
  gunzip.push(new Uint8Array(), true);
  yield* ready;
}
