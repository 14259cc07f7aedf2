"""Which way round two words go: `models` weigh `evidence`, from `knowledge` that was learned."""
