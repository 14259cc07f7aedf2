"""Spelling, sentences, tokens, lemmas and sounds: what is known of a language without a corpus."""
