"""The SQLite file, and all the SQL. schema/current.sql explains each table.

    file/     opens a store, migrates an older one, and encodes the blocks of tokens
    select/   turns a `Selection` of corpora and conditions into a `Subcorpus`, which is SQL
    read/     queries over a subcorpus: words, tokens, sentences and coordinations
    write/    the `Writer` that ingest, merge and export share; metadata and corrections
    sources/  which files a corpus holds, and which are versions or copies of one another
    models/   the arrays and settings of built models
    sharing/  merge and export, and the redaction of an export without text

A "type" is what equal tokens share, of words or of coordinations, and a "use" is one token of a
coordination. A source's `holds` is its `Coverage`: what can be counted in it.
"""
