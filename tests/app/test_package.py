import subprocess
import sys

import svmviz


def test_the_public_names_are_the_promised_ones_and_need_no_streamlit():
    promised = """DataError KernelPerceptron KernelSVM KernelSVR LinearSVM NuSVM OneClassSVM
        Perceptron RankSVM plot read_points"""
    assert svmviz.__all__ == promised.split()
    program = "import sys; from svmviz import *; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
