"""The least that Streamlit can do for a stage: one component with 15 kB of data, in a fragment."""

import numpy as np
import streamlit as st


@st.cache_resource
def parts():
    script = "export default () => {}"
    filling = np.random.default_rng(0).bytes(7500).hex()
    return st.components.v2.component("svm_stage", js=script), filling


@st.fragment
def stage():
    component, filling = parts()
    changes = st.session_state.get("stage", {}).get("queue", {}).get("changes", [{"number": 0}])
    scene = {"past": [], "id": ""}
    view = {"session": "", "at": "", "bulk": "", "scene": scene, "filling": filling}
    data = {"view": view | {"acknowledged": changes[-1]["number"]}, "afterword": {}, "rest": 0}
    component(key="stage", data=data, on_queue_change=lambda: None)


stage()
