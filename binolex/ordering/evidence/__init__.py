"""The sources of evidence that a mixed model weighs, a module each."""
