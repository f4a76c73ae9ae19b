from svmviz.hosts.streamlit.page import run

run("all_columns")
