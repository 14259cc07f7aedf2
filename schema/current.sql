-- Today's schema, format 3. A new store is made from this file, and a test holds a migrated store to
-- it. The views at the end are the public interface; docs/store.md lists them.

-- Corpora, sources and documents

CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    kind TEXT NOT NULL, -- text, or ngrams
    origin TEXT, -- what the corpus is, and where it came from
    licence TEXT,
    -- Set in the export of one author's part of a corpus, so that it is damped as that part was.
    had_other_authors INTEGER NOT NULL DEFAULT 0
);

-- One version of a file.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    name TEXT NOT NULL,
    digest TEXT NOT NULL, -- SHA-256 of the content, decompressed, or a mark with "-withheld"
    file_digest TEXT NOT NULL, -- SHA-256 of the file as it lay on disk
    format TEXT NOT NULL,
    settings TEXT NOT NULL, -- the options that it was read with, as JSON
    has_text INTEGER NOT NULL DEFAULT 1,
    coverage TEXT, -- for n-grams, JSON: the cutoff, and which part of its set the file is
    is_partial INTEGER NOT NULL DEFAULT 0, -- whether it has only some of its file's documents
    holds INTEGER NOT NULL DEFAULT 0, -- what can be counted in it: `Coverage` in binolex/records.py
    reader_version INTEGER NOT NULL DEFAULT 1,
    marks TEXT NOT NULL, -- the random ids of this version, one from each store that read it
    earlier TEXT NOT NULL DEFAULT '', -- those of its earlier versions, and their digests' starts
    version INTEGER NOT NULL DEFAULT 0, -- how often it has been edited or renamed
    word_list TEXT -- shared by the sources whose counts of words one of them holds
);
CREATE INDEX sources_by_digest ON sources (digest, corpus_id);
CREATE INDEX sources_by_file_digest ON sources (file_digest, corpus_id);
CREATE INDEX sources_by_name ON sources (name);
CREATE INDEX sources_by_word_list ON sources (word_list) WHERE word_list NOT NULL;

CREATE TABLE source_paths (
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    path TEXT NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources,
    PRIMARY KEY (corpus_id, path)
) WITHOUT ROWID;
CREATE INDEX source_paths_by_source ON source_paths (source_id);

-- The words of a source's sentences that are not stored.
CREATE TABLE source_form_counts (
    source_id INTEGER PRIMARY KEY REFERENCES sources,
    data BLOB NOT NULL -- zlib over a JSON array of two arrays: steps between type ids, and counts
);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    source_id INTEGER NOT NULL REFERENCES sources,
    name TEXT NOT NULL,
    words INTEGER NOT NULL, -- tokens that hold a letter or a digit
    first_sentence INTEGER NOT NULL, -- a document's sentences have consecutive ids
    sentences INTEGER NOT NULL,
    place INTEGER NOT NULL DEFAULT 0, -- in its file, from 0
    stands_for INTEGER NOT NULL DEFAULT 1 -- how many documents it pools, in an abridged store
);
CREATE INDEX documents_by_place ON documents (source_id, place);

CREATE TABLE document_fields (
    document_id INTEGER NOT NULL REFERENCES documents,
    key TEXT NOT NULL,
    value NOT NULL, -- a number or a text
    given INTEGER NOT NULL DEFAULT 0, -- by whom: `Given` in binolex/store/write/fields.py
    PRIMARY KEY (document_id, key)
) WITHOUT ROWID;
CREATE INDEX document_fields_by_value ON document_fields (key, value);

-- A file's own values, while a user's stand in their place.
CREATE TABLE fields_set_aside (
    document_id INTEGER NOT NULL REFERENCES documents,
    key TEXT NOT NULL,
    value,
    PRIMARY KEY (document_id, key)
) WITHOUT ROWID;

-- The text. binolex/store/file/blocks.py has the encoding.

-- What equal tokens share.
CREATE TABLE types (
    id INTEGER PRIMARY KEY,
    low BLOB NOT NULL, -- the two low bytes of the id, as a block has them
    form TEXT NOT NULL,
    word TEXT NOT NULL, -- in lower case
    lemma TEXT NOT NULL, -- empty for a word of which there is only a count
    pos TEXT, -- of Universal Dependencies
    xpos TEXT -- the input's own tag
);
CREATE INDEX types_by_word ON types (word);
CREATE INDEX types_by_lemma ON types (lemma);
CREATE UNIQUE INDEX types_by_bits ON types (low, id / 65536);

CREATE TABLE type_counts (
    type_id INTEGER NOT NULL REFERENCES types,
    corpus_id INTEGER NOT NULL REFERENCES corpora,
    count INTEGER NOT NULL,
    PRIMARY KEY (type_id, corpus_id)
) WITHOUT ROWID;

-- The type ids of some whole sentences, with a 0 after each.
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    first_sentence INTEGER NOT NULL,
    last_sentence INTEGER NOT NULL,
    high BLOB NOT NULL, -- the place and the upper bits of each id that has any, as characters
    low BLOB NOT NULL -- two bytes for each token
);

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents,
    block_id INTEGER NOT NULL REFERENCES blocks,
    start INTEGER NOT NULL, -- in the block, in tokens
    length INTEGER NOT NULL,
    text TEXT NOT NULL
);

-- The numbers from 0 to the length of the longest sentence, for the views.
CREATE TABLE positions (position INTEGER PRIMARY KEY);

-- A run of 4,096 blocks, and the last of them that has been indexed.
CREATE TABLE segments (id INTEGER PRIMARY KEY, last_block INTEGER NOT NULL);

CREATE TABLE postings (
    segment INTEGER NOT NULL REFERENCES segments,
    type_id INTEGER NOT NULL REFERENCES types,
    blocks TEXT, -- a character for each block that has the type; NULL if very many do
    PRIMARY KEY (segment, type_id)
) WITHOUT ROWID;

-- Coordinations

CREATE TABLE conjunctions (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL,
    role TEXT NOT NULL, -- and, or, nor, and/or; or adjectives, for two of them before a noun
    UNIQUE (word, role)
);
INSERT INTO conjunctions
VALUES (1, 'and', 'and'), (2, 'or', 'or'), (3, 'nor', 'nor'), (4, '', 'adjectives');

-- A word or a phrase that is coordinated, in lower case.
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    form TEXT NOT NULL,
    lemma TEXT NOT NULL, -- that it is counted under
    pos TEXT NOT NULL, -- empty in n-grams
    own_lemma TEXT NOT NULL -- what it was read as, if that is another
);
CREATE INDEX items_by_form ON items (form);
CREATE INDEX items_by_lemma ON items (lemma);
CREATE INDEX items_by_own_lemma ON items (own_lemma) WHERE own_lemma != '';

-- Some items in one order, with their conjunction.
CREATE TABLE coordination_types (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL, -- a hash of the lemmas, the same in any order
    shape INTEGER NOT NULL, -- 0 an echo, 1 two words, 2 the same in a frame, 3 phrases, 4 a list
    kind INTEGER NOT NULL, -- 0 plain, 1 names, 2 hyphenated
    conjunction_id INTEGER NOT NULL REFERENCES conjunctions,
    first_id INTEGER NOT NULL REFERENCES items,
    last_id INTEGER NOT NULL REFERENCES items,
    inner_ids TEXT NOT NULL -- those between, as a JSON array; empty for a pair
);
CREATE INDEX coordination_types_by_key ON coordination_types (key);
CREATE INDEX coordination_types_by_first ON coordination_types (first_id);
CREATE INDEX coordination_types_by_last ON coordination_types (last_id);

-- The index of inner_ids.
CREATE TABLE inner_items (
    item_id INTEGER NOT NULL REFERENCES items,
    type_id INTEGER NOT NULL REFERENCES coordination_types,
    PRIMARY KEY (item_id, type_id)
) WITHOUT ROWID;

-- Those whose uses have changed since their lemmas were settled.
CREATE TABLE unsettled_types (id INTEGER PRIMARY KEY);

CREATE TABLE methods (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO methods VALUES (0, 'detector'), (1, 'user'), (2, 'tree'), (3, 'tags'), (4, 'spacy');

-- A token of a coordination. Every count is a sum over this table.
-- In a source with no text, sentence_id is 0 and char_start numbers the document's uses of the same
-- words. One that the user added there has -1 less its correction's occurrence, and its offset.
CREATE TABLE uses (
    type_id INTEGER NOT NULL REFERENCES coordination_types,
    document_id INTEGER NOT NULL REFERENCES documents,
    sentence_id INTEGER NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER,
    count INTEGER NOT NULL, -- 0 if it is rejected; over 1 only where sentences are not known
    in_list INTEGER, -- how many of those end a list
    method INTEGER REFERENCES methods,
    score INTEGER, -- in thousandths
    spans TEXT, -- JSON: each item's start and end, unless they are two bare words
    fingerprint INTEGER, -- the same for copies of its sentence
    -- In an abridged store a row may stand for several documents. `weight` is then its damped count,
    -- in tenths. The last two are how many of its documents an earlier row has counted: one of the
    -- same order, or else one of another order.
    pooled INTEGER,
    weight INTEGER,
    again_in_order INTEGER,
    again_in_phrase INTEGER,
    PRIMARY KEY (type_id, document_id, sentence_id, char_start)
) WITHOUT ROWID;
CREATE INDEX uses_by_document ON uses (document_id, sentence_id);
CREATE INDEX uses_not_once ON uses (count) WHERE count != 1;

CREATE TABLE ngram_lines (
    document_id INTEGER NOT NULL REFERENCES documents,
    type_id INTEGER NOT NULL REFERENCES coordination_types,
    casing TEXT NOT NULL, -- for each word: l for lower case, T for a capital, U for all capitals
    count INTEGER NOT NULL,
    years TEXT NOT NULL, -- [year,count,volumes],[year,count,volumes],...
    PRIMARY KEY (document_id, type_id, casing)
) WITHOUT ROWID;

-- The latest that the user has said about a token.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid INTEGER NOT NULL, -- the same in every store: when it was first made
    made INTEGER NOT NULL, -- its latest verdict, in microseconds since 1970
    verdict TEXT NOT NULL, -- rejected, added or withdrawn
    source_digest TEXT NOT NULL, -- of the last version that had its sentence
    token TEXT NOT NULL, -- JSON: its items, conjunction, shape and spans
    phrase TEXT NOT NULL,
    place INTEGER, -- its document's; NULL if it had lapsed in format 2
    document TEXT NOT NULL, -- its name, unless that is the file's
    sentence_digest TEXT NOT NULL, -- empty, or only its start, in a counts-only export
    occurrence INTEGER NOT NULL, -- how many sentences with that digest and token come before it
    char_start INTEGER NOT NULL,
    nth INTEGER, -- among the uses of the same words that were found in its document
    UNIQUE (source_digest, place, sentence_digest, occurrence, char_start, phrase)
);

CREATE TABLE marks (
    items TEXT PRIMARY KEY, -- with tabs between
    status TEXT NOT NULL, -- lexicalised, semi-lexicalised, in both orders; empty if taken off
    made INTEGER NOT NULL
) WITHOUT ROWID;

-- Models

CREATE TABLE models (
    kind TEXT PRIMARY KEY,
    built TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON, with the seed
    corpora TEXT NOT NULL, -- JSON: each corpus that it saw, and a hash of that corpus's sources
    holds_lost_text INTEGER NOT NULL DEFAULT 0, -- whether a file that it read has changed or gone
    version INTEGER NOT NULL DEFAULT 1 -- of its arrays
) WITHOUT ROWID;

CREATE TABLE model_arrays (
    kind TEXT NOT NULL REFERENCES models,
    name TEXT NOT NULL,
    data BLOB NOT NULL, -- numpy's .npy format, never with pickled objects
    PRIMARY KEY (kind, name)
);

CREATE TABLE classes (
    kind TEXT NOT NULL, -- word or context
    class INTEGER NOT NULL,
    parent INTEGER,
    leaf INTEGER NOT NULL,
    count INTEGER NOT NULL,
    pattern TEXT NOT NULL, -- a typical context
    members TEXT NOT NULL, -- typical words
    PRIMARY KEY (kind, class)
) WITHOUT ROWID;

CREATE TABLE word_class_members (
    word TEXT NOT NULL,
    class INTEGER NOT NULL,
    membership REAL NOT NULL,
    PRIMARY KEY (word, class)
) WITHOUT ROWID;

CREATE TABLE context_class_members (
    class INTEGER NOT NULL,
    left_context TEXT NOT NULL,
    right_context TEXT NOT NULL,
    membership REAL NOT NULL,
    PRIMARY KEY (class, left_context, right_context)
) WITHOUT ROWID;

CREATE TABLE class_links (
    word_class INTEGER NOT NULL,
    context_class INTEGER NOT NULL,
    p_word_given_context REAL NOT NULL,
    p_context_given_word REAL NOT NULL,
    PRIMARY KEY (word_class, context_class)
) WITHOUT ROWID;

-- The views

-- SQLite takes a range of ids for a 64th of its table, and so would rather read every sentence than
-- use the index of tokens. These made-up sizes lead it the right way. ANALYZE would replace them.
ANALYZE positions;
DELETE FROM sqlite_stat1;
INSERT INTO sqlite_stat1 VALUES
    ('segments', NULL, '32'), ('blocks', NULL, '512'), ('sentences', NULL, '32000'),
    ('positions', NULL, '80'), ('postings', 'postings', '10000000 5000000 1'),
    ('types', 'types_by_word', '10000000 1'), ('types', 'types_by_lemma', '10000000 1'),
    ('types', 'types_by_bits', '10000000 10000 1');
ANALYZE sqlite_master;

CREATE VIEW corpus_info AS
SELECT corpora.name AS corpus, language, kind, origin, licence, sources.name AS source, format,
    settings, has_text, digest
FROM corpora JOIN sources ON corpus_id = corpora.id;

CREATE VIEW document_metadata AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, key, value
FROM document_fields
JOIN documents ON documents.id = document_id
JOIN corpora ON corpora.id = documents.corpus_id;

CREATE VIEW document_sizes AS
SELECT corpora.name AS corpus, documents.id AS document_id, documents.name AS document, words,
    sentences, corpus_id, source_id, first_sentence, place,
    (SELECT holds & 4 > 0 FROM sources WHERE id = source_id) AS searched, stands_for
FROM documents CROSS JOIN corpora ON corpora.id = corpus_id;

CREATE VIEW word_counts AS
SELECT corpora.name AS corpus, word, sum(count) AS count
FROM types
CROSS JOIN type_counts ON type_id = types.id
CROSS JOIN corpora ON corpora.id = corpus_id
GROUP BY word, corpora.name;

-- The tokens of a sentence. `tokens` adds the index, by which those of a word are found.
CREATE VIEW sentence_tokens AS
SELECT
    document_id, sentences.id AS sentence_id, position, form, word, lemma, pos, xpos,
    types.id AS type_id, blocks.id AS block_id, types.low AS type_low,
    substr(blocks.low, 2 * start + 1, 2 * length) AS sentence_low
FROM sentences
JOIN blocks ON blocks.id = block_id AND sentences.id BETWEEN first_sentence AND last_sentence
JOIN positions ON position < length
JOIN types ON types.low = substr(blocks.low, 2 * (start + position) + 1, 2)
    AND types.id / 65536 = CASE instr(CAST(high AS TEXT), char(1024 + start + position))
        WHEN 0 THEN 0
        ELSE unicode(substr(CAST(high AS TEXT),
            instr(CAST(high AS TEXT), char(1024 + start + position)) + 1, 1))
    END;

CREATE VIEW tokens AS
SELECT corpora.name AS corpus, document_id, sentence_id, position, form, word, lemma, pos, xpos
FROM sentence_tokens AS token
JOIN segments ON segments.id = block_id / 4096 AND segments.id >= 0
    AND block_id BETWEEN segments.id * 4096 AND segments.id * 4096 + 4095
JOIN postings ON segment = segments.id AND postings.type_id = token.type_id
    AND (postings.blocks IS NULL OR instr(postings.blocks, char(256 + block_id % 4096)))
JOIN documents ON documents.id = document_id
    AND sentence_id BETWEEN first_sentence AND first_sentence + sentences - 1
JOIN corpora ON corpora.id = corpus_id
WHERE instr(sentence_low, type_low);

-- Three words each side, within the sentence.
CREATE VIEW contexts AS
SELECT
    corpus, (SELECT name FROM documents WHERE id = document_id) AS document,
    (
        SELECT coalesce(group_concat(word, ' '), '') FROM sentence_tokens AS near
        WHERE near.sentence_id = token.sentence_id
        AND near.position BETWEEN token.position - 3 AND token.position - 1
    ) AS left_context,
    word,
    (
        SELECT coalesce(group_concat(word, ' '), '') FROM sentence_tokens AS near
        WHERE near.sentence_id = token.sentence_id
        AND near.position BETWEEN token.position + 1 AND token.position + 3
    ) AS right_context,
    document_id, sentence_id, position
FROM tokens AS token;


-- Each type with its words. `forms` and `lemmas` have all its items, with tabs between.
CREATE VIEW spelled_types AS
SELECT
    own.id AS type_id, own.key AS set_key, shape, kind, role, conjunctions.word AS conjunction,
    coalesce(nullif(one.pos, ''), 'X') AS pos, one.pos != '' AS is_of_text,
    one.lemma AS first_word, two.lemma AS second_word, one.form AS first_form,
    two.form AS second_form,
    one.form || char(9) || CASE inner_ids WHEN '' THEN '' ELSE (
        SELECT group_concat(form || char(9), '')
        FROM json_each(inner_ids) CROSS JOIN items ON items.id = value
    ) END || two.form AS forms,
    one.lemma || char(9) || CASE inner_ids WHEN '' THEN '' ELSE (
        SELECT group_concat(lemma || char(9), '')
        FROM json_each(inner_ids) CROSS JOIN items ON items.id = value
    ) END || two.lemma AS lemmas,
    conjunction_id, first_id, last_id, inner_ids
FROM coordination_types AS own
JOIN items AS one ON one.id = first_id
JOIN items AS two ON two.id = last_id
JOIN conjunctions ON conjunctions.id = +conjunction_id;

-- Every use that counts, with its words and its document.
CREATE VIEW all_uses AS
SELECT
    corpora.name AS corpus, corpora.kind = 'text' AS exhaustive, documents.corpus_id, source_id,
    documents.name AS document, spelled_types.*,
    CASE shape WHEN 2 THEN 'framed' WHEN 3 THEN 'phrases' WHEN 4 THEN 'list' ELSE 'words' END
        AS shape_name,
    document_id, sentence_id, char_start, char_end, count, in_list,
    (SELECT name FROM methods WHERE id = method) AS method, score / 1000.0 AS score,
    coalesce(spans, json_array(
        json_array(char_start, char_start + length(trim(first_form, '-'))),
        json_array(char_end - length(trim(second_form, '-')), char_end)
    )) AS spans,
    pooled, again_in_order
FROM spelled_types
JOIN uses USING (type_id)
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id
WHERE count;

CREATE VIEW all_binomial_tokens AS
SELECT
    corpus,
    coalesce((SELECT min(path) FROM source_paths WHERE source_id = sources.id), sources.name)
        AS source,
    pairs.document_id, document, sentence_id, sentences.text AS sentence, char_start, char_end,
    first_word, second_word, conjunction, first_form, second_form, pos, in_list, method, score,
    CASE kind WHEN 0 THEN 'word' WHEN 1 THEN 'name' ELSE 'hyphenated' END AS kind, role,
    shape = 0 AS echo, pairs.corpus_id, pairs.source_id, first_id, last_id AS second_id
FROM all_uses AS pairs
CROSS JOIN sentences ON sentences.id = +sentence_id
CROSS JOIN sources ON sources.id = pairs.source_id
WHERE shape <= 1;

CREATE VIEW binomial_tokens AS
SELECT
    corpus, source, document_id, document, sentence_id, sentence, char_start, char_end,
    first_word, second_word, conjunction, first_form, second_form, pos, in_list, method, score
FROM all_binomial_tokens
WHERE kind = 'word' AND role != 'adjectives';

CREATE VIEW binomial_counts AS
SELECT
    corpus, first_word, second_word, conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents
FROM all_uses
WHERE shape = 1 AND kind = 0 AND role != 'adjectives'
GROUP BY first_word, second_word, conjunction, corpus;

CREATE VIEW binomial_form_counts AS
SELECT
    corpus, first_form, second_form, conjunction, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled), 0) AS documents
FROM all_uses
WHERE shape = 1 AND kind = 0 AND role != 'adjectives'
GROUP BY first_form, second_form, conjunction, corpus;

CREATE VIEW adjective_counts AS
SELECT
    corpus, first_word, second_word, sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents
FROM all_uses
WHERE shape = 1 AND kind = 0 AND role = 'adjectives'
GROUP BY first_word, second_word, corpus;

-- Each of the paper's binomials twice: once for each of its words.
CREATE VIEW binomial_sides AS
SELECT
    corpora.name AS corpus, corpora.kind = 'text' AS exhaustive, this.lemma AS word,
    other.lemma AS partner,
    count * (first_id = this.id) AS as_first, count * (last_id = this.id) AS as_second
FROM coordination_types AS own
JOIN items AS this ON this.id = first_id OR this.id = last_id
JOIN items AS other ON other.id = first_id OR other.id = last_id
CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
CROSS JOIN uses ON type_id = own.id
CROSS JOIN documents ON documents.id = document_id
CROSS JOIN corpora ON corpora.id = documents.corpus_id
WHERE role = 'and' AND shape = 1 AND own.kind = 0 AND count AND this.id != other.id;

CREATE VIEW binomial_orders AS
SELECT
    corpus, word AS a, partner AS b,
    CASE WHEN max(exhaustive) OR sum(as_first) THEN sum(as_first) END AS count_ab,
    CASE WHEN max(exhaustive) OR sum(as_second) THEN sum(as_second) END AS count_ba,
    CASE
        WHEN NOT (max(exhaustive) OR sum(as_first) AND sum(as_second)) THEN NULL
        WHEN sum(as_first) > sum(as_second) THEN word
        WHEN sum(as_first) < sum(as_second) THEN partner
    END AS preferred,
    CASE WHEN max(exhaustive) OR sum(as_first) AND sum(as_second) THEN
        1.0 * min(sum(as_first), sum(as_second)) / max(sum(as_first), sum(as_second))
    END AS ratio
FROM binomial_sides
WHERE word < partner
GROUP BY word, partner, corpus;

CREATE VIEW positional_counts AS
SELECT corpus, word, sum(as_first) AS as_first, sum(as_second) AS as_second
FROM binomial_sides
GROUP BY word, corpus;

CREATE VIEW ngram_years AS
SELECT
    corpus, first_form, second_form, conjunction, json_extract(value, '$[0]') AS year,
    sum(json_extract(value, '$[1]')) AS count
FROM all_uses
CROSS JOIN ngram_lines USING (document_id, type_id)
CROSS JOIN json_each('[' || years || ']')
GROUP BY first_form, second_form, conjunction, corpus, year;

-- Two words that lie within a longer coordination, as the tail of a list does, are left out.
CREATE VIEW outer_uses AS
SELECT * FROM all_uses AS own
WHERE +sentence_id > 0 AND role != 'adjectives' AND (shape > 1 OR NOT EXISTS (
    SELECT 1 FROM uses AS longer
    WHERE (longer.document_id, longer.sentence_id) = (own.document_id, own.sentence_id)
    AND longer.char_start <= own.char_start AND longer.char_end >= own.char_end
    AND longer.spans NOT NULL AND longer.count
));

CREATE VIEW coordinations AS
SELECT
    corpus, own.document_id, document, sentence_id, sentences.text AS sentence, char_start,
    char_end, shape_name AS shape, replace(json_array(forms), '\t', '","') AS items, spans,
    conjunction, pos, method, score
FROM outer_uses AS own CROSS JOIN sentences ON sentences.id = +sentence_id;

CREATE VIEW coordination_items AS
SELECT
    corpus, document_id, sentence_id, char_start AS coordination_start, shape_name AS shape,
    conjunction, 1 AS position, first_form AS item, char_start,
    json_extract(spans, '$[0][1]') AS char_end
FROM outer_uses
UNION ALL
SELECT
    corpus, document_id, sentence_id, char_start, shape_name, conjunction, listed.key + 2, form,
    json_extract(spans, '$[' || (listed.key + 1) || '][0]'),
    json_extract(spans, '$[' || (listed.key + 1) || '][1]')
FROM items JOIN inner_items ON item_id = items.id JOIN outer_uses USING (type_id)
CROSS JOIN json_each(nullif(inner_ids, '')) AS listed ON value = item_id
UNION ALL
SELECT
    corpus, document_id, sentence_id, char_start, shape_name, conjunction,
    json_array_length(spans), second_form, json_extract(spans, '$[#-1][0]'), char_end
FROM outer_uses;

CREATE VIEW coordination_counts AS
SELECT
    corpus, shape_name AS shape, min(replace(forms, char(9), ', ')) AS items, role AS conjunction,
    sum(count) AS count,
    count(DISTINCT CASE WHEN pooled IS NULL THEN document_id END)
        + coalesce(sum(pooled - again_in_order), 0) AS documents,
    set_key
FROM all_uses AS own
WHERE own.shape > 1
GROUP BY set_key, lemmas, shape_name, role, corpus;

CREATE VIEW word_classes AS SELECT word, class, membership FROM word_class_members;

CREATE VIEW context_classes AS
SELECT class, pattern, count, members AS fillers FROM classes WHERE kind = 'context' AND leaf;

CREATE VIEW context_memberships AS
SELECT left_context, right_context, class, membership FROM context_class_members;

CREATE VIEW class_tree AS SELECT kind, class, parent, leaf, count, pattern, members FROM classes;

CREATE VIEW class_associations AS
SELECT word_class, context_class, p_word_given_context, p_context_given_word FROM class_links;
