# The claims of O'Loughlin and Gillam's paper. Where it gives no figure or a wrong one, the value to
# meet is calculated, or comes from a separately written simulation.
paper: O'Loughlin and Gillam, Performance Prediction for Unseen Virtual Machines
claims:
  # Table 3, to four standard errors of 50,000 trials.
  small-E5430:  { about: "m1.small on E5430, mean of 20", published: "5.00", expected: 5, tolerance: 0.04 }
  small-E5645:  { about: m1.small on E5645, published: 5.197, expected: 5.2, tolerance: 0.04 }
  small-E5507:  { about: m1.small on E5507, published: 9.795, expected: 9.8, tolerance: 0.04 }
  small-total:
    about: m1.small on all three
    published: 19.992
    expected: 20
    tolerance: 1e-9
    kind: erratum
    note: Every request holds 20 instances, but the first row of Table 3 adds up to less.
  medium-E5430: { about: "m1.medium on E5430, in the m1.small zone", published: 5.0114, expected: 5, tolerance: 0.04 }
  medium-E5645: { about: m1.medium on E5645, published: 5.195, expected: 5.2, tolerance: 0.04 }
  medium-E5507: { about: m1.medium on E5507, published: 9.793, expected: 9.8, tolerance: 0.04 }
  large-E5430:  { about: "m1.large on E5430, in the m1.small zone", published: 5.008, expected: 5, tolerance: 0.04 }
  large-E5645:  { about: m1.large on E5645, published: 5.192, expected: 5.2, tolerance: 0.04 }
  large-E5507:  { about: m1.large on E5507, published: 9.799, expected: 9.8, tolerance: 0.04 }
  surveyed-medium:
    about: m1.medium on E5507, by its own row of Table 2
    published: 9.793
    expected: 7.2
    tolerance: 0.12
    kind: erratum
    note: &proportions The text gives each type its own proportions, but all of Table 3 has those of m1.small.
  surveyed-large:
    about: m1.large on E5507, by its own row of Table 2
    published: 9.799
    expected: 15.8
    tolerance: 0.12
    kind: erratum
    note: *proportions

  # Sections 6 and 7. A statistic of 34.53 is the 0.1% point on 13 degrees of freedom.
  small-variance:    { about: "Variance on E5430, m1.small", published: binomial, expected: 3.75, tolerance: 0.12 }
  large-variance:    { about: "Variance on E5430, m1.large", published: binomial, expected: 3.75, tolerance: 0.12 }
  small-chi-squared: { about: "Chi-squared against B(20, 0.25), m1.small", published: fits, atMost: 34.53 }
  large-chi-squared: { about: "Chi-squared against B(20, 0.25), m1.large", published: 17.99, atMost: 34.53 }
  degrees:
    about: Its degrees of freedom
    published: 20
    expected: 13
    kind: erratum
    note: Seven of the paper's 21 cells expect under 2 requests, too few for the test. Its conclusion survives pooling.
  empty-chi-squared: { about: "Chi-squared against the hypergeometric, empty", published: fits, atMost: 34.53 }
  unequal-empty:
    about: On E5645 with 12-core hosts, empty
    published: by cores, 6.9
    expected: 5.2
    tolerance: 0.07
    kind: erratum
    note: Section 6 reasons from drawing cores, but the chance scheduler draws hosts. The two agree only for equal hosts.

  # Section 8.
  three-to-seven:
    about: P(3 to 7 on E5430)
    published: 0.673
    expected: 0.806928
    tolerance: 1e-6
    kind: erratum
    note: &range The published figure is P(4 to 7). The count is in range four times in five, not two in three.
  three-to-seven-trials:
    about: The same, from the trials
    published: 0.673
    expected: 0.806928
    tolerance: 0.008
    kind: erratum
    note: *range
  hundred-expected:
    about: Expected on E5645, of 100
    published: 24
    expected: 26
    kind: erratum
    note: Table 2 gives 26%, and the published (25, 24, 49) does not add up to 100.
  hundred-p: { about: "p for the sample (21, 29, 50)", published: fits, expected: 0.6, tolerance: 0.005 }
  table4-small-row:
    about: p for Table 4 by the m1.small row
    published: fits
    atMost: 1e-6
    kind: erratum
    note: The samples of Table 4 are m1.large. They reject the prediction that they are set beside, and fit their own row.
  table4-large-row: { about: p for Table 4 by the m1.large row, expected: 0.25, tolerance: 0.005 }

  # The offer of section 11, for which the paper gives no time.
  offer:          { about: "T for 15 of 20 at 95% (s)", expected: 636.92, tolerance: 0.01 }
  offer-trials:   { about: "The same, from the trials (s)", expected: 636.92, tolerance: 1 }
  offer-coverage: { about: Share of requests that meet it, expected: 0.95, tolerance: 0.004 }
  offer-10:       { about: T for 10 of 20 (s), expected: 605.67, tolerance: 0.01 }
  offer-20:       { about: T for 20 of 20 (s), expected: 692.69, tolerance: 0.01 }
  offer-1a:       { about: T for 15 of 20 in us-east-1a (s), expected: 522.82, tolerance: 0.01 }
  survey-offer:    { about: T allowing for a survey of 150 (s), expected: 637.07, tolerance: 0.1 }
  survey-coverage: { about: Real confidence of the plain T, expected: 0.949, tolerance: 0.0005 }
  survey-variance: { about: Beta-binomial variance on E5430, expected: 4.2265, tolerance: 1e-4 }
  survey-three-to-seven: { about: Beta-binomial P(3 to 7), expected: 0.7788, tolerance: 1e-4 }

  # What sections 8 and 9 leave open.
  packed-offer:    { about: T under first fit (s), expected: 643, tolerance: 1.5 }
  packed-variance: { about: Variance on E5430 under first fit, expected: 26.8, tolerance: 1.5 }
  packed-coverage: { about: Share that meets the plain T under first fit, expected: 0.875, tolerance: 0.015 }
  unequal-loaded:  { about: "On E5645 with 12-core hosts, loaded", expected: 6.4, tolerance: 0.15 }
  one-size-mean:   { about: On E5430 with one size per host, expected: 5, tolerance: 0.07 }
