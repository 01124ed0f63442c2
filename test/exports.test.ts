// What users' programs and scripts may rely on. A line of a snapshot may be added, but never changed or removed.
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { program } from '../src/cli/program.ts';
import { ROOT, scratch } from './support/files.ts';

/** The published declarations, which leave out what is marked as internal. */
function declarations() {
  const folder = scratch({});
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  execFileSync(
    process.execPath,
    [tsc, '-p', 'tsconfig.build.json', '--noCheck', '--outDir', folder],
    { cwd: ROOT },
  );
  const index = join(folder, 'index.d.ts');
  const compiled = ts.createProgram([index], { strict: true, types: [] });
  const checker = compiled.getTypeChecker();
  return {
    checker,
    exported: checker.getExportsOfModule(
      checker.getSymbolAtLocation(compiled.getSourceFile(index)),
    ),
  };
}

function describe(checker, alias) {
  const show = (type, flags = 0) =>
    checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation | flags);
  const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
  const isType = symbol.flags & ts.SymbolFlags.Type;
  const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
  if (!(type.flags & ts.TypeFlags.Object) || type.getCallSignatures().length > 0) {
    return [`${alias.name} = ${show(type, ts.TypeFormatFlags.InTypeAlias)}`];
  }
  return type
    .getProperties()
    .filter(
      ({ valueDeclaration: member }) =>
        !member || !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private),
    )
    .map((member) => `${alias.name}.${member.name}: ${show(checker.getTypeOfSymbol(member))}`);
}

test('the library exports what it always has, and the manual names it all', async () => {
  const { checker, exported } = declarations();
  const lines = exported.flatMap((each) => describe(checker, each));
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot('fixtures/exports.txt');
  const page = readFileSync(join(ROOT, 'docs', 'library.md'), 'utf8');
  expect(exported.map(({ name }) => name).filter((name) => !page.includes(`\`${name}\``))).toEqual(
    [],
  );
});

test('the commands take what they always have', async () => {
  const lines = program.commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ flags }) => `${command.name()} ${flags}`),
  ]);
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot('fixtures/commands.txt');
});
