"""Naive Bayes: Gaussian, multinomial and Bernoulli."""
