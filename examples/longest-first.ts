import { definePolicy } from 'virga';

// A job ends with its longest task, so that one gets the fastest host.
export default definePolicy({
  slot: 'job-placement',
  create: () => (job, pool) => {
    const fitting: number[] = [];
    for (let host = pool.nextFit(job.ask, -1); host >= 0; host = pool.nextFit(job.ask, host)) {
      fitting.push(host);
    }
    fitting.sort((a, b) => job.runtime(0, a) - job.runtime(0, b));
    const slots = fitting.flatMap((host) => Array<number>(pool.room(host, job.ask)).fill(host));

    const tasks = Array.from({ length: job.tasks }, (_, task) => task);
    tasks.sort((a, b) => job.runtime(b, 0) - job.runtime(a, 0));
    const hosts = tasks.map(() => -1);
    tasks.forEach((task, rank) => (hosts[task] = slots[rank] ?? -1));
    return hosts;
  },
});
