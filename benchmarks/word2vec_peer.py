"""The peer for learning classes: gensim's word2vec, then k-means. Takes a word/TAG file."""

import lzma
import sys

from gensim.models import Word2Vec
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

with lzma.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    sentences = [[token.rpartition("/")[0].lower() for token in line.split()] for line in lines]
with threadpool_limits(1):
    model = Word2Vec(sentences, vector_size=100, window=2, min_count=1, epochs=10, workers=1, sg=0)
    KMeans(45, n_init=1, random_state=0).fit(model.wv.get_normed_vectors())
