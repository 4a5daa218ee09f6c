"""Arrays in, Plotly figures out. They are plain dicts: validating one costs more than a fit."""
