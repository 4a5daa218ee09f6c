"""Where and when work runs: the cache, the scheduler, the workers and the memory budget."""
