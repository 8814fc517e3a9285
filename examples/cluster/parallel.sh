#!/bin/sh
# Counts 14×14 in eight shards, one for each core at a time, and joins them.
parallel knightly count 14 --threads 1 --shard {}/8 -o {}.shard ::: $(seq 0 7) && knightly merge [0-7].shard "$@"
