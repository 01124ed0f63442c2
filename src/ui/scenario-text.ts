/** Reads a file that may be a scenario. */
import { decodeText } from '../traces/text.ts';

/** A scenario is never this long, and a trace should not be read as one. */
const LONGEST = 1 << 20;

/** Undefined if its name or size says that it is none. */
export async function scenarioText(path: string, file: Blob): Promise<string | undefined> {
  if (!/\.(ya?ml|json)$/i.test(path) || file.size > LONGEST) return undefined;
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}
