REASONS = {"mlp.bad_sizes": lambda r, s: "0" in dict(r.asked)["hidden_layer_sizes"].split("_")}
