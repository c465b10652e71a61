from tests.process.killing import Killing


def test_kills_at_random_moments_lose_no_acknowledged_move(serve):
    tally = Killing(serve(), seed=1).play(kills=3)
    assert (tally["kills"], tally["acknowledged moves lost"]) == (3, 0)
    assert tally["rounds"] > tally["rounds wrong or missing"] == tally["faults that verify finds"] == 0
