import pytest
from matplotlib.image import imread

from binolex.cli.plots.figures import new_axes


@pytest.mark.parametrize(("x", "y"), [("a long name " * 12, ""), ("", "a long name " * 12)])
def test_a_long_label_is_not_cut_off(x, y, tmp_path):
    with new_axes(tmp_path / "a.png", "", x, y, (3, 2)):
        pass
    pixels = imread(tmp_path / "a.png")
    assert (pixels[[0, -1]] == 1).all() and (pixels[:, [0, -1]] == 1).all()


def test_an_endless_label_makes_no_endless_figure(tmp_path):
    with new_axes(tmp_path / "a.png", "", "a" * 2_000, "", (3, 2)):
        pass
    assert imread(tmp_path / "a.png").shape[1] < 20 * 300
