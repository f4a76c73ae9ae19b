"""Where a session runs: under Streamlit, in a notebook, or as an exported page."""
