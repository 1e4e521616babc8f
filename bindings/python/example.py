"""Plays a game between two levels, reviews it, and labels its positions."""

import tengen

position = tengen.Position("h8 i9 j8", rule="renju")
players = {"black": tengen.Engine(level=10, seed=1), "white": tengen.Engine(level=3, seed=1)}
seen = []
while position.outcome() is None:
    seen.append(position.copy())
    position.play(players[position.to_move].best_move(position, nodes=5_000).move)
print(position)
print(f"result: {position.outcome()}, by {position.ending()}")

for judged in tengen.Engine().review(position, nodes=5_000).moves:
    if judged.mistake:
        print(f"{judged.number}. {judged.move} is a {judged.mistake}: {judged.best} is better")

labels = tengen.label(seen, nodes=5_000)
print("policies:", labels.policy.shape, "win rates:", labels.win_rate.round(2))
