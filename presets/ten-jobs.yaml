# ComplexCloudSim's motivating example: MinMin plans for three equal VMs that turn out to differ.
model: workflow
workflow:
  jobs: # Table II, at the 10 MIPS that were asked for
    job1: { tasks: 3, runtime: 10s }
    job2: { tasks: 2, runtime: 8s }
    job3: { tasks: 8, runtime: 7s }
    job4: { tasks: 4, runtime: 10s }
    job5: { tasks: 3, runtime: 8s }
    job6: { tasks: 3, runtime: 2s }
    job7: { tasks: 2, runtime: 5s }
    job8: { tasks: 6, runtime: 6s }
    job9: { tasks: 2, runtime: 9s }
    job10: { tasks: 4, runtime: 15s }
vms:
  types: # Table III: 9, 10 and 11 MIPS
    slow: { count: 1, cores: 4, speed: 0.9, estimatedSpeed: 1 }
    usual: { count: 1, cores: 4 }
    fast: { count: 1, cores: 4, speed: 1.1, estimatedSpeed: 1 }
scheduler: min-min
dispatch: replay
