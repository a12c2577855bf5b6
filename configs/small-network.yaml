# One network of at most 32 hidden units on the columns as they are, in place of auto's ensemble.
# docs/auto.md gives what that costs in accuracy.
algorithm: auto
members: 1
max_units: 32
bins: 0
rule_trees: 0
stage_steps: 500    # A small network needs longer stages, and can afford them.
dropout: 0.05
