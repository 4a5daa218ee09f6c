"""The textbook versions on screen: their replays, and what agreeing with a library means."""
