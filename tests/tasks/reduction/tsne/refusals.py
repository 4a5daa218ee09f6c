REASONS = {"tsne.too_perplexed": lambda r, s: s["perplexity"] >= len(r.data)}
