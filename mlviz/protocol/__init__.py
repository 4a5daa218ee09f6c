"""The typed messages between Python and the browser, and their encoding."""
