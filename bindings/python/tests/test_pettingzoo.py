import pytest
from pettingzoo.test import api_test, seed_test
from tengen import Error
from tengen.pettingzoo import env


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "settings", [{}, {"rule": "renju", "size": "9x7"}, {"opponent": 3}, {"opponent": 10, "color": "white"}]
)
def test_pettingzoo_accepts_it(settings):
    api_test(env(**settings), num_cycles=300)
    seed_test(lambda: env(**settings), num_cycles=30)


def test_the_opponent_beats_random_moves():
    game = env(opponent=4, color="white", render_mode="ansi")
    game.reset(seed=1)
    for agent in game.agent_iter():
        observation, reward, is_over, _, _ = game.last()
        game.step(None if is_over else game.action_space(agent).sample(observation["action_mask"]))
    assert (agent, reward) == ("player_1", -1)
    assert "X" in game.render()


def test_the_mask_leaves_out_stones_and_fouls():
    game = env(rule="renju")
    game.reset()
    for move in ["f10", "a1", "g10", "c1", "h8", "e1", "h9", "g1"]:
        x, y = game.unwrapped.position.point(move)
        game.step(15 * y + x)
    mask = game.observe("player_0")["action_mask"]
    assert (mask.sum(), mask[15 * 9 + 7], game.observe("player_1")["action_mask"].sum()) == (216, 0, 0)
    with pytest.raises(Error, match="a1 is occupied"):
        game.step(0)
    game.step(15 * 9 + 7)
    assert game.rewards == {"player_0": -1, "player_1": 1}
