"""Streamlit as a host: the frame, the dialogs, and the tables and charts under the stage."""
