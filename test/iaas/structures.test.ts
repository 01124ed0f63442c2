// Each compact structure of the iaas model beside a plain twin, under random changes.
import { expect, test } from 'vitest';
import { Streams } from '../../src/kernel/streams.ts';
import { Arena } from '../../src/models/iaas/arena.ts';
import { isAtLeast, lesser } from '../../src/models/iaas/branchless.ts';
import { Directory } from '../../src/models/iaas/directory.ts';
import { HostSet } from '../../src/models/iaas/host-set.ts';

const stream = () => new Streams(1).random('test');
const rising = (values) => [...new Set(values)].sort((a, b) => a - b);
const takeAny = (items, random) => items.splice(random.integer(items.length), 1)[0];

test.each([3, 64])('a directory with %i slots for each node agrees with a list', (slots) => {
  const random = stream();
  const directory = new Directory(slots);
  const entries = [];
  for (let node = 0; node < 40; node++) directory.addNode(node);
  for (let step = 0; step < 4000; step++) {
    // The last node gets enough to overflow either size.
    const node = random.chance(0.2) ? 39 : random.integer(40);
    if (entries.length === 0 || random.chance(0.56)) {
      const owner = random.integer(200);
      entries.push([node, owner, directory.add(node, owner)]);
    } else {
      directory.remove(...takeAny(entries, random));
    }
    const owners = entries.filter(([on]) => on === node).map(([, owner]) => owner);
    expect(directory.ownersOn(node)).toEqual(rising(owners));
  }
  expect(directory.ownersOn(39).length).toBeGreaterThan(32);
});

test("an arena's blocks keep their contents, and are reused", () => {
  const random = stream();
  const arena = new Arena();
  const blocks = [];
  for (let step = 0; step < 5000; step++) {
    const length = 2 << random.integer(6);
    const start = arena.take(length);
    arena.cells.fill(step, start, start + length);
    blocks.push({ start, length, step });
    if (blocks.length < 100) continue;
    const old = takeAny(blocks, random);
    expect(rising(arena.cells.subarray(old.start, old.start + old.length))).toEqual([old.step]);
    arena.give(old.start, old.length);
  }
  expect(arena.cells.length).toBeLessThanOrEqual(8192);
});

test('a host set agrees with a set', () => {
  const random = stream();
  const [hosts, plain] = [new HostSet(), new Set()];
  for (let step = 0; step < 1000; step++) {
    const [change, host] = [random.chance(0.5) ? 'add' : 'delete', random.integer(100)];
    hosts[change](host);
    plain[change](host);
    const asked = random.integer(200);
    expect([hosts.list(), hosts.has(asked)]).toEqual([rising(plain), plain.has(asked)]);
  }
});

test('comparisons without a branch agree with plain ones', () => {
  const values = [-(2 ** 30), -1, 0, 1, 2, 1000, 2 ** 30 - 1];
  for (const a of values) {
    for (const b of values) {
      expect([lesser(a, b), isAtLeast(a, b)]).toEqual([Math.min(a, b), Number(a >= b)]);
    }
  }
});
