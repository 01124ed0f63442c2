# The claims of the virtual desktop paper, for "virga reproduce desktops".
# An expected value comes from a second, separately written simulation of the same decisions, or is exact.
paper: Deboosere et al., Efficient resource management for virtual desktop cloud computing
claims:
  utilization-50:
    about: Fig. 5 utilisation at 50% overbooking (%)
    published: 96
    expected: 95.4
    tolerance: 0.3
  utilization-10:
    about: Fig. 5 utilisation at 10% overbooking (%)
    published: 67.3
    expected: 69
    tolerance: 0.7
  overload-50:
    about: Fig. 5 host overloaded at 50% (%)
    published: 50
    expected: 52.5
    tolerance: 0.6
  overload-10:
    about: Fig. 5 host overloaded at 10% (%)
    published: 10
    expected: 0.28
    tolerance: 0.1
    kind: erratum
    note: Does not hold. One desktop exceeds its reservation 10% of the time; their sum rarely does.
  advanced-probability:
    about: Fig. 5 violations, reserved-first (%)
    published: 19.1
    expected: 18.4
    tolerance: 0.4
  advanced-size:
    about: Fig. 5 their size (%)
    published: 18.9
    expected: 19
    tolerance: 0.4
  equal-cut-probability:
    about: Fig. 5 violations, equal-cut (%)
    published: 50
    expected: 51.3
    tolerance: 0.6
    note: &cut The paper calls this scheduler first-come, but its figures fit an equal cut.
  equal-cut-size:
    about: Fig. 5 their size (%)
    published: 12.1
    expected: 12.5
    tolerance: 0.6
    note: *cut
  proportional-probability:
    about: Fig. 5 violations, proportional (%)
    expected: 51.3
    tolerance: 0.6
    note: The same desktops go short as under an equal cut. Counting those that want nothing would give 52.5.
  proportional-size:
    about: Fig. 5 their size (%)
    expected: 9.2
    tolerance: 0.3
  first-come-probability:
    about: Fig. 5 violations, first-come (%)
    expected: 8.3
    tolerance: 0.3
  first-come-size:
    about: Fig. 5 their size (%)
    expected: 60.9
    tolerance: 1
  identical-1:
    about: Fig. 12 violations, 1 identical desktop (%)
    expected: 50
    tolerance: 0.15
  identical-2:
    about: Fig. 12 violations, 2 identical desktops (%)
    expected: 37.5
    tolerance: 0.15
  identical-3:
    about: Fig. 12 violations, 3 identical desktops (%)
    expected: 31.72317454
    tolerance: 0.15
    note: The value is exact. The appendix's equations put means in place of random variables, and give 30.95.
  identical-4:
    about: Fig. 12 violations, 4 identical desktops (%)
    expected: 28.16
    tolerance: 0.2
  identical-5:
    about: Fig. 12 violations, 5 identical desktops (%)
    expected: 25.71
    tolerance: 0.2
  identical-10:
    about: Fig. 12 violations, 10 identical desktops (%)
    expected: 19.42
    tolerance: 0.2
  identical-20:
    about: Fig. 12 violations, 20 identical desktops (%)
    expected: 14.56
    tolerance: 0.2
  allocation-order:
    about: 5.2 violations, pack > random > spread (%)
    published: 12 > 6.3 > 2
    kind: order only
    note: &levels The order holds, but each level is about 4 points above the published one.
  pack-violations:
    about: 5.2 violations, pack (%)
    published: 12
    expected: 16
    tolerance: 0.5
    kind: order only
    note: *levels
  random-violations:
    about: 5.2 violations, random (%)
    published: 6.3
    expected: 10.4
    tolerance: 0.5
    kind: order only
    note: *levels
  spread-violations:
    about: 5.2 violations, spread (%)
    published: 2
    expected: 5.6
    tolerance: 0.5
    kind: order only
    note: *levels
  pack-blocking:
    about: 5.2 blocking, pack (%)
    published: 0
    expected: 0
    tolerance: 0.3
  random-blocking:
    about: 5.2 blocking, random (%)
    published: 0.3
    expected: 0.1
    tolerance: 0.3
  spread-blocking:
    about: 5.2 blocking, spread (%)
    published: 0.6
    expected: 1.7
    tolerance: 0.3
    kind: order only
  pack-utilization:
    about: 5.2 utilisation, pack (%)
    published: 88.5
    expected: 87.8
    tolerance: 0.5
  random-utilization:
    about: 5.2 utilisation, random (%)
    published: 88.5
    expected: 88.8
    tolerance: 0.5
  spread-utilization:
    about: 5.2 utilisation, spread (%)
    published: 88.5
    expected: 87
    tolerance: 0.5
  unbalanced-50:
    about: 6.2 violations at 50%, no reallocation (%)
    published: 14.4
    expected: 2.6
    tolerance: 0.3
    kind: order only
    note: &third Only the direction holds. The published levels resemble the first 30 s, not the first third of the run.
  balanced-50:
    about: 6.2 the same, reallocating every second (%)
    published: 4.65
    expected: 2
    tolerance: 0.3
    kind: order only
    note: *third
  balancing-helps-50:
    about: 6.2 reallocation cuts violations at 50%
    published: 14.4 > 4.65
    kind: order only
    note: *third
  balancing-migrations-50:
    about: 6.2 migrations at 50%, within a factor of 2
    published: 34
    atLeast: 17.0
    atMost: 68
  unbalanced-60:
    about: 6.2 violations at 60%, no reallocation (%)
    published: 29.5
    expected: 6.1
    tolerance: 0.5
    kind: order only
    note: *third
  balanced-60:
    about: 6.2 the same, reallocating every second (%)
    published: 14.8
    expected: 5.3
    tolerance: 0.5
    kind: order only
    note: *third
  balancing-helps-60:
    about: 6.2 reallocation cuts violations at 60%
    published: 29.5 > 14.8
    kind: order only
    note: *third
  balancing-migrations-60:
    about: 6.2 migrations at 60%, within a factor of 2
    published: 41
    atLeast: 20.5
    atMost: 82
  reference-blocking:
    about: 7.2 no consolidation, blocking (%)
    published: 5.24
    expected: 5.5
    tolerance: 1.4
    kind: calibrated
    note: &scale The paper gives no arrival rate or window. The rate is fitted to its blocking of 5.24%, and the saving depends on both.
  reference-violations:
    about: 7.2 no consolidation, violations (%)
    published: 3.38
    expected: 2.1
    tolerance: 0.4
    kind: order only
    note: &lower Consolidation raises violations and reallocation lowers them, as published, but every level is lower.
  forecast-saving:
    about: 7.2 forecast, energy saved (%)
    published: 36.6
    expected: 37
    tolerance: 4
    kind: calibrated
    note: *scale
  forecast-hosts:
    about: 7.2 forecast, hosts online
    published: 24.1
    expected: 23
    tolerance: 1.6
    kind: calibrated
    note: *scale
  forecast-blocking:
    about: 7.2 forecast, blocking (%)
    published: 5.66
    expected: 8.6
    tolerance: 1.1
    kind: erratum
    note: Does not hold. Consolidation costs 3 points of blocking, not 0.4.
  forecast-violations:
    about: 7.2 forecast, violations (%)
    published: 5.12
    expected: 3.2
    tolerance: 0.4
    kind: order only
    note: *lower
  forecast-migrations:
    about: 7.2 forecast, migrations
    published: 1405
    expected: 1690
    tolerance: 170
    kind: calibrated
    note: *scale
  both-saving:
    about: 7.2 with reallocation, energy saved (%)
    published: 21.8
    expected: 37.3
    tolerance: 6
    kind: erratum
    note: Does not hold. With the same 24.1 hosts, a few thousand migrations cannot cost 15 points of energy.
  both-violations:
    about: 7.2 with reallocation, violations (%)
    published: 4.5
    expected: 3
    tolerance: 0.6
    kind: order only
    note: *lower
  both-migrations:
    about: 7.2 with reallocation, migrations
    published: 4237
    expected: 3040
    tolerance: 500
    kind: order only
  adaptive-saving:
    about: 7.2 adaptive thresholds, energy saved (%)
    published: about 0
    atLeast: 10
    kind: erratum
    note: Does not hold. Adaptive thresholds do save energy.
  adaptive-blocking:
    about: 7.2 blocking, adaptive > forecast (%)
    published: 34.35 > 5.66
    kind: order only
  adaptive-migrations:
    about: 7.2 migrations, adaptive > forecast
    published: 178687 > 1405
    kind: order only
