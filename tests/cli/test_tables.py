import math

import pytest

from binolex.cli.tables import print_table


@pytest.mark.parametrize(
    ("column", "shown"),
    [
        ([0.5, 7.8171], ["0.500", "7.817"]),
        ([7.8171, 11.6], ["7.82", "11.60"]),
        ([13211.46, 10.0, 0.0], ["13211.5", "10.0", "0.0"]),
        ([-250.0, 0.012], ["-250.000", "0.012"]),
        ([9.9996, 20.0], ["10.0", "20.0"]),
        ([0.5, 0.000039], ["0.500", "3.9e-05"]),
        ([0.25, math.inf, 594], ["0.250", "inf", "594"]),
    ],
)
def test_a_column_has_one_number_of_decimals(column, shown, capsys):
    print_table(["figure", "share"], [[value, 0.1] for value in column])
    lines = capsys.readouterr().out.splitlines()[1:]
    assert [line.split() for line in lines] == [[cell, "0.100"] for cell in shown]


def test_a_limit_leaves_a_summary_whole_and_is_noted_once(cli):
    command = ["compare", "genre=news", "genre=talk", "--format", "json"]
    whole, cut = cli(*command), cli(*command, "--limit", "2")
    summary = [row for row in whole.rows if row["table"] == "agreement"]
    assert len(summary) > 2
    assert cut.rows == whole.rows[: len(summary) + 2]
    table = cli(*command[:3], "--limit", "2")
    assert summary[-1]["measure"] in table.out
    assert table.err.count("Stopped after") == cut.err.count("Stopped after") == 1
