"""The associative model: graded classes of words and of contexts, and what fills a gap.

`model` reads what `learning/` built, and `queries/` asks it. A context has a `projection`, which
gives its `context_classes`. `blocking` finds its like by the `measures`, and `analogy` lets those
vote. For a gap, the `experts` score each word from the `gap_features`, and the `mixer` weighs them.
A word's tokens are divided among its `uses`, and then its `senses`.
"""
