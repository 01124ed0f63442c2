import type { Model } from './model.ts';

/** Each model is loaded when it is first used, so a run pays only for its own. */
export const MODELS: Readonly<Record<string, () => Promise<Model>>> = {
  cluster: async () => (await import('./cluster/index.ts')).cluster,
};
