"""What the support vector classifier and regressor share."""
