# How a provider's scheduler changes what can be promised: packing keeps the means, but not the offer.
extends: zone
trials: 500
study:
  replications: 3
  factors:
    placement: [random, first-fit]
