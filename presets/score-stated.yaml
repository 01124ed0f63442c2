# The score preset with the wattages that SCORE's text states, which its tables did not use.
extends: score

fleet:
  hosts:
    standard:
      # 70 W for an idle core, 150 W for a busy one, and 160 W a core in transition.
      power: { idle: 280W, peak: 600W, asleep: 10W, transition: 640W }
      energyFactor: null
