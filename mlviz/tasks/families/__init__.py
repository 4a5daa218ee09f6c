"""What related algorithms share across pages: trees, boosting, linear models and kernels."""
