import binolex
from binolex.errors import RequestError
from binolex.ordering.lists import ListRanker
from binolex.ordering.sheets import sheet_norms
from binolex.sheets.pairs import read_sheet


def test_a_lists_error_keeps_its_words_and_spoils_no_other_row(write, monkeypatch):
    rank = ListRanker.rank

    def refusing_ale(ranker, lists):
        if "ale" in lists[0]:
            raise RequestError("No ale.")
        return rank(ranker, lists)

    monkeypatch.setattr(ListRanker, "rank", refusing_ale)
    sheet = read_sheet(write("lists.csv", 'phrase\n"ale, gin and rum"\n"red, white and blue"\n'))
    with binolex.open_starter() as store:
        refused, answered = sheet_norms(store, sheet)
    assert refused.note == "No ale"
    assert answered.ordered == "red, white and blue"
