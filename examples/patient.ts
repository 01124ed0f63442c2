import { definePolicy, option } from 'virga';

/** Takes the most urgent job, but holds a lone one back rather than run it on a slow VM. */
export default definePolicy({
  slot: 'workflow-scheduler',
  options: {
    slack: option.number({ default: 2, min: 1, about: 'Slow-down that is not worth a wait' }),
  },
  create:
    ({ slack }) =>
    (view) => {
      const job = view.firstReady((each) => -view.upwardRank(each));
      if (!job) return undefined;
      const vms = view.idleVms(job, (vm) => view.time(job, vm));
      const best = Math.min(...view.vms.map((vm) => view.time(job, vm)));
      const isTooSlow = view.time(job, vms[0]) > slack * best;
      return isTooSlow && view.jobsReady === 1 ? undefined : { job, vms };
    },
});
