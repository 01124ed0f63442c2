/** Completion for the editor. It is loaded at the first keystroke, because the schema is large. */
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { SCENARIOS } from '../shipped.ts';
import { type Schema, Suggester, type Suggestion } from './suggestions.ts';

/** The build puts the scenarios' JSON Schema here. */
declare const SCENARIO_SCHEMA: Schema;

const suggester = new Suggester(SCENARIO_SCHEMA);

export function complete(
  context: CompletionContext,
  model: string | undefined,
): CompletionResult | null {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(/[\w.-]+/)?.from ?? pos;
  const line = state.doc.lineAt(pos);
  const before = state.sliceDoc(line.from, from);
  if (from === pos && !explicit && !before.endsWith(': ')) return null;
  const [rest = ''] = /^[\w.-]*/.exec(state.sliceDoc(pos, line.to)) ?? [];
  const to = pos + rest.length;
  const found: Suggestion[] = /^extends: +$/.test(before)
    ? Array.from(SCENARIOS.keys(), (label) => ({ label, isKey: false }))
    : suggester.at(state.doc.toString(), from, to, model);
  // With nothing left to complete, Enter should start a new line.
  if (!explicit && found.some(({ label, isKey }) => !isKey && label === state.sliceDoc(from, to))) {
    return null;
  }
  const hasColon = state.sliceDoc(to, to + 1) === ':';
  return {
    from,
    options: found.map(({ label, isKey, about, usual }) => ({
      label,
      apply: isKey && !hasColon ? `${label}: ` : label,
      detail: usual,
      info: about,
    })),
  };
}
