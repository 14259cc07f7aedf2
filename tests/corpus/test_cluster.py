import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import binolex
from tests import grammar
from tests.helpers import contents

distributed = pytest.importorskip("distributed")


def test_a_cluster_counts_as_one_process_does_even_if_a_worker_dies(store, write):
    for seed in range(4):
        write(f"in/{seed}.tagged", grammar.as_tagged(300, seed))
    write("in/bad.conllu", "1\tbroken\n")
    ngrams = write("3gm-0000", "salt and pepper\t100\n")

    def fill(target, **options):
        outcomes = binolex.ingest(target, "in", **options)
        binolex.import_ngrams(target, ngrams, corpus="ref", **options)
        return [(outcome.status, outcome.words, outcome.note) for outcome in outcomes]

    def kill_a_busy_worker():
        while not any(Path().glob("*.shards-*/*.db")):
            time.sleep(0.002)
        next(iter(cluster.workers.values())).process.process._process.kill()

    expected = fill(store)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        binolex.open_store("other.db", create=True) as other,
        ThreadPoolExecutor(1) as killer,
    ):
        killed = killer.submit(kill_a_busy_worker)
        assert fill(other, scheduler=cluster.scheduler_address) == expected
        killed.result()
        assert contents(other) == contents(store)
    assert list(Path().glob("*.shards-*")) == []
