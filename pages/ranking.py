from svmviz.hosts.streamlit.page import run

run("ranking")
