from referee.simple import CHANCE, SimpleGame


class Climb(SimpleGame):
    """Roll a die. Then `climb` that many steps, or `push` your rival down two.

    Nobody is pushed below step 0. The first to reach step 20 wins.
    """

    id = "climb"

    def start(self):
        return {"steps": [0, 0], "mover": 0, "roll": None}

    def to_act(self, state):
        if max(state["steps"]) >= 20:
            return ()
        return (state["mover"],) if state["roll"] else (CHANCE,)

    def outcomes(self, state):
        return {str(pips): 1 for pips in range(1, 7)}

    def legal_actions(self, state, seat):
        return ["climb", "push"] if state["steps"][1 - seat] else ["climb"]

    def advance(self, state, action):
        steps, mover = state["steps"], state["mover"]
        if action == "climb":
            steps[mover] += state["roll"]
        elif action == "push":
            steps[1 - mover] = max(0, steps[1 - mover] - 2)
        else:
            return state | {"roll": int(action)}
        return {"steps": steps, "mover": 1 - mover, "roll": None}

    def ranks(self, state):
        return (1, 2) if state["steps"][0] >= 20 else (2, 1)
