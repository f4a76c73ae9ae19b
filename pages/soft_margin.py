from svmviz.hosts.streamlit.page import run

run("soft_margin")
