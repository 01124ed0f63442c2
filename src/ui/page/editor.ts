/** The scenario's editor: CodeMirror, with our own completion and our own validator's mistakes. */
import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { type Range, type Text, Transaction } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Mistake } from '../messages.ts';

const DEEPEST_HANG = 12;

const COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--key)' },
  { tag: tags.comment, color: 'var(--faint)' },
  { tag: [tags.separator, tags.punctuation, tags.bracket], color: 'var(--faint)' },
]);

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--text)' },
  '.cm-line': {
    padding: '0 12px 0 calc(8px + var(--hang, 2ch))',
    textIndent: 'calc(-1 * var(--hang, 2ch))',
  },
  '.cm-gutters': { background: 'var(--surface)', color: 'var(--faint)', border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '34px' },
  '.cm-lintRange-error': {
    background: 'var(--bad-wash)',
    textDecoration: 'underline wavy var(--bad)',
    textUnderlineOffset: '3px',
  },
  '.cm-tooltip': {
    background: 'var(--surface)',
    border: '1px solid var(--edge)',
    borderRadius: '6px',
    boxShadow: '0 4px 16px #0002',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', borderRadius: '5px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 10px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--accent)',
    color: 'var(--on-accent)',
  },
  '.cm-completionDetail': { fontStyle: 'normal', opacity: '0.75', marginLeft: '1em' },
  '.cm-tooltip.cm-completionInfo': { padding: '6px 10px', maxWidth: '18rem' },
  '.cm-diagnostic': { maxWidth: '26rem', padding: '6px 10px', border: 'none' },
});

/** Indentation has meaning in YAML, so what wraps hangs to the right of where its line began. */
function hangingIndents(doc: Text): DecorationSet {
  const lines: Range<Decoration>[] = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/), DEEPEST_HANG) + 2}ch`;
    if (text.startsWith(' ')) lines.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(lines);
}

export interface EditorSetup {
  readonly onChange: () => void;
  /** The model that the scenario was last known to have. */
  readonly model: () => string | undefined;
}

export class Editor {
  private readonly view: EditorView;

  constructor(host: HTMLElement, { onChange, model }: EditorSetup) {
    this.view = new EditorView({
      // In a shadow root CodeMirror adopts its styles; in the document it would need inline ones.
      parent: host.attachShadow({ mode: 'open' }),
      extensions: [
        lineNumbers(),
        history(),
        yaml(),
        closeBrackets(),
        syntaxHighlighting(COLOURS),
        autocompletion({
          icons: false,
          activateOnCompletion: ({ apply }) => String(apply).endsWith(': '),
          override: [
            async (context) => (await import('./completion.ts')).complete(context, model()),
          ],
        }),
        // Tab is left to move the focus, and Ctrl+Enter to run.
        keymap.of(
          [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap].filter(
            ({ key }) => key !== 'Mod-Enter',
          ),
        ),
        THEME,
        EditorView.lineWrapping,
        EditorView.decorations.compute(['doc'], ({ doc }) => hangingIndents(doc)),
        EditorView.contentAttributes.of({ 'aria-label': 'Scenario' }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) onChange();
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings back what was there, unless nothing was. */
  set text(insert: string) {
    const { length } = this.view.state.doc;
    this.view.dispatch({
      changes: { from: 0, to: length, insert },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: [isolateHistory.of('full'), Transaction.addToHistory.of(length > 0)],
    });
  }

  /** Underlines the word at the mistake, or nothing. */
  mark(mistake: Mistake | undefined): void {
    const { state } = this.view;
    const diagnostics: Diagnostic[] = [];
    if (mistake?.at) {
      const from = this.offsetOf(mistake.at);
      const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
      const to = from + (/^.[^\s:,\]}]*/.exec(rest)?.[0].length ?? 0);
      diagnostics.push({ from, to, severity: 'error', message: mistake.message });
    }
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(at: NonNullable<Mistake['at']>): void {
    this.view.dispatch({ selection: { anchor: this.offsetOf(at) }, scrollIntoView: true });
    this.view.focus();
  }

  private offsetOf({ line, column }: NonNullable<Mistake['at']>): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column - 1, to);
  }
}
