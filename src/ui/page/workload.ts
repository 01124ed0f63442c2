/** Makes a trace the workload of a scenario, in the way that its model asks for one. */
import { parseDocument } from 'yaml';

const SETTINGS: Partial<Record<string, (path: string) => [keys: string[], value: unknown]>> = {
  cluster: (trace) => [['jobs'], { logged: { trace } }],
  workflow: (file) => [['workflow'], { file }],
  consolidation: (trace) => [['vms', 'trace'], trace],
  zone: (survey) => [['survey'], survey],
};

/** Undefined if the model takes no trace, or the text is not in a state to be changed. */
export function withWorkload(text: string, model: string, path: string): string | undefined {
  const setting = SETTINGS[model]?.(path);
  if (!setting) return undefined;
  try {
    const document = parseDocument(text);
    document.setIn(...setting);
    return document.toString({ lineWidth: 0, flowCollectionPadding: true });
  } catch {
    return undefined;
  }
}
