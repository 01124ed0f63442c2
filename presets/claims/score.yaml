paper: "Fernández-Cerero et al., SCORE: Simulator for cloud optimization of resources and energy consumption"
claims:
  t4.never.makespan.span:
    about: "Table 4: never, makespan: makespan (s)"
    published: 236.01
    tolerance: 5%
    kind: calibrated
    note: &preset "The wattages, prefill, linked job sizes and 7% placement margin are not in the paper; they were chosen to match its tables."
  t4.never.makespan.epoch0:
    about: "Table 4: never, makespan: epoch 0 (s)"
    published: 324.02
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.never.makespan.epoch100:
    about: "Table 4: never, makespan: epoch 100 (s)"
    published: 202.07
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.never.energy.span:
    about: "Table 4: never, energy: makespan (s)"
    published: 290.55
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.random.makespan.span:
    about: "Table 4: random, makespan: makespan (s)"
    published: 258.41
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.random.makespan.epoch0:
    about: "Table 4: random, makespan: epoch 0 (s)"
    published: 344.51
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.random.makespan.epoch100:
    about: "Table 4: random, makespan: epoch 100 (s)"
    published: 273.99
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.random.makespan.savings:
    about: "Table 4: random, makespan: savings (%)"
    published: 55.88
    expected: 44.12
    tolerance: 3
    kind: erratum
    note: &sav "The column matches the energy used as a share of the baseline, not the energy saved. The value to meet is 100 less the published one."
  t4.random.energy.span:
    about: "Table 4: random, energy: makespan (s)"
    published: 311.91
    tolerance: 5%
    kind: calibrated
    note: *preset
  t4.random.energy.savings:
    about: "Table 4: random, energy: savings (%)"
    published: 55.31
    expected: 44.69
    tolerance: 3
    kind: erratum
    note: *sav
  t5.never.all-or-nothing.100ms.10ms.first:
    about: "Table 5: never, all-or-nothing, 100ms, 10ms: first (ms)"
    published: 0
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.100ms.10ms.full:
    about: "Table 5: never, all-or-nothing, 100ms, 10ms: full (ms)"
    published: 0
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.100ms.100ms.first:
    about: "Table 5: never, all-or-nothing, 100ms, 100ms: first (ms)"
    published: 560
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.100ms.100ms.full:
    about: "Table 5: never, all-or-nothing, 100ms, 100ms: full (ms)"
    published: 1021.4
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.1s.10ms.first:
    about: "Table 5: never, all-or-nothing, 1s, 10ms: first (ms)"
    published: 0.2
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.1s.10ms.full:
    about: "Table 5: never, all-or-nothing, 1s, 10ms: full (ms)"
    published: 0.2
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.1s.100ms.first:
    about: "Table 5: never, all-or-nothing, 1s, 100ms: first (ms)"
    published: 791.8
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.all-or-nothing.1s.100ms.full:
    about: "Table 5: never, all-or-nothing, 1s, 100ms: full (ms)"
    published: 1604
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.incremental.100ms.10ms.first:
    about: "Table 5: never, incremental, 100ms, 10ms: first (ms)"
    published: 0
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.incremental.100ms.10ms.full:
    about: "Table 5: never, incremental, 100ms, 10ms: full (ms)"
    published: 0
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.incremental.100ms.100ms.first:
    about: "Table 5: never, incremental, 100ms, 100ms: first (ms)"
    published: 12.9
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.incremental.100ms.100ms.full:
    about: "Table 5: never, incremental, 100ms, 100ms: full (ms)"
    published: 27.5
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.incremental.1s.10ms.first:
    about: "Table 5: never, incremental, 1s, 10ms: first (ms)"
    published: 0
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.incremental.1s.10ms.full:
    about: "Table 5: never, incremental, 1s, 10ms: full (ms)"
    published: 0
    atMost: 5
    kind: calibrated
    note: *preset
  t5.never.incremental.1s.100ms.first:
    about: "Table 5: never, incremental, 1s, 100ms: first (ms)"
    published: 18.5
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.never.incremental.1s.100ms.full:
    about: "Table 5: never, incremental, 1s, 100ms: full (ms)"
    published: 38.9
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.always.all-or-nothing.100ms.10ms.first:
    about: "Table 5: always, all-or-nothing, 100ms, 10ms: first (ms)"
    published: 0.1
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.all-or-nothing.100ms.10ms.full:
    about: "Table 5: always, all-or-nothing, 100ms, 10ms: full (ms)"
    published: 0.8
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.all-or-nothing.100ms.10ms.savings:
    about: "Table 5: always, all-or-nothing, 100ms, 10ms: savings (%)"
    published: 46.08
    tolerance: 2
    kind: calibrated
    note: *preset
  t5.always.all-or-nothing.1s.10ms.first:
    about: "Table 5: always, all-or-nothing, 1s, 10ms: first (ms)"
    published: 1.2
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.all-or-nothing.1s.10ms.full:
    about: "Table 5: always, all-or-nothing, 1s, 10ms: full (ms)"
    published: 2.2
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.all-or-nothing.1s.10ms.savings:
    about: "Table 5: always, all-or-nothing, 1s, 10ms: savings (%)"
    published: 44.97
    tolerance: 2
    kind: calibrated
    note: *preset
  t5.always.incremental.100ms.10ms.first:
    about: "Table 5: always, incremental, 100ms, 10ms: first (ms)"
    published: 0.1
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.incremental.100ms.10ms.full:
    about: "Table 5: always, incremental, 100ms, 10ms: full (ms)"
    published: 0.5
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.incremental.100ms.10ms.savings:
    about: "Table 5: always, incremental, 100ms, 10ms: savings (%)"
    published: 45.06
    tolerance: 2
    kind: calibrated
    note: *preset
  t5.always.incremental.100ms.100ms.first:
    about: "Table 5: always, incremental, 100ms, 100ms: first (ms)"
    published: 36.9
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.always.incremental.100ms.100ms.full:
    about: "Table 5: always, incremental, 100ms, 100ms: full (ms)"
    published: 84.6
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.always.incremental.100ms.100ms.savings:
    about: "Table 5: always, incremental, 100ms, 100ms: savings (%)"
    published: 45.1
    tolerance: 2
    kind: calibrated
    note: *preset
  t5.always.incremental.1s.10ms.first:
    about: "Table 5: always, incremental, 1s, 10ms: first (ms)"
    published: 1.1
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.incremental.1s.10ms.full:
    about: "Table 5: always, incremental, 1s, 10ms: full (ms)"
    published: 2.5
    atMost: 5
    kind: calibrated
    note: *preset
  t5.always.incremental.1s.10ms.savings:
    about: "Table 5: always, incremental, 1s, 10ms: savings (%)"
    published: 45.02
    tolerance: 2
    kind: calibrated
    note: *preset
  t5.always.incremental.1s.100ms.first:
    about: "Table 5: always, incremental, 1s, 100ms: first (ms)"
    published: 46.8
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.always.incremental.1s.100ms.full:
    about: "Table 5: always, incremental, 1s, 100ms: full (ms)"
    published: 107.9
    tolerance: 40%
    kind: calibrated
    note: *preset
  t5.always.incremental.1s.100ms.savings:
    about: "Table 5: always, incremental, 1s, 100ms: savings (%)"
    published: 45.05
    tolerance: 2
    kind: calibrated
    note: *preset
  t5.worst.first:
    about: "Table 5: always, all-or-nothing, 100ms a task: longest to first deploy (ms)"
    published: "2295, 3503"
    kind: order only
  t5.worst.full:
    about: "Table 5: always, all-or-nothing, 100ms a task: longest to full deploy (ms)"
    published: "5368, 9062"
    kind: order only
  t5.worst.savings:
    about: "Table 5: always, all-or-nothing, 100ms a task: least savings (%)"
    published: "40.86, 38.78"
    kind: order only
  t6.never.100ms.10ms.energy:
    about: "Table 6: never, 100ms, 10ms: energy (kWh)"
    published: 57259
    tolerance: 2%
    kind: calibrated
    note: *preset
  t6.never.100ms.10ms.idle:
    about: "Table 6: never, 100ms, 10ms: idle (%)"
    published: 69.3
    tolerance: 0.5
    kind: calibrated
    note: *preset
  t6.never.100ms.100ms.energy:
    about: "Table 6: never, 100ms, 100ms: energy (kWh)"
    published: 57359
    tolerance: 2%
    kind: calibrated
    note: *preset
  t6.never.100ms.100ms.idle:
    about: "Table 6: never, 100ms, 100ms: idle (%)"
    published: 69.29
    tolerance: 0.5
    kind: calibrated
    note: *preset
  t6.never.1s.10ms.energy:
    about: "Table 6: never, 1s, 10ms: energy (kWh)"
    published: 57372
    tolerance: 2%
    kind: calibrated
    note: *preset
  t6.never.1s.10ms.idle:
    about: "Table 6: never, 1s, 10ms: idle (%)"
    published: 69.27
    tolerance: 0.5
    kind: calibrated
    note: *preset
  t6.never.1s.100ms.energy:
    about: "Table 6: never, 1s, 100ms: energy (kWh)"
    published: 57440
    tolerance: 2%
    kind: calibrated
    note: *preset
  t6.never.1s.100ms.idle:
    about: "Table 6: never, 1s, 100ms: idle (%)"
    published: 69.28
    tolerance: 0.5
    kind: calibrated
    note: *preset
  t6.always.100ms.10ms.energy:
    about: "Table 6: always, 100ms, 10ms: energy (kWh)"
    published: 31138
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.always.100ms.10ms.saved:
    about: "Table 6: always, 100ms, 10ms: saved (kWh)"
    published: 25774
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.always.100ms.10ms.shutdowns:
    about: "Table 6: always, 100ms, 10ms: shut-downs"
    published: 18520
    tolerance: 15%
    kind: calibrated
    note: *preset
  t6.always.100ms.10ms.idle:
    about: "Table 6: always, 100ms, 10ms: idle (%)"
    published: 5.97
    tolerance: 1
    kind: calibrated
    note: *preset
  t6.always.100ms.100ms.energy:
    about: "Table 6: always, 100ms, 100ms: energy (kWh)"
    published: 31748
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.always.100ms.100ms.idle:
    about: "Table 6: always, 100ms, 100ms: idle (%)"
    published: 7.28
    tolerance: 1.5
    kind: calibrated
    note: *preset
  t6.always.1s.10ms.energy:
    about: "Table 6: always, 1s, 10ms: energy (kWh)"
    published: 31642
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.always.1s.10ms.idle:
    about: "Table 6: always, 1s, 10ms: idle (%)"
    published: 7.0
    tolerance: 1.5
    kind: calibrated
    note: *preset
  t6.always.1s.100ms.energy:
    about: "Table 6: always, 1s, 100ms: energy (kWh)"
    published: 31808
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.always.1s.100ms.idle:
    about: "Table 6: always, 1s, 100ms: idle (%)"
    published: 7.48
    tolerance: 1.5
    kind: calibrated
    note: *preset
  t6.random.100ms.10ms.energy:
    about: "Table 6: random, 100ms, 10ms: energy (kWh)"
    published: 32003
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.random.100ms.10ms.saved:
    about: "Table 6: random, 100ms, 10ms: saved (kWh)"
    published: 24949
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.random.100ms.10ms.shutdowns:
    about: "Table 6: random, 100ms, 10ms: shut-downs"
    published: 9136
    tolerance: 15%
    kind: calibrated
    note: *preset
  t6.random.100ms.10ms.idle:
    about: "Table 6: random, 100ms, 10ms: idle (%)"
    published: 7.97
    tolerance: 1
    kind: calibrated
    note: *preset
  t6.random.100ms.100ms.energy:
    about: "Table 6: random, 100ms, 100ms: energy (kWh)"
    published: 32694
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.random.100ms.100ms.idle:
    about: "Table 6: random, 100ms, 100ms: idle (%)"
    published: 9.55
    tolerance: 1.5
    kind: calibrated
    note: *preset
  t6.random.1s.10ms.energy:
    about: "Table 6: random, 1s, 10ms: energy (kWh)"
    published: 32702
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.random.1s.10ms.idle:
    about: "Table 6: random, 1s, 10ms: idle (%)"
    published: 9.82
    tolerance: 1.5
    kind: calibrated
    note: *preset
  t6.random.1s.100ms.energy:
    about: "Table 6: random, 1s, 100ms: energy (kWh)"
    published: 32739
    tolerance: 3%
    kind: calibrated
    note: *preset
  t6.random.1s.100ms.idle:
    about: "Table 6: random, 1s, 100ms: idle (%)"
    published: 9.65
    tolerance: 1.5
    kind: calibrated
    note: *preset
  t6.exponential.100ms.10ms.energy:
    about: "Table 6: exponential, 100ms, 10ms: energy (kWh)"
    published: 34952
    tolerance: 3%
    kind: calibrated
    note: &exp "As for the other rows, and the policy's 40% of unusable room was chosen to match this block."
  t6.exponential.100ms.10ms.saved:
    about: "Table 6: exponential, 100ms, 10ms: saved (kWh)"
    published: 21842
    tolerance: 3%
    kind: calibrated
    note: *exp
  t6.exponential.100ms.10ms.shutdowns:
    about: "Table 6: exponential, 100ms, 10ms: shut-downs"
    published: 1156
    tolerance: 40%
    kind: calibrated
    note: *exp
  t6.exponential.100ms.10ms.idle:
    about: "Table 6: exponential, 100ms, 10ms: idle (%)"
    published: 16.43
    tolerance: 1
    kind: calibrated
    note: *exp
  t6.exponential.100ms.100ms.energy:
    about: "Table 6: exponential, 100ms, 100ms: energy (kWh)"
    published: 36119
    tolerance: 3%
    kind: calibrated
    note: *exp
  t6.exponential.100ms.100ms.idle:
    about: "Table 6: exponential, 100ms, 100ms: idle (%)"
    published: 18.33
    tolerance: 1.5
    kind: calibrated
    note: *exp
  t6.exponential.1s.10ms.energy:
    about: "Table 6: exponential, 1s, 10ms: energy (kWh)"
    published: 35953
    tolerance: 3%
    kind: calibrated
    note: *exp
  t6.exponential.1s.10ms.idle:
    about: "Table 6: exponential, 1s, 10ms: idle (%)"
    published: 17.87
    tolerance: 1.5
    kind: calibrated
    note: *exp
  t6.exponential.1s.100ms.energy:
    about: "Table 6: exponential, 1s, 100ms: energy (kWh)"
    published: 36513
    tolerance: 3%
    kind: calibrated
    note: *exp
  t6.exponential.1s.100ms.idle:
    about: "Table 6: exponential, 1s, 100ms: idle (%)"
    published: 19.49
    tolerance: 1.5
    kind: calibrated
    note: *exp
  stated.energy:
    about: "Table 6: never, with the wattages of section 3.2 (kWh)"
    published: 57259
    expected: 63544
    tolerance: 2%
    kind: erratum
    note: "At 70 W and 150 W a core, 4,000 cores at the 30.7% load of the table draw 63,544 kWh in a week."
