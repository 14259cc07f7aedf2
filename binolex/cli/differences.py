"""Prints the pairs whose order differs between two sides."""

import binolex

DIFFERENCE = (
    *("binomial", "change", "first_ab", "first_ba", "first_share"),
    *("second_ab", "second_ba", "second_share", "p", "q"),
)


def how_many_differ(differences: list["binolex.Difference"]) -> str:
    sure = sum(difference.q < 0.05 for difference in differences)
    return f"Pairs common on both sides: {len(differences):,}. Different at q < 0.05: {sure:,}."
