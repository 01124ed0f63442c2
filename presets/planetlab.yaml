# CloudSim's 800-host PlanetLab benchmark. Add the day's files with --set vms.trace=PATH.
# Speed 1 is 1,000 MIPS. The power curves are SPECpower_ssj2008 results for the HP ProLiant ML110.
model: consolidation
duration: 1d

fleet:
  hosts:
    g4:
      count: 400
      cores: 2
      speed: 1.86
      memory: 4096MB
      power: { curve: hp-ml110-g4 }
    g5:
      count: 400
      cores: 2
      speed: 2.66
      memory: 4096MB
      power: { curve: hp-ml110-g5 }

vms:
  interpolate: true
  types:
    high-cpu: { cores: 1, speed: 2.5, memory: 870MB }
    large: { cores: 1, speed: 2, memory: 1740MB }
    small: { cores: 1, speed: 1, memory: 1740MB }
    micro: { cores: 1, speed: 0.5, memory: 613MB }

reservation: demand
ignoreMemory: true # a flaw of the benchmark, kept so that results can be compared
placement: first-fit
sharing: proportional
migration: { bandwidth: 500Mbit/s, slowdown: 10%, targetLoad: 10%, placement: power-aware }
consolidation: threshold
energy: { sleep: always, recheck: never }
