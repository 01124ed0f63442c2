// The hold model on Virga's kernel: each event schedules one more, an exponential delay later.
// Usage: hold-virga PENDING EVENTS. Prints the CPU seconds of the loop and the final clock.
import { Random } from '../../src/kernel/random.ts';
import { Sim } from '../../src/kernel/sim.ts';

const [pending, events] = process.argv.slice(2).map(Number);
const sim = new Sim();
const random = new Random([1, 2, 3, 4]);
let done = 0;
const hold = sim.on((owner) => {
  sim.after(random.exponential(), hold, owner);
  if (++done === events) sim.stop();
});
for (let owner = 0; owner < pending; owner++) sim.after(random.exponential(), hold, owner);

const start = process.cpuUsage();
sim.run();
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1e6, sim.now);
