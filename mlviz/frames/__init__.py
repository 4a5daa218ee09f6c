"""The typed messages for the browser, and how each is made. Nothing here imports Streamlit."""
