/** A user's policy file: bundled once into text, then evaluated wherever it is needed. */
import { Console } from 'node:console';
import { createRequire, SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, join, posix } from 'node:path';
import { Script } from 'node:vm';
import type { BuildFailure } from 'esbuild';
import { notesOf } from '../schema/declare.ts';
import { InputError, messageOf } from '../schema/errors.ts';
import type { Policy, PolicyFile } from '../schema/policy.ts';
import { codeOf, shortPath } from './files.ts';
import * as api from './policy-api.ts';

/** It holds no path of this machine, so its hash is the same anywhere. */
export interface Bundle {
  readonly code: string;
  readonly map: string;
}

const LOAD_SECONDS = 10;
const SHAPE = 'Write: export default definePolicy({ slot, options, create }).';

export async function bundlePolicy(path: string): Promise<Bundle> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      entryPoints: [`./${basename(path)}`],
      absWorkingDir: dirname(path),
      outfile: 'bundle.js',
      write: false,
      bundle: true,
      format: 'cjs',
      platform: 'node',
      target: 'node20',
      external: ['virga'],
      sourcemap: 'external',
      sourcesContent: false,
      tsconfigRaw: {},
      logLevel: 'silent',
    });
    const text = (ending: string): string =>
      outputFiles.find((file) => file.path.endsWith(ending))?.text ?? '';
    return { code: text('.js'), map: text('.map') };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.at(0);
    if (!first?.location) {
      throw new InputError(`cannot compile ${shortPath(path)}: ${first?.text ?? messageOf(error)}`);
    }
    const { file, line, column } = first.location;
    throw new InputError(first.text, {
      file: shortPath(join(dirname(path), file)),
      line,
      column: column + 1,
    });
  }
}

/** `name` is the file as the scenario wrote it. It throws unless the file exports a policy. */
export function compilePolicy(bundle: Bundle, name: string): PolicyFile {
  const script = new Script(
    `(function (module, exports, require, console) {'use strict';\n${bundle.code}\n})`,
    {
      filename: 'virga-policy',
      lineOffset: -1,
    },
  );
  const body = script.runInThisContext() as (...scope: unknown[]) => void;
  const requireBuiltIn = createRequire(import.meta.url);
  const require = (id: string): unknown => (id === 'virga' ? api : requireBuiltIn(id));
  // Standard output is for results.
  const console = new Console(process.stderr);

  const file: PolicyFile = {
    name,
    evaluate() {
      const module: { exports: { default?: Policy } } = { exports: {} };
      body(module, module.exports, require, console);
      return module.exports.default ?? (module.exports as Policy);
    },
    locate(error) {
      const frame = /virga-policy:(\d+):(\d+)/.exec((error instanceof Error && error.stack) || '');
      if (!frame) return undefined;
      const map = new SourceMap(JSON.parse(bundle.map) as SourceMapPayload);
      const entry = map.findEntry(Number(frame[1]) - 1, Number(frame[2]) - 1);
      if (!('originalSource' in entry)) return undefined;
      return `${posix.join(posix.dirname(name), entry.originalSource)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    },
  };
  check(file);
  return file;
}

function check(file: PolicyFile): void {
  let policy: Partial<Policy>;
  try {
    const timeout = 1000 * LOAD_SECONDS;
    policy = new Script('evaluate()').runInNewContext(
      { evaluate: () => file.evaluate() },
      { timeout },
    ) as Partial<Policy>;
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      throw new InputError(
        `the policy ${file.name} was still loading after ${LOAD_SECONDS} s. Look for an endless loop.`,
      );
    }
    throw new InputError(
      `the policy ${file.name} threw while loading, at ${file.locate(error) ?? 'an unknown line'}: ${messageOf(error)}`,
    );
  }
  if (typeof policy.create !== 'function' || typeof policy.slot !== 'string') {
    throw new InputError(`${file.name} does not export a policy. ${SHAPE}`);
  }
  for (const [key, option] of Object.entries(policy.options ?? {})) {
    try {
      notesOf(option);
    } catch {
      throw new InputError(
        `${file.name} must declare its option "${key}", as in option.number({ default: 1 }).`,
      );
    }
  }
}
