import subprocess
import sys

import svmviz


def test_the_public_names_are_the_promised_ones_and_need_no_streamlit():
    promised = """DataError KernelPerceptron KernelSVM KernelSVR LinearSVM NuSVM OneClassSVM
        Perceptron RankSVM formula_kernel playground plot read_points"""
    assert svmviz.__all__ == promised.split()
    program = "import sys; from svmviz import *; playground(); print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_without_anywidget_only_the_playground_fails_and_it_names_the_extra():
    program = "import sys; sys.modules['anywidget'] = None; from svmviz import *; playground()"
    done = subprocess.run([sys.executable, "-c", program], text=True, capture_output=True)
    assert done.stderr.strip().endswith('run: pip install ".[notebook]"')
