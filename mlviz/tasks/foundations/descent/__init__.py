"""Batch, mini-batch and stochastic descent racing on one loss surface."""
