"""What the nearest-neighbour classifier and regressor share."""
