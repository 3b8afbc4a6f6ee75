"""A ladder whose matches are played on Dask."""

from support.ladder.stage import invite, running, shell_bot, write_rules
from tests.harness import wait_for

# A sandboxed build can't tell where it is, but a plain one can.
ONLY_HERE = 'test -z "$TEST_NODE"'


def test_uploads_join_and_one_that_the_cluster_cannot_build_costs_only_its_owner(dask, tmp_path):
    dask.worker()
    write_rules(tmp_path, f'scheduler = "{dask.address}"')
    ada, ben = (row["key"] for row in invite(tmp_path, "ada", "ben").values())
    with running(tmp_path, "--no-sandbox") as ladder:
        ladder.enter(ada, shell_bot("first"))
        ladder.wait_for_matches("ada")
        ladder.enter(ben, shell_bot(build=ONLY_HERE))
        wait_for(lambda: "is benched" in ladder.get("me.html", ben).text)
        lost = ladder.matches(bot="ben")[0].id
        assert "could not be built" in ladder.get(f"api/matches/{lost}/log", ben).text

        ladder.enter(ada, shell_bot("second"))
        version = ladder.get("api/submissions", ada).json()[0]["version"]
        (match, *_) = wait_for(lambda: [m for m in ladder.matches() if version in m.versions])
        assert "second" in ladder.get(f"api/matches/{match.id}/log", ada).text
