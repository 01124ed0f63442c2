import { definePolicy, option } from 'virga';

export default definePolicy({
  slot: 'consolidation',
  options: {
    every: option.duration({ default: '2min', about: 'Time between rounds' }),
    spare: option.number({ default: 2, about: "Hosts' worth of cores to keep unreserved" }),
  },
  create:
    ({ spare }) =>
    (site) => {
      const online = site.hosts.filter(({ state }) => state === 'on' || state === 'booting');
      const wanted = Math.ceil(site.reserved / site.hosts[0].cores + spare);
      let count = online.length;
      for (const host of site.hosts) if (count < wanted && site.wake(host)) count++;
      for (const host of online.sort((a, b) => a.reserved - b.reserved)) {
        if (count > wanted && site.drain(host, 'spare')) count--;
      }
    },
});
