import type { Inputs } from '../run/spec.ts';
import type { Need } from '../schema/file.ts';
import type { Layer } from '../schema/layer.ts';

/** The files that a study is planned from. Mistakes are thrown as `InputError`. */
export interface Workspace extends Inputs {
  /** A scenario file relative to `folder`, or a preset. `identity` is the same for the same file. */
  scenario(reference: string, folder: string): { layer: Layer; identity: string };
  /** Finds a file that a scenario names, and returns the hash by which `load` knows it. */
  register(need: Need, folder: string): Promise<string>;
  warn(message: string): void;
}
