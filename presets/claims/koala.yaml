# Effects are δ: the mean at plus less the mean at minus, as a percentage of the grand mean.
# NIST's random schedule of type mixes is unpublished, so many sizes cannot be met and only signs are.
paper: 'Mills, Filliben and Dabrowski, "Assessing Effects of Asymmetries, Dynamics, and Failures on a Cloud Simulator", NIST TN 1857'
claims:
  leading-factors:
    about: The six leading factors by Δ, in any order (Table 31)
    published: x2, x10, x1, x3, x8, x19
    kind: order only
  x2-rank: { about: Place of x2 by Δ (Table 31), published: '1', atMost: 3, kind: order only }
  x5-influence: { about: 'Δ of x5, % (Table 31)', published: '0', atMost: 11 }
  x17-influence: { about: 'Δ of x17, % (Table 31)', published: '0', atMost: 11 }

  # Sizes, from Table 27
  y41-x1: { about: 'δ of VMs obtained (y41) by x1', published: '-40', tolerance: '15' }
  y41-x3: { about: 'δ of VMs obtained (y41) by x3', published: '-16', tolerance: '15' }
  y41-x8: { about: 'δ of VMs obtained (y41) by x8', published: '8', tolerance: '15' }
  y41-x10: { about: 'δ of VMs obtained (y41) by x10', published: '-36', tolerance: '15' }
  y10-x1: { about: 'δ of core use (y10) by x1', published: '7', tolerance: '8' }
  y10-x2: { about: 'δ of core use (y10) by x2', published: '-5', tolerance: '8' }
  y10-x3: { about: 'δ of core use (y10) by x3', published: '0', tolerance: '8' }
  y10-x8: { about: 'δ of core use (y10) by x8', published: '3', tolerance: '8' }
  y10-x10: { about: 'δ of core use (y10) by x10', published: '0', tolerance: '8' }
  y12-x1: { about: 'δ of disk use (y12) by x1', published: '5', tolerance: '6' }
  y12-x3: { about: 'δ of disk use (y12) by x3', published: '1', tolerance: '6' }
  y12-x8: { about: 'δ of disk use (y12) by x8', published: '5', tolerance: '6' }
  y12-x10: { about: 'δ of disk use (y12) by x10', published: '-39', tolerance: '6' }
  y4-x3:
    about: δ of arrival rate (y4) by x3
    published: '-131'
    tolerance: '10'
    kind: erratum
    note: The text gives 8 h as the minus level of x3 and Table 9 gives 4 h. Only 4 h gives this effect.
  y4-x8: { about: 'δ of arrival rate (y4) by x8', published: '-1', tolerance: '10' }
  y4-x1: { about: 'δ of arrival rate (y4) by x1', published: '60', tolerance: '25' }
  y4-x10: { about: 'δ of arrival rate (y4) by x10', published: '-9', atLeast: -34, atMost: 0 }
  y25-x8: { about: 'δ of cluster chosen rate (y25) by x8', published: '146', tolerance: '25', kind: calibrated, note: A cluster counts as chosen only when its offer ends in a grant. Counting every attempt gives 105. }

  # Signs, from Tables 27 to 30
  y25-x1: { about: 'δ of cluster chosen rate (y25) by x1', published: '43', atLeast: 0, kind: order only }
  y25-x10: { about: 'δ of cluster chosen rate (y25) by x10', published: '28', atLeast: 0, kind: order only }
  y41-x2: { about: 'δ of VMs obtained (y41) by x2', published: '-85', atMost: 0, kind: order only }
  y4-x2: { about: 'δ of arrival rate (y4) by x2', published: '-25', atMost: 0, kind: order only }
  y35-x2: { about: 'δ of share of M2 xlarge (y35) by x2', published: '110', atLeast: 0, kind: order only }
  y27-x1: { about: 'δ of spread of full offers (y27) by x1', published: '-75', atMost: 0, kind: order only }
  y27-x2: { about: 'δ of spread of full offers (y27) by x2', published: '-116', atMost: 0, kind: order only }
  y27-x6: { about: 'δ of spread of full offers (y27) by x6', published: '-39', atMost: 0, kind: order only }
  y27-x10: { about: 'δ of spread of full offers (y27) by x10', published: '-100', atMost: 0, kind: order only }
  y7-x1: { about: 'δ of cluster reallocation (y7) by x1', published: '85', atLeast: 0, kind: order only }
  y7-x2: { about: 'δ of cluster reallocation (y7) by x2', published: '111', atLeast: 0, kind: order only }
  y7-x3: { about: 'δ of cluster reallocation (y7) by x3', published: '-64', atMost: 0, kind: order only }
  y7-x8: { about: 'δ of cluster reallocation (y7) by x8', published: '-65', atMost: 0, kind: order only }
  y7-x10: { about: 'δ of cluster reallocation (y7) by x10', published: '58', atLeast: 0, kind: order only }
  y7-x19: { about: 'δ of cluster reallocation (y7) by x19', published: '72', atLeast: 0, kind: order only }
  y22-x12: { about: 'δ of node reallocation (y22) by x12', published: '35', atLeast: 0, kind: order only }
  y22-x19: { about: 'δ of node reallocation (y22) by x19', published: '73', atLeast: 0, kind: order only }
  y43-x3: { about: 'δ of early termination (y43) by x3', published: '138', atLeast: 0, kind: order only }
  y43-x13: { about: 'δ of early termination (y43) by x13', published: '59', atLeast: 0, kind: order only }
  y18-x7: { about: 'δ of variance of disk use (y18) by x7', published: '108', atLeast: 0, kind: calibrated, note: Removed clusters count as empty in the variance. Without them the effect is -8. }
  y42-x19: { about: 'δ of response time (y42) by x19', published: '66', atLeast: 0, kind: order only }
  y44-x3: { about: 'δ of extension give-ups (y44) by x3', published: '135', atLeast: 0, kind: order only }
  y44-x8: { about: 'δ of extension give-ups (y44) by x8', published: '-82', atMost: 0, kind: order only }
  y44-x11: { about: 'δ of extension give-ups (y44) by x11', published: '76', atLeast: 0, kind: calibrated, note: A user asks for all the further VMs that it wants or none. If it takes any number the effect is -127. }
  y44-x13: { about: 'δ of extension give-ups (y44) by x13', published: '-95', atMost: 0, kind: order only }
  y44-x14: { about: 'δ of extension give-ups (y44) by x14', published: '-51', atMost: 0, kind: order only }
  y22-order:
    about: x19 moves node reallocation (y22) more than x12 does
    published: 73 against 35
    kind: order only
