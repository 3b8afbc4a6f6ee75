"""Which checks run at once."""

from arena.ladder.places import Check, Places


def test_slow_builds_leave_the_quick_lane_however_many_they_are():
    places, running = Places(cores=1, games=1), []
    while places.has_place(0, running):
        running.append(Check(since=0))
    assert len(running) > 4
    places.move_on(running, 11)
    assert [check.stopping.is_set() for check in running] == [False] * 2 + [True] * 4
    assert {check.lane for check in running} == {1}
    del running[2:]
    assert places.has_place(0, running) and not places.has_place(1, running)
    places.move_on(running, 121)
    assert places.has_place(1, running) and not places.has_place(2, running)
    places.move_on(running, 10**6)
    assert not any(check.stopping.is_set() for check in running)


def test_trials_take_turns_but_do_not_wait_for_one_that_hangs():
    places, running = Places(cores=1, games=1), [Check(step="built") for _ in range(3)]
    for now in (0, 1):
        places.move_on(running, now)
        assert [check.may_try.is_set() for check in running] == [True, True, False]
    places.move_on(running, 5)
    assert running[2].may_try.is_set()
