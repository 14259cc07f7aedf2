import numpy as np
import pytest
import statsmodels.api as sm

from binolex.analysis.regression import linear, logistic


def figures(estimates):
    return np.array([[e.weight, e.standard_error, e.low, e.high, e.z, e.p] for e in estimates])


def theirs(fit):
    return np.column_stack([fit.params, fit.bse, fit.conf_int(), fit.tvalues, fit.pvalues])


def fractional(shares, features, **errors):
    return sm.GLM(shares, features, sm.families.Binomial()).fit(tol=1e-12, **errors)


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    features = rng.integers(-1, 2, (120, 3)).astype(float)
    features[:, 2] += features[:, 1]
    chances = 1 / (1 + np.exp(-features @ [0.8, -0.3, 0.2] + rng.normal(size=120)))
    return features, rng.binomial(20, chances) / 20


def test_the_logistic_fit_is_that_of_statsmodels(data):
    features, shares = data
    found = logistic(features, shares, np.arange(120))
    assert figures(found) == pytest.approx(
        theirs(fractional(shares, features, cov_type="HC0")), rel=1e-5
    )
    explained = sm.OLS(features[:, 2], features[:, :2]).fit().rsquared
    assert found[2].vif == pytest.approx(1 / (1 - explained))


def test_the_linear_fit_is_that_of_statsmodels(data):
    features, shares = data
    fit = sm.OLS(shares, sm.add_constant(features)).fit(cov_type="HC3")
    assert figures(linear(features, shares)) == pytest.approx(theirs(fit)[1:], rel=1e-6)


def test_a_pair_that_is_listed_both_ways_adds_no_certainty(data):
    features, shares = data
    twice = logistic(
        np.vstack([features, -features]), np.r_[shares, 1 - shares], np.tile(np.arange(120), 2)
    )
    assert figures(twice) == pytest.approx(figures(logistic(features, shares, np.arange(120))))


def test_what_cannot_be_estimated_is_empty_and_says_why(data):
    features, shares = data
    shares[:6], never_wrong = 1, np.arange(120) < 6
    wider = np.column_stack([features, np.zeros(120), features[:, 0] - features[:, 1], never_wrong])
    *sound, unused, copy, endless = logistic(wider, shares, np.arange(120))
    assert [e.weight for e in (unused, copy, endless)] == [None] * 3
    assert ("the same" in unused.note, "repeats" in copy.note, "finite" in endless.note) == (
        True,
    ) * 3
    rest = fractional(shares[6:], features[6:], cov_type="HC0")
    assert figures(sound) == pytest.approx(theirs(rest), rel=1e-4)


def test_the_command_gives_statsmodels_values_for_a_sheet(data, write, cli):
    features, shares = data
    names = [a + b for a in "bcdfghjklm" for b in "aeiouybcdfgh"]
    rows = [
        f"x{name},y{name},{round(20 * share)},{round(20 - 20 * share)},{x:.0f},{y:.0f},{z:.0f}"
        for name, share, (x, y, z) in zip(names, shares, features, strict=True)
    ]
    header = "a,b,count_ab,count_ba,power,frequency,length,lapse,final_stress"
    write("coded.csv", "\n".join([header, *(f"{row},0,0" for row in rows)]))
    result = cli("evaluate", "constraints", "coded.csv", "--format", "json")
    columns = ("weight", "standard_error", "low", "high", "z", "p")
    found = np.array([[row[name] for name in columns] for row in result.rows[:3]])
    assert found == pytest.approx(theirs(fractional(shares, features, cov_type="HC0")), rel=1e-5)
    assert "variance inflation" in result.err
    assert "lapse: it is the same for every pair" in cli("evaluate", "constraints", "coded.csv").err
