from svmviz.hosts.streamlit.page import run

run("kernel_lab")
