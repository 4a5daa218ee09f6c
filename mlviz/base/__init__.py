"""Settings, errors and calls: what every other package builds on."""
