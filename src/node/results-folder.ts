/** A results folder, open for writing. `runs.jsonl` gains a line as each run ends. */
import { closeSync, cpSync, existsSync, fstatSync, fsyncSync, ftruncateSync } from 'node:fs';
import { openSync, readdirSync, readSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunKey, RunResult } from '../run/spec.ts';
import { InputError } from '../schema/errors.ts';
import type { Store } from '../study/execute.ts';
import { codeOf, makeFolder, reasonOf, shortPath, writeWhole } from './files.ts';
import { FolderLock, isLockFile } from './folder-lock.ts';
import { readRuns, readStudyFile, runLine, RUNS_FILE } from './stored-study.ts';
import { STUDY_FILE, type StudyFile } from './stored-study.ts';

const LOCK_ATTEMPTS = 10;
/** Written last, so that records cut short are not taken for whole. */
const COMPLETE = '.complete';

/** Why the study cannot go into this folder, unless it is empty or holds this very study. */
function obstacle(path: string, study: StudyFile): string | undefined {
  try {
    const isLeftOver = (name: string): boolean =>
      isLockFile(name) || name === `${STUDY_FILE}.partial`;
    if (!existsSync(path) || readdirSync(path).every(isLeftOver)) return undefined;
    if (!existsSync(join(path, STUDY_FILE))) return 'is not an empty folder';
    const { identity, engine } = readStudyFile(path);
    if (identity === study.identity) return undefined;
    return `holds a different study${engine.hash === study.engine.hash ? '' : ', from another build of Virga'}`;
  } catch (error) {
    return codeOf(error)
      ? 'is not an empty folder'
      : 'holds a different study, which this Virga cannot read';
  }
}

function choosePath(study: StudyFile, out: string | undefined, name: string): string {
  if (out !== undefined) {
    const problem = obstacle(out, study);
    if (problem) throw new InputError(`${out} ${problem}. Choose another --out, or move it away.`);
    return resolve(out);
  }
  for (let number = 1; ; number++) {
    const path = resolve('results', number === 1 ? name : `${name}-${number}`);
    if (!obstacle(path, study)) return path;
  }
}

/** Removes a last line that a crash or a full disk cut short. */
function dropTornLine(descriptor: number): void {
  const buffer = Buffer.allocUnsafe(1 << 16);
  const { size } = fstatSync(descriptor);
  let whole = 0;
  for (let end = size; end > 0 && whole === 0; end -= buffer.length) {
    const start = Math.max(0, end - buffer.length);
    const read = readSync(descriptor, buffer, 0, end - start, start);
    const last = buffer.subarray(0, read).lastIndexOf('\n');
    if (last >= 0) whole = start + last + 1;
  }
  if (whole < size) ftruncateSync(descriptor, whole);
}

function recordsPath(folder: string, { point, replication }: RunKey): string {
  return join(folder, 'records', `point-${point + 1}`, `replication-${replication + 1}`);
}

function hasRecords(folder: string, key: RunKey): boolean {
  return existsSync(join(recordsPath(folder, key), COMPLETE));
}

export class ResultsFolder implements Store {
  /** A bit for each run. */
  private readonly finished: number[] = [];
  private readonly runs: number;

  private constructor(
    readonly path: string,
    readonly study: StudyFile,
    private readonly lock: FolderLock,
  ) {
    this.expect(study.replications);
    this.runs = openSync(join(path, RUNS_FILE), 'a+');
    dropTornLine(this.runs);
  }

  /**
   * Lends `action` the folder `out`, or else the first of `results/NAME`, `results/NAME-2`... that is
   * free for this study. No other process can write to it meanwhile.
   */
  static async using<T>(
    study: StudyFile,
    { out, name = study.name }: { readonly out: string | undefined; readonly name?: string },
    action: (folder: ResultsFolder) => Promise<T>,
  ): Promise<T> {
    const folder = await ResultsFolder.open(study, out, name);
    try {
      for await (const result of folder.results()) if ('metrics' in result) folder.mark(result);
      return await action(folder);
    } finally {
      closeSync(folder.runs);
      folder.lock.release();
    }
  }

  private static async open(
    study: StudyFile,
    out: string | undefined,
    name: string,
  ): Promise<ResultsFolder> {
    // Two processes may choose a folder at the same instant, so a refused one looks again.
    for (let attempt = 1; ; attempt++) {
      const path = choosePath(study, out, name);
      let lock: FolderLock | string = 'another process';
      try {
        makeFolder(path);
        lock = FolderLock.take(path);
        if (lock instanceof FolderLock && !obstacle(path, study)) {
          return new ResultsFolder(path, study, lock);
        }
      } catch (error) {
        if (lock instanceof FolderLock) lock.release();
        throw new InputError(
          codeOf(error)
            ? `cannot write to ${shortPath(path)}: ${reasonOf(error)}`
            : reasonOf(error),
        );
      }
      if (lock instanceof FolderLock) lock.release();
      else if (attempt >= LOCK_ATTEMPTS) {
        throw new InputError(
          `${shortPath(path)} is in use by ${lock}. Wait for it to end, or choose another --out.`,
        );
      }
      await sleep(50 * Math.random());
    }
  }

  expect(replications: number): void {
    this.write(STUDY_FILE, [JSON.stringify({ ...this.study, replications }, null, 2), '\n']);
  }

  has(key: RunKey, withRecords: boolean): boolean {
    const [word, bit] = this.bitOf(key);
    return (this.finished[word] & bit) !== 0 && (!withRecords || hasRecords(this.path, key));
  }

  add(result: RunResult): void {
    this.writing(() => {
      if ('metrics' in result && result.records) {
        const path = recordsPath(this.path, result);
        makeFolder(path);
        for (const [name, text] of Object.entries(result.records)) {
          writeWhole(join(path, `${basename(name)}.csv`), text);
        }
        writeWhole(join(path, COMPLETE), []);
      }
      // A run done twice, for its records or by a queue, has its line already.
      if (this.has(result, false)) return;
      try {
        writeFileSync(this.runs, runLine(result));
      } catch (error) {
        dropTornLine(this.runs);
        throw error;
      }
      if ('metrics' in result) this.mark(result);
    });
  }

  /** Copies a run's records from another folder of the same study, if only that one has them. */
  copyRecords(from: string, key: RunKey): void {
    if (!hasRecords(from, key) || hasRecords(this.path, key)) return;
    const path = recordsPath(this.path, key);
    this.writing(() => {
      cpSync(recordsPath(from, key), path, {
        recursive: true,
        filter: (file) => basename(file) !== COMPLETE,
      });
      writeWhole(join(path, COMPLETE), []);
    });
  }

  /** Waits until what was added would survive a power cut. */
  flush(): void {
    this.writing(() => fsyncSync(this.runs));
  }

  results(): AsyncGenerator<RunResult> {
    return readRuns(this.path, this.study.points.length);
  }

  write(file: string, parts: Iterable<string>): void {
    this.writing(() => writeWhole(join(this.path, file), parts));
  }

  private writing(action: () => void): void {
    this.lock.confirm();
    try {
      action();
    } catch (error) {
      throw new Error(`cannot write to ${shortPath(this.path)}: ${reasonOf(error)}`, {
        cause: error,
      });
    }
  }

  private mark(key: RunKey): void {
    const [word, bit] = this.bitOf(key);
    this.finished[word] |= bit;
  }

  private bitOf({ point, replication }: RunKey): [word: number, bit: number] {
    const index = replication * this.study.points.length + point;
    return [Math.floor(index / 32), 1 << (index % 32)];
  }
}
