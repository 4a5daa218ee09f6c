"""Miners of frequent itemsets. `build` names the function; the page supplies the thresholds."""
