from mlviz.hosts.streamlit.page import show

show("reduction")
