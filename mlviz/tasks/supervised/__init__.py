"""What the pages that predict a target share: scores, thresholds, mistakes and scripts."""
