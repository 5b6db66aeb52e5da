allies:
  units: { Marine: 6, Marauder: 2, Medivac: 1 }
  upgrades: [ShieldWall]
  at: [16, 16]
enemies:
  size: 4
  weights: { Zealot: 2, Stalker: 1 }
  at: [26, 26]
terrain: open
stepLimit: 150
