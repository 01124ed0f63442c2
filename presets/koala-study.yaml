# NIST's sensitivity study of Koala: 20 factors in 256 one-year runs (over an hour of CPU)
# The report does not print its design. These generators were recovered from its Figure 4.
extends: koala

study:
  streams: independent
  design:
    use: fractional
    generators: [123, 124, 125, 126, 127, 128, 234, 235, 236, 237, 238, 345]
  factors:
    x1-users:
      minus: { users.count: 1250 }
      plus: { users.count: 2500 }
    x2-user-types:
      minus: { users.mix.use: fixed }
      plus: { users.mix: { use: switching, periods: 8, types: [3, 18], seed: 1 } }
    x3-holding-time:
      minus: { users.holdTime.mean: 4h }
      plus: { users.holdTime.mean: 32h }
    x4-demand-changes:
      minus: { users.change: null }
      plus: { users.change: { chance: 50%, grow: 50%, by: { dist: uniform, min: 20%, max: 50% } } }
    x5-ill-formed-requests:
      minus: { users.illFormed: 0.1% }
      plus: { users.illFormed: 2% }
    x6-cluster-choice:
      minus: { clusterChoice: least-full }
      plus: { clusterChoice: percent-allocated }
    x7-cloud-reconfiguration:
      minus: { cloud.reconfiguration: null }
      plus:
        cloud.reconfiguration: { every: { dist: exponential, mean: 720h }, grow: 50%, by: 20% }
    x8-cluster-size:
      minus: { fleet.clusters: 100, fleet.nodesPerCluster: 100, fleet.minClusters: 50, fleet.maxClusters: 100 }
      plus: { fleet.clusters: 10, fleet.nodesPerCluster: 1000, fleet.minClusters: 5, fleet.maxClusters: 15 }
    x9-uniform-clusters:
      minus: { fleet.sizes: 80/20 }
      plus: { fleet.sizes: uniform }
    x10-platforms:
      minus: { fleet.platforms: { C8: { weight: 0 }, C14: { weight: 0 }, C18: { weight: 0 } } }
      plus: { fleet.platforms: { C8: { weight: 1 }, C14: { weight: 1 }, C18: { weight: 1 } } }
    x11-cluster-reconfiguration:
      minus: { clusters.reconfiguration: null }
      plus:
        clusters.reconfiguration: { every: { dist: exponential, mean: 168h }, grow: 50%, by: 20% }
    x12-node-refusals:
      minus: { nodes.refusal: 0.1% }
      plus: { nodes.refusal: 2% }
    x13-node-failures:
      minus: { failures.every.mean: 8000h }
      plus: { failures.every.mean: 400h }
    x14-component-failures:
      minus: { nodes.componentFailures.every.mean: 8000h }
      plus: { nodes.componentFailures.every.mean: 400h }
    x15-cloud-sites:
      minus: { network.layout: single-site }
      plus: { network.layout: site-per-cluster }
    x16-inter-site-latency:
      minus: { network.betweenSites.multiplier: 1 }
      plus: { network.betweenSites.multiplier: 10 }
    x17-intra-site-latency:
      minus: { network.withinSites.multiplier: 1 }
      plus: { network.withinSites.multiplier: 10 }
    x18-inter-site-loss:
      minus: { network.betweenSites.loss: 0.1% }
      plus: { network.betweenSites.loss: 2% }
    x19-intra-site-loss:
      minus: { network.withinSites.loss: 0.1% }
      plus: { network.withinSites.loss: 2% }
    x20-cuts:
      minus: { network.cuts.every.mean: 22800h }
      plus: { network.cuts.every.mean: 1140h }
