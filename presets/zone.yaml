# 20 m1.small instances in EC2's us-east-1c of 2013, 70-90% full: which CPUs, and how fast?
# From O'Loughlin and Gillam, "Performance Prediction for Unseen Virtual Machines".
model: zone
trials: 50000
zone: us-east-1c
request: { type: m1.small, count: 20 }
offer:
  atLeast: 15
  confidence: 95%
  deadline: 550s             # not from the paper: only the E5507 is slower than this

placement: random            # the chance scheduler
load:
  share: { dist: uniform, min: 70%, max: 90% }
  types: [m1.medium, m1.large, m1.xlarge]
  batch: 20

fleet:
  size: 1000
  hosts:                     # Table 1: bzip2 on 540 m1.small instances, April 2013
    E5430:   { cores: 8, runtime: { dist: normal, mean: 445s, sd: 14s } }
    E5-2650: { cores: 8, runtime: { dist: normal, mean: 470s, sd: 13s } }
    E5645:   { cores: 8, runtime: { dist: normal, mean: 510s, sd: 11s } }
    E5507:   { cores: 8, runtime: { dist: normal, mean: 621s, sd: 28s } }

types:                       # the paper gives no prices; these are only examples
  m1.small:  { cores: 1, price: 0.06/h }
  m1.medium: { cores: 1, price: 0.12/h }
  m1.large:  { cores: 2, price: 0.24/h }
  m1.xlarge: { cores: 4, price: 0.48/h }

survey:                      # Table 2: September 2013
  us-east-1a:
    m1.small:  { instances: 150, cpus: { E5645: 98%, E5507: 2% } }
    m1.medium: { instances: 150, cpus: { E5-2650: 85%, E5645: 15% } }
    m1.large:  { instances: 150, cpus: { E5-2650: 67%, E5645: 33% } }
  us-east-1c:
    m1.small:  { instances: 150, cpus: { E5430: 25%, E5645: 26%, E5507: 49% } }
    m1.medium: { instances: 150, cpus: { E5430: 24%, E5-2650: 1%, E5645: 39%, E5507: 36% } }
    m1.large:  { instances: 150, cpus: { E5430: 14%, E5645: 7%, E5507: 79% } }
