//! Finished work on disk: checkpoints and shards.
