from games.engine.chance import Chance
from games.slots.machine import Machine
from games.slots.modes import Gain
from games.slots.prizes import Fruit, Prize, draw

machine = Machine(cells=3, price=25, takings=200_00, mode=Gain(limit=150_00))
machine.add_prize(Prize((Fruit.STRAWBERRY,) * 3, 20_00))
machine.insert(30_00)
chance = Chance(bytes(32), "demo", [])
while machine.can_play:
    outcome = machine.play(draw(machine.cells, chance))
    print(*outcome.fruits, outcome.paid, outcome.withheld, machine.credit)
