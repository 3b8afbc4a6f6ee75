import arena as api
from arena.results.store import StoreWriter
from arenabot.builtin import builtin
from tests.harness import stored


def test_only_what_was_missing_counts_as_played(tmp_path):
    def reused():
        bots = builtin("random"), "random"
        return api.run_duel("ambush", *bots, max_matches=12, out=tmp_path).reused

    assert reused() == 0
    with StoreWriter.open(tmp_path) as store:
        store.void(next(match for match in stored(tmp_path) if match.round == 1), "a test")
    assert reused() == 11
