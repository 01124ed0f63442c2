import { expect, test } from 'vitest';
import { Fleet } from '../../src/infra/fleet.ts';
import { askFor } from '../../src/infra/host.ts';
import { Migrations } from '../../src/infra/migration.ts';
import { emptyWorld } from '../support/simulate.ts';

const GB = 1e9;

/** Host 0 holds 2 GB of 8. Hosts 1 and 2 hold a 4 GB VM each. */
function threeHosts() {
  const world = emptyWorld();
  const type = { name: 'host', cores: 4, memory: 8 * GB, speed: 1 };
  const fleet = new Fleet(world, { hosts: [type, type, type], evicted: () => undefined });
  const arrivals = [];
  const migrations = new Migrations(world.sim, fleet, GB / 8, (lease, owner) =>
    arrivals.push({ time: world.sim.now, host: fleet.leases.host(lease), owner }),
  );
  const leases = [2, 4, 4].map((size, host) =>
    fleet.claim(host, askFor({ cores: 1, memory: size * GB }), 1, host),
  );
  const held = () => [0, 1, 2].map((host) => fleet.capacity.takenMemory(host) / GB);
  return { sim: world.sim, fleet, migrations, leases, arrivals, held };
}

test('a VM holds memory on both hosts until it arrives, and a move without room is refused', () => {
  const { sim, migrations, leases, arrivals, held } = threeHosts();
  expect(migrations.start(leases[1], 0)).toBe(true);
  sim.runUntil(1);
  expect(migrations.start(leases[2], 0)).toBe(false);
  sim.runUntil(31.9);
  expect(held()).toEqual([6, 4, 4]);
  sim.run();
  expect(arrivals).toEqual([{ time: 32, host: 0, owner: 1 }]);
  expect(held()).toEqual([6, 0, 4]);
});

test('a VM cannot move twice at once, or to its own host', () => {
  const { migrations, leases, held } = threeHosts();
  expect(migrations.start(leases[0], 0)).toBe(false);
  expect(migrations.start(leases[0], 1)).toBe(true);
  expect(migrations.start(leases[0], 2)).toBe(false);
  expect(held()).toEqual([2, 6, 4]);
});

test.each([1, 0])('aborting by the lease on host %i leaves the VM on its source', (host) => {
  const { sim, fleet, migrations, leases, arrivals, held } = threeHosts();
  migrations.start(leases[1], 0);
  sim.runUntil(10);
  migrations.abort(fleet.leases.first(host));
  sim.runUntil(100);
  expect(arrivals).toEqual([]);
  expect(held()).toEqual([2, 4, 4]);
  expect(migrations.start(leases[1], 0)).toBe(true);
});
