from svmviz.hosts.streamlit.page import run

run("regression")
