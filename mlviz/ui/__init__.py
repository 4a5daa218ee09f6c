"""The Streamlit pages. No other package imports Streamlit."""
