import matplotlib
import matplotlib.pyplot as plt
import pytest

from coretoolkit import datasets

matplotlib.use("agg")


@pytest.fixture
def cars():
    return datasets.load("mtcars")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
