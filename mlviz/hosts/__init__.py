"""The places where the stage can live. Each joins a session to the browser."""
