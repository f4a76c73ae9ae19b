from svmviz.hosts.streamlit.page import run

run("one_class")
