from svmviz.hosts.streamlit.page import run

run("digits")
