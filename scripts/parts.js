/**
 * Turns the bundler's ES modules into the parts that `scripts/loader.js` runs. Node 20 cannot keep a
 * module's bytecode, but it can keep a script's, and that takes a third off a short run.
 */
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** Bundling turns each top-level `const` and `class` into a `var`, which costs a run 2 to 5%. */
export function restoreConstants(bundle) {
  const modules = bundle.split(/^(?=\/\/ \S+$)/m);
  const restore = (text) => text.replace(/^var (?=[\w$]+ = )/gm, 'const ');
  return modules.map((text) => (text.startsWith('// src/') ? restore(text) : text)).join('');
}

/** A script whose value is a function that returns the module's exports. */
export function toPart(module) {
  // Exports are copied once, so they must not be set later, as those of a required ES module are.
  if (/= __esm\(/.test(module)) throw new Error('A bundled library requires an ES module.');
  const body = restoreConstants(module)
    .replace(/^import \{([^}]*)\} from (".*");$/gm, (_, names, from) => {
      return `const {${names.replaceAll(' as ', ': ')}} = require(${from});`;
    })
    .replace(/^import (\w+) from (".*");$/gm, 'const $1 = require($2);')
    .replace(/^import (".*");$/gm, 'require($1);')
    .replace(/^export \{([^}]*)\};$/m, (_, names) => {
      return `return {${names.replace(/(\S+) as (\w+)/g, '$2: $1')}};`;
    })
    .replace(/^export default (.*);$/m, 'return { default: $1 };')
    .replace(/\bimport\((?=")/g, 'importLater(');
  return `// To try an edit here, delete dist/bytecode.
(function (require, importLater, LOADER_URL, ENGINE_HASH) { 'use strict';
${body}})`;
}

/** The bytecode of every function in a part, where V8 would compile only the outermost. */
export function bytecodeOf(part, filename) {
  setFlagsFromString('--no-lazy');
  const script = new Script(part, { filename });
  // Bytecode is refused unless it was saved under the flags of the process that loads it.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
