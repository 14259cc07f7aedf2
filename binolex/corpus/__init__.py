"""From files to a corpus, in this order:

    inputs/      paths, archives and encodings, to a `TextFile`
    readers/     a module for each format, which yields documents, passages and sentences
    parsing      groups those into batches of sentences and tokens
    extraction/  finds the coordinations in a batch
    ingest/      runs the steps above in workers, and writes the batches to the store

`ngrams/` imports counts that have no text, and `sample` makes the bundled sample's store.
"""
