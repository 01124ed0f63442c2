// Prints one unit: the CPU seconds that ten million events take in a bare binary heap of 1,000, with
// exponential delays. Budgets are in units so that they hold on faster and slower machines.
const SIZE = 1000;

function replaceFirst(times, time) {
  let hole = 0;
  for (let child = 1; child < SIZE; child = 2 * hole + 1) {
    if (child + 1 < SIZE && times[child + 1] < times[child]) child += 1;
    if (time <= times[child]) break;
    times[hole] = times[child];
    hole = child;
  }
  times[hole] = time;
}

function hold(events) {
  const times = new Float64Array(SIZE).map((_, index) => index / SIZE);
  for (let bits = 2463534242 | 0, left = events; left > 0; left--) {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    replaceFirst(times, times[0] - Math.log((bits >>> 0) / 2 ** 32));
  }
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const trials = Array.from({ length: 3 }, () => {
  const start = cpuSeconds();
  hold(1e7);
  return cpuSeconds() - start;
});
console.log(trials.sort((a, b) => a - b)[1]);
