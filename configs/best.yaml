# auto with more time: ten networks, which each see nine tenths of the rows, and grow larger.
members: 10
max_units: 256
unit_patience: 3
bins: 32
