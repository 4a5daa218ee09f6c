"""Maximum likelihood: fitting a normal curve by hand."""
