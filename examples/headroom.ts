import { definePolicy, option } from 'virga';

export default definePolicy({
  slot: 'placement',
  options: { spare: option.number({ default: 1, about: 'Cores to leave free on each host' }) },
  create:
    ({ spare }) =>
    (ask, pool) => {
      for (let host = pool.nextFit(ask, -1); host >= 0; host = pool.nextFit(ask, host)) {
        if (pool.freeCores(host) - ask.cores >= spare) return host;
      }
      return -1;
    },
});
