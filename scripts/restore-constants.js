/**
 * Bundling turns every top-level `const` and `class` into a `var`, which V8 must load and check at
 * each use. This turns back those from our own source, which has no top-level variables.
 */
export function restoreConstants(bundle) {
  const modules = bundle.split(/^(?=\/\/ \S+$)/m);
  const restore = (text) => text.replace(/^var (?=[\w$]+ = )/gm, 'const ');
  return modules.map((text) => (text.startsWith('// src/') ? restore(text) : text)).join('');
}
