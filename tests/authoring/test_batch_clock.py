"""What `time_left` tells a bot whose matches share its time."""

from arenabot import Bot, player
from pyramidarena.v1 import referee_pb2 as pb


def test_each_turn_of_a_batch_has_its_share_which_falls_as_it_thinks(monkeypatch):
    now, seen = [0.0], []
    monkeypatch.setattr("arenabot.clock.now", lambda: now[0])

    class Thinker(Bot):
        def act(self, turn):
            before = turn.time_left
            now[0] += 3
            seen.append((before, turn.time_left))
            return "S@a1"

    kit, ids = player.Player(Thinker), "abcd"
    starts = [{"match_start": {"match_id": id, "game": "ambush", "seats": 2}} for id in ids]
    kit.handle(pb.PlayResponse(events=starts))
    clocks = zip(ids, (40, 40, 40, 8), strict=True)
    prompts = [{"prompt": {"match_id": id, "seconds_left": [left] * 2}} for id, left in clocks]
    kit.handle(pb.PlayResponse(events=prompts))
    # The last match's whole clock ran out while the others were being decided.
    assert seen == [(10, 7), (10, 7), (10, 7), (0, 0)]
