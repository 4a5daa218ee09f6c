"""What each page shows for a link, and the session that answers a browser's requests."""
