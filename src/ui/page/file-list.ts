/** The files that the user has added. They stay in this browser, and are forgotten with the page. */
import { formatNumber, scaleFor } from '../../report/format.ts';
import type { Files } from '../messages.ts';
import { button, byId, element } from './dom.ts';

export interface FileListSetup {
  readonly onChange: () => void;
  /** The user wants this file or folder as the scenario's workload. */
  readonly onUse: (path: string) => void;
}

/** A folder is listed, used and removed whole. */
function topOf(path: string): string {
  return path.split('/')[0];
}

export class FileList {
  files: Files = new Map();
  private readonly list = byId('files', HTMLUListElement);
  private shown = '';

  constructor(private readonly setup: FileListSetup) {}

  /** The newest are listed first. What has the name of an earlier file or folder replaces it. */
  add(more: Files): void {
    const tops = new Set([...more.keys()].map(topOf));
    this.files = new Map([...more, ...this.without(tops)]);
    this.setup.onChange();
  }

  /** `used` holds the paths that the scenario reads. */
  show(used: readonly string[]): void {
    const sizes = new Map<string, number>();
    for (const [path, { size }] of this.files) {
      sizes.set(topOf(path), (sizes.get(topOf(path)) ?? 0) + size);
    }
    const rows = Array.from(sizes, (row) => [...row, used.map(topOf).includes(row[0])] as const);
    // Drawing the same again would take the focus from its buttons.
    if (this.shown === (this.shown = JSON.stringify(rows))) return;
    this.list.replaceChildren(...rows.map((row) => this.row(...row)));
  }

  private row(name: string, bytes: number, isUsed: boolean): HTMLLIElement {
    const { size, suffix } = scaleFor(bytes, 'B');
    const remove = button('Remove', () => this.remove(name), 'plain');
    remove.ariaLabel = `Remove ${name}`;
    return element(
      'li',
      {},
      element('span', { className: 'name', title: name }, name),
      element('span', { className: 'faint' }, `${formatNumber(bytes / size, 2)}${suffix}`),
      isUsed
        ? element('span', { className: 'faint' }, 'in use')
        : button('Use as workload', () => this.setup.onUse(name), 'plain'),
      remove,
    );
  }

  private remove(name: string): void {
    this.files = new Map(this.without(new Set([name])));
    this.setup.onChange();
  }

  private without(tops: ReadonlySet<string>): [string, Blob][] {
    return [...this.files].filter(([path]) => !tops.has(topOf(path)));
  }
}
