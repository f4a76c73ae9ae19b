from svmviz.hosts.streamlit.join import run

run()
