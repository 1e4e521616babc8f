"""Gomoku and renju as a PettingZoo environment. It needs the extra `pettingzoo`."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from ._engine import Engine
from ._tengen import Error, Position
from ._types import Color, Size

__all__ = ["Gomoku", "env"]

Observation = dict[str, NDArray[np.int8]]
AGENTS = {"black": "player_0", "white": "player_1"}


class Gomoku(AECEnv[str, Observation, int | None]):  # type: ignore[misc]  # PettingZoo ships no types.
    """Black is player_0, and White player_1. With an `opponent`, a level from 1 to 10, only `color` is an agent.

    An action is y * width + x. An observation has an `action_mask`, and three planes indexed [y, x, plane]: the
    agent's stones, the other side's, and ones if the agent is Black. The reward is 1 for a win and -1 for a loss.
    An occupied cell raises Error, and a renju foul loses.
    """

    metadata = {"name": "tengen_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        *,
        rule: str = "freestyle",
        size: Size = 15,
        opponent: int | None = None,
        color: Color = "black",
        nodes: int = 20_000,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__()
        if color not in AGENTS:
            raise Error(f"{color!r} is not black or white")
        if render_mode not in (None, "ansi", "human"):
            raise Error(f"{render_mode!r} is not a render mode: ansi or human")
        self.position, self.render_mode = Position("", rule, size), render_mode
        self.possible_agents = list(AGENTS.values()) if opponent is None else [AGENTS[color]]
        self._level, self._nodes, self._chance = opponent, nodes, np.random.default_rng()
        self._engine = self._new_engine()
        width, height = self.position.size
        planes, mask = (height, width, 3), (height * width,)
        self.action_spaces = {agent: spaces.Discrete(height * width) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, planes, np.int8), action_mask=spaces.Box(0, 1, mask, np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes the opponent's play in this game and those that follow."""
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._engine = self._new_engine()
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0), dict.fromkeys(self.agents, 0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._carry_on(Position("", self.position.rule, self.position.size))

    def observe(self, agent: str) -> Observation:
        board, is_black = self.position.board(), agent == AGENTS["black"]
        own = 1 if is_black else -1
        planes = np.stack([board == own, board == -own, np.full(board.shape, is_black)], axis=-1)
        mask = self.position.legal_mask()
        if self.position.outcome() is None and not mask.any():
            # Every free cell is a foul, and Black must still move.
            mask = board == 0
        mask &= agent == AGENTS[self.position.to_move]
        return {"observation": planes.astype(np.int8), "action_mask": mask.ravel().astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise Error(f"{self.agent_selection} must move")
        y, x = divmod(action, self.position.size[0])
        # If the opponent's search is interrupted, the game stays as it was.
        position = self.position.copy()
        position.play((x, y))
        self._carry_on(position)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position)
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _new_engine(self) -> Engine | None:
        return None if self._level is None else Engine(level=self._level, seed=int(self._chance.integers(2**63)))

    def _carry_on(self, position: Position) -> None:
        """Lets the opponent move, and hands the turn or the rewards to the agents."""
        if self._engine and position.outcome() is None and AGENTS[position.to_move] not in self.agents:
            position.play(self._engine.best_move(position, nodes=self._nodes).move)
        self.position = position
        self.agent_selection = self.agents[0] if self._engine else AGENTS[position.to_move]
        if outcome := position.outcome():
            self.rewards = {
                agent: 0 if outcome == "draw" else 1 if agent == AGENTS[outcome] else -1 for agent in self.agents
            }
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def env(**settings: Any) -> AECEnv[str, Observation, int | None]:
    """A `Gomoku` that insists on `reset` first, as PettingZoo's own games do."""
    return OrderEnforcingWrapper(Gomoku(**settings))
