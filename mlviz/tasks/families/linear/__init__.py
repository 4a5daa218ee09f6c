"""What linear and logistic regression share."""
