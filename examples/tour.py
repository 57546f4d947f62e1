"""Influence, a flow field, a path and a battle. tour.cpp and tour.c do the same, and print the same."""

import warfield as wf

terrain = wf.Terrain(wf.generate_map(width=120, height=80, seed=3))
terrain.fill((0, 38, 120, 4), 1)  # A road.
scout, rally = (2, 40), (117, 39)

threat = wf.InfluenceMap(terrain)
threat.spread([(40, 39), (80, 44)], strength=[30, 50], reach=[9, 12], hold=[0, 3], spread=["walk", "disc"])
print("threat", threat.read()[40, 43])

costs = wf.CostMap(terrain)
costs.blend([(threat, 0.5)])
flow = wf.FlowField(terrain)
flow.solve(costs, rally)
print("field", flow.distances()[40, 2], "heading", flow.steer([scout])[0])

path = wf.PathFinder(costs.snapshot()).find(scout, rally)
print("path", path.cost, "cells", len(path.cells))

battle = wf.Battle(wf.skirmish(terrain.read(), units=400, seed=7))
battle.run(300)
print("battle", int(battle.hash, 16), "alive", len(battle.units()["id"]))
