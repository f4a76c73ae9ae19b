from svmviz.hosts.streamlit.page import run

run("start")
