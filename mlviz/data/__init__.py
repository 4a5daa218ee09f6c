"""Where data comes from, and how a table becomes the arrays that a model is fitted on."""
