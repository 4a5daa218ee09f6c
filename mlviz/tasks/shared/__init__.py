"""What several algorithms or pages really share."""
