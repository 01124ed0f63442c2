/** Files and folders that are dropped on the page or chosen in a dialog, by path. */
import type { Files } from '../messages.ts';

type Found = readonly [path: string, file: File];

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[][] = [];
  // A folder is listed a part at a time.
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (part.length === 0) return found.flat();
    const shown = part.filter(({ name }) => !name.startsWith('.'));
    found.push(...(await Promise.all(shown.map(filesUnder))));
  }
}

async function filesOf({ items }: DataTransfer): Promise<Files> {
  const found = Array.from(items, async (item): Promise<Found[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [[file.name, file]] : [];
  });
  return new Map((await Promise.all(found)).flat());
}

/** While files are held over the page, its body has the class `dropping`. */
export function onDrop(take: (files: Promise<Files>) => void): void {
  const listen = (
    type: 'dragover' | 'dragleave' | 'drop',
    then?: (data: DataTransfer) => void,
  ): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // The editor would otherwise paste the file's text.
      event.stopPropagation();
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      then?.(event.dataTransfer);
    };
    addEventListener(type, listener, { capture: true });
  };
  listen('dragover');
  listen('dragleave');
  listen('drop', (data) => take(filesOf(data)));
}

/** The button opens the dialog of a hidden input. */
export function onChoose(
  button: HTMLButtonElement,
  input: HTMLInputElement,
  take: (files: Files) => void,
): void {
  button.onclick = () => input.click();
  input.onchange = () => {
    take(
      new Map(
        Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file]),
      ),
    );
    // The same file may be chosen again after it has changed.
    input.value = '';
  };
}
