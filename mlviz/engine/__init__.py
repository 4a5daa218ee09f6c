"""From a link to a result. The pages, the command and `mlviz.run` all come through here."""
