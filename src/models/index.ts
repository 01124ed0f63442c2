import type { Model } from './model.ts';

/** Each model is loaded when it is first used, so a run pays only for its own. */
export const MODELS: Readonly<Record<string, () => Promise<Model>>> = {
  cluster: async () => (await import('./cluster/index.ts')).cluster,
  iaas: async () => (await import('./iaas/index.ts')).iaas,
  workflow: async () => (await import('./workflow/index.ts')).workflow,
  consolidation: async () => (await import('./consolidation/index.ts')).consolidation,
  zone: async () => (await import('./zone/index.ts')).zone,
};
