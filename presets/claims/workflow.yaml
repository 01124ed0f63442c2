paper: "Chen and Wang, ComplexCloudSim: Towards Understanding Complexity in QoS-Aware Cloud Scheduling"
printed:
  table-6-row-12:
    - [-1, 96, 98, 104, 86]
  table-7:
    - [58, 69, 94, 73, 80]
    - [48, 37, 79, 63, 61]
    - [42, 43, 39, 71, 48]
    - [78, 23, 60, 34, 40]
    - [46, 9, 41, 44, 32]
    - [32, 23, 39, 20, 34]
    - [42, 25, 31, 24, 26]
    - [41, 26, 26, 28, 24]
    - [19, 32, 15, 26, 22]
    - [0, 37, 15, 24, 20]
    - [21, 18, 22, 11, 22]
claims:
  job1.estimated: { about: "Table IV: job 1, Me (s)", published: 23, tolerance: 0.005 }
  job1.actual: { about: "Table IV: job 1, Ma (s)", published: 24.89, tolerance: 0.005 }
  job2.estimated: { about: "Table IV: job 2, Me (s)", published: 10, tolerance: 0.005 }
  job2.actual: { about: "Table IV: job 2, Ma (s)", published: 11.11, tolerance: 0.005 }
  job3.estimated: { about: "Table IV: job 3, Me (s)", published: 13, tolerance: 0.005 }
  job3.actual: { about: "Table IV: job 3, Ma (s)", published: 13.78, tolerance: 0.005 }
  job4.estimated: { about: "Table IV: job 4, Me (s)", published: 23, tolerance: 0.005 }
  job4.actual: { about: "Table IV: job 4, Ma (s)", published: 23.78, tolerance: 0.005 }
  job5.estimated: { about: "Table IV: job 5, Me (s)", published: 19, tolerance: 0.005 }
  job5.actual: { about: "Table IV: job 5, Ma (s)", published: 21.11, tolerance: 0.005 }
  job6.estimated: { about: "Table IV: job 6, Me (s)", published: 2, tolerance: 0.005 }
  job6.actual: { about: "Table IV: job 6, Ma (s)", published: 2.22, tolerance: 0.005 }
  job7.estimated: { about: "Table IV: job 7, Me (s)", published: 5, tolerance: 0.005 }
  job7.actual: { about: "Table IV: job 7, Ma (s)", published: 5.56, tolerance: 0.005 }
  job8.estimated: { about: "Table IV: job 8, Me (s)", published: 6, tolerance: 0.005 }
  job8.actual: { about: "Table IV: job 8, Ma (s)", published: 6, tolerance: 0.005 }
  job9.estimated: { about: "Table IV: job 9, Me (s)", published: 11, tolerance: 0.005 }
  job9.actual: { about: "Table IV: job 9, Ma (s)", published: 12.22, tolerance: 0.005 }
  job10.estimated: { about: "Table IV: job 10, Me (s)", published: 34, tolerance: 0.005 }
  job10.actual: { about: "Table IV: job 10, Ma (s)", published: 37.78, tolerance: 0.005 }
  baseline.fcfs:
    about: "Table V: FCFS (s)"
    published: 2862
    tolerance: "0.2%"
  baseline.round-robin:
    about: "Table V: round robin (s)"
    published: 2865
    tolerance: "0.2%"
  baseline.min-min:
    about: "Table V: MinMin (s)"
    published: 2864
    tolerance: "0.2%"
  baseline.max-min:
    about: "Table V: MaxMin (s)"
    published: 2862
    tolerance: "0.2%"
    note: "The paper defines MaxMin as the shortest job on the VM where it ends last. This is the usual one: the longest job on the fastest VM."
  baseline.sd:
    about: "Table V: largest sd (s)"
    published: 0
  baseline.minutes:
    about: "Table V: FCFS (min)"
    published: 2862
    expected: 47.7
    tolerance: "0.2%"
    kind: erratum
    note: "The paper labels its runtimes as minutes. They are seconds."
  means.least:
    about: "Least mean makespan (s)"
    published: 3220
    atLeast: 3170
    atMost: 3550
    kind: calibrated
    note: &load "The background load of 12.5% is fitted to the published range, and complexity of 20% to 120% is read as the width of the interval, so c is 0.1 to 0.6."
  means.greatest:
    about: "Greatest mean makespan (s)"
    published: 3505
    atLeast: 3170
    atMost: 3550
    kind: calibrated
    note: *load
  load.alone:
    about: "Slow-down with no randomness (%)"
    published: "13 to 23, from complexity"
    expected: 14.3
    tolerance: 0.1
    kind: erratum
    note: "The background load alone causes most of the slow-down, which the paper credits to complexity and prints as 1323%."
  mean.fcfs.0.1:
    about: "Fig. 4: FCFS mean, c = 0.1 (s)"
    expected: 3269
    tolerance: 10
    kind: calibrated
    note: &figure "The paper gives only a figure, so the value to meet comes from a separate implementation of this model, with the same fitted load."
  sd.fcfs.0.1:
    about: "Fig. 5: FCFS sd, c = 0.1 (s)"
    expected: 87
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.fcfs.0.3:
    about: "Fig. 4: FCFS mean, c = 0.3 (s)"
    expected: 3296
    tolerance: 30
    kind: calibrated
    note: *figure
  sd.fcfs.0.3:
    about: "Fig. 5: FCFS sd, c = 0.3 (s)"
    expected: 268
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.fcfs.0.5:
    about: "Fig. 4: FCFS mean, c = 0.5 (s)"
    expected: 3360
    tolerance: 55
    kind: calibrated
    note: *figure
  sd.fcfs.0.5:
    about: "Fig. 5: FCFS sd, c = 0.5 (s)"
    expected: 473
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.round-robin.0.1:
    about: "Fig. 4: round robin mean, c = 0.1 (s)"
    expected: 3269
    tolerance: 10
    kind: calibrated
    note: *figure
  sd.round-robin.0.1:
    about: "Fig. 5: round robin sd, c = 0.1 (s)"
    expected: 87
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.round-robin.0.3:
    about: "Fig. 4: round robin mean, c = 0.3 (s)"
    expected: 3296
    tolerance: 30
    kind: calibrated
    note: *figure
  sd.round-robin.0.3:
    about: "Fig. 5: round robin sd, c = 0.3 (s)"
    expected: 268
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.round-robin.0.5:
    about: "Fig. 4: round robin mean, c = 0.5 (s)"
    expected: 3360
    tolerance: 55
    kind: calibrated
    note: *figure
  sd.round-robin.0.5:
    about: "Fig. 5: round robin sd, c = 0.5 (s)"
    expected: 473
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.min-min.0.1:
    about: "Fig. 4: MinMin mean, c = 0.1 (s)"
    expected: 3246
    tolerance: 10
    kind: calibrated
    note: *figure
  sd.min-min.0.1:
    about: "Fig. 5: MinMin sd, c = 0.1 (s)"
    expected: 82
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.min-min.0.3:
    about: "Fig. 4: MinMin mean, c = 0.3 (s)"
    expected: 3226
    tolerance: 30
    kind: calibrated
    note: *figure
  sd.min-min.0.3:
    about: "Fig. 5: MinMin sd, c = 0.3 (s)"
    expected: 246
    tolerance: "10%"
    kind: calibrated
    note: *figure
  mean.min-min.0.5:
    about: "Fig. 4: MinMin mean, c = 0.5 (s)"
    expected: 3235
    tolerance: 50
    kind: calibrated
    note: *figure
  sd.min-min.0.5:
    about: "Fig. 5: MinMin sd, c = 0.5 (s)"
    expected: 422
    tolerance: "10%"
    kind: calibrated
    note: *figure
  sd.proportional:
    about: "Fig. 5: FCFS sd over c, greatest to least"
    published: "proportional"
    atMost: 1.25
  gain.0.1:
    about: "MinMin less FCFS, c = 0.1 (s)"
    published: "negative"
    expected: -23
    tolerance: 4
    kind: order only
  gain.0.3:
    about: "MinMin less FCFS, c = 0.3 (s)"
    published: "negative"
    expected: -70
    tolerance: 12
    kind: order only
  gain.0.5:
    about: "MinMin less FCFS, c = 0.5 (s)"
    published: "negative"
    expected: -125
    tolerance: 22
    kind: order only
  gain.max-min:
    about: "MinMin less MaxMin, all c (s)"
    published: "negative"
    atLeast: 0
    atMost: 10
    kind: erratum
    note: "MinMin is not uniquely the most robust. MaxMin is a few seconds faster, with the same spread: both gain by picking fast VMs."
  damage.5:
    about: "Table VI: row mean, 5 VMs (s)"
    published: 482
    expected: 457
    tolerance: 25
    kind: calibrated
    note: *load
  damage.6:
    about: "Table VI: row mean, 6 VMs (s)"
    published: 345
    expected: 326
    tolerance: 25
    kind: calibrated
    note: *load
  damage.7:
    about: "Table VI: row mean, 7 VMs (s)"
    published: 259
    expected: 247
    tolerance: 25
    kind: calibrated
    note: *load
  damage.8:
    about: "Table VI: row mean, 8 VMs (s)"
    published: 194
    expected: 190
    tolerance: 25
    kind: calibrated
    note: *load
  damage.9:
    about: "Table VI: row mean, 9 VMs (s)"
    published: 167
    expected: 153
    tolerance: 25
    kind: calibrated
    note: *load
  damage.10:
    about: "Table VI: row mean, 10 VMs (s)"
    published: 121
    expected: 124
    tolerance: 15
    kind: calibrated
    note: *load
  damage.11:
    about: "Table VI: row mean, 11 VMs (s)"
    published: 121
    expected: 103
    tolerance: 15
    kind: calibrated
    note: *load
  damage.12:
    about: "Table VI: row mean, 12 VMs (s)"
    published: 77
    expected: 88
    tolerance: 15
    kind: calibrated
    note: *load
  damage.13:
    about: "Table VI: row mean, 13 VMs (s)"
    published: 79
    expected: 75
    tolerance: 15
    kind: calibrated
    note: *load
  damage.14:
    about: "Table VI: row mean, 14 VMs (s)"
    published: 72
    expected: 64
    tolerance: 15
    kind: calibrated
    note: *load
  damage.sign:
    about: "Equation 1: R(i + 1) - R(i) at 5 VMs (s)"
    published: 482
    atMost: 0
    kind: erratum
    note: "Equation 1 has its sign reversed: Table VI lists R(i) - R(i + 1)."
  sigma.independent:
    about: "Table VI: mean sigma, 100 independent runs (s)"
    published: 23
    atLeast: 12
    atMost: 36
  sigma.noise:
    about: "Table VI: mean sigma of sampling alone (s)"
    published: '23, as chaos'
    atLeast: 12
    atMost: 36
    kind: erratum
    note: &chaos "The chaotic regions are sampling noise. Noise alone gives the published mean sigma, and the sigmas collapse when all cells share their random numbers."
  sigma.common:
    about: "Table VI: largest sigma, common numbers (s)"
    published: 50
    atMost: 15
    kind: erratum
    note: *chaos
  sigma.bad-cell:
    about: "Table VI: printed row 12's sigma without c = 0.1 (s)"
    published: 44
    expected: 7.5
    tolerance: 0.1
    kind: erratum
    note: "The peak at 11 and 12 VMs rests on one mean, that of 12 VMs at c = 0.1, which is about 90 s too low."
  spread.5:
    about: "Table VII: row mean, 5 VMs (s)"
    published: 75
    expected: 104
    tolerance: "20%"
    kind: order only
    note: &trend "Only the falling trend matches the paper; the value to meet comes from a separate implementation. The last row, printed as 14, is 15 VMs."
  spread.10:
    about: "Table VII: row mean, 10 VMs (s)"
    published: 30
    expected: 58
    tolerance: "20%"
    kind: order only
    note: *trend
  spread.15:
    about: "Table VII: row mean, 15 VMs (s)"
    published: 19
    expected: 50
    tolerance: "20%"
    kind: order only
    note: *trend
  spread.sigma:
    about: "Table VII: mean sd of the printed rows (s)"
    published: 24
    expected: 11.5
    tolerance: 0.05
    kind: erratum
    note: "Table VII's sigma is not the sd of its rows, and the printed column averages 23.4, not 24."
