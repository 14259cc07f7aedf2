- id: binolex
  name: binolex
  description: Find pairs, lists and adjectives that go against their usual order, as "cons and pros" does
  entry: binolex check --quiet
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|rst|tex|html?|txt|docx)$
  require_serial: true
