race: terran
level: 6
maxWorkers: 30
attack: { kind: Hybrid, minArmy: 14, everyNTicks: 1500 }
skills: [defend, boosts, abilities]
build:
  name: marauders
  race: terran
  steps:
    - [15, Barracks]
    - [16, Refinery]
    - [19, BarracksTechLab]
    - [22, Barracks]
    - [24, PunisherGrenades]
  army: { Marine: 1, Marauder: 2 }
