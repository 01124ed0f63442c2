# CloudSim 4.0's results for the PlanetLab day 20110303, for "virga reproduce planetlab --trace PATH".
# They are measurements of its example programs, and depend on faults that the preset leaves out.
paper: Beloglazov and Buyya's PlanetLab benchmark, against CloudSim 4.0
claims:
  alive:
    about: VMs alive at the end of the day
    published: 521
    expected: 1052
    kind: erratum
    note: &faults CloudSim ends a VM at two zero samples in a row, wakes hosts as if that cost nothing, does not meter its first step, and empties hosts that it has just chosen as targets. The rows marked "as CloudSim" do all four.
  none-energy:
    about: none, energy (kWh)
    published: 802.75
    atLeast: 802.75
    kind: erratum
    note: *faults
  threshold-energy:
    about: threshold, energy (kWh)
    published: 192.62
    atMost: 192.62
    kind: erratum
    note: *faults
  threshold-migrations:
    about: threshold, migrations
    published: 26711
    tolerance: 25%
    kind: order only
    note: &cancel The first two faults pull in opposite directions, so agreement without them confirms little.
  mad-energy:
    about: mad, energy (kWh)
    published: 185.79
    atMost: 185.79
    kind: erratum
    note: *faults
  mad-migrations:
    about: mad, migrations
    published: 26556
    tolerance: 25%
    kind: order only
    note: *cancel
  iqr-energy:
    about: iqr, energy (kWh)
    published: 189.98
    atMost: 189.98
    kind: erratum
    note: *faults
  iqr-migrations:
    about: iqr, migrations
    published: 26282
    tolerance: 25%
    kind: order only
    note: *cancel
  regression-energy:
    about: regression, energy (kWh)
    published: 163.48
    tolerance: 6%
    kind: order only
    note: *cancel
  regression-migrations:
    about: regression, migrations
    published: 27859
    atMost: 27859
    kind: erratum
    note: *faults
  order:
    about: Energy, threshold > iqr > mad > regression
    published: 193 > 190 > 186 > 163
  cloudsim-alive:
    about: As CloudSim, VMs alive
    published: 521
  cloudsim-none-energy:
    about: As CloudSim, none, energy (kWh)
    published: 802.75
    tolerance: 6%
  cloudsim-threshold-energy:
    about: As CloudSim, threshold, energy (kWh)
    published: 192.62
    tolerance: 6%
  cloudsim-threshold-migrations:
    about: As CloudSim, threshold, migrations
    published: 26711
    tolerance: 25%
  cloudsim-mad-energy:
    about: As CloudSim, mad, energy (kWh)
    published: 185.79
    tolerance: 6%
  cloudsim-mad-migrations:
    about: As CloudSim, mad, migrations
    published: 26556
    tolerance: 25%
  cloudsim-iqr-energy:
    about: As CloudSim, iqr, energy (kWh)
    published: 189.98
    tolerance: 6%
  cloudsim-iqr-migrations:
    about: As CloudSim, iqr, migrations
    published: 26282
    tolerance: 25%
  cloudsim-regression-energy:
    about: As CloudSim, regression, energy (kWh)
    published: 163.48
    tolerance: 6%
  cloudsim-regression-migrations:
    about: As CloudSim, regression, migrations
    published: 27859
    tolerance: 25%
