"""What the forest classifier and regressor share."""
