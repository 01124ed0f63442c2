# A consolidation policy of your own, beside the built-in forecast, on a day of desktops.
extends: desktops
duration: 1d
warmup: 0s
vms: { step: 1min }

study:
  replications: 2
  factors:
    consolidation: [forecast, { use: ./spare-hosts.ts, spare: 4 }]
