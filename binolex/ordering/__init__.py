"""Which way round words go.

`order`, `lists`, `norms` and `sheets` take the questions, and `routing` finds the counts and the
model that suit each. Of the `models/`, `backoff` is the paper's and needs only counts. A `mixture`
weighs the sources in `evidence/`, which read the `knowledge/` that `learning/` built. `scales` and
the `context` may then change an answer, and `asking` makes a record of it.
"""
