/** Where the catalog parts from the game's data on purpose. docs/differences.md gives the reasons. */

/** The ladder's types and abilities that have no row. */
export const LEFT_OUT = {
  units: [
    // An area, or a part of a spell's workings.
    ...["ForceField", "KD8Charge", "ParasiticBombDummy", "ParasiticBombRelayDummy", "LocustMPPrecursor"],
    // A Changeling takes no disguise.
    ...[
      "ChangelingZealot",
      "ChangelingMarine",
      "ChangelingMarineShield",
      "ChangelingZergling",
      "ChangelingZerglingWings",
    ],
    // No button leads to it any more.
    "PylonOvercharged",
  ],
  abilities: [
    ...["SprayProtoss", "SprayTerran", "SprayZerg"],
    // The Mine's shot is a weapon, and a Baneling can always attack a building.
    ...["WidowMineAttack", "VolatileBurstBuilding"],
  ],
};

/** By row, the fields whose figure is not the data's. */
export const OTHER_FIGURES: Record<string, readonly string[]> = {
  // The loss on each leg of a mining trip stands for it.
  Probe: ["acceleration"],
  SCV: ["acceleration"],
  Drone: ["acceleration"],
  MULE: ["acceleration"],
  // Nothing can hit it or carry it.
  AdeptPhaseShift: ["hp", "shields", "armor", "attributes", "cargoSize", "turnRate"],
  // They ask for a Pylon, which they need anyway, and not for a Nexus.
  Gateway: ["requires"],
  Forge: ["requires"],
  // Only an OverlordTransport has the button.
  Overlord: ["cargoCapacity"],
  // The data has it as an ability.
  WidowMineBurrowed: ["weapons"],
  // The data has these elsewhere: in the Broodling's flight, in a behaviour and in a validator.
  BroodLord: ["hasMissile"],
  OracleStasisTrap: ["cloaked"],
  "cast Charge": ["range"],
  // The data asks for contact, and the engine takes a small gap as that.
  "cast ArchonWarp": ["range"],
  "cast SCVRepair": ["range"],
  "cast MULERepair": ["range"],
  "cast BunkerLoad": ["range"],
  "cast SpawnLarva": ["range"],
  "cast QueenBuild": ["range"],
  // A cooldown stands for the data's single charge, and for a Network's being busy with its Worm.
  "cast CreepTumorBuild": ["cooldown"],
  "cast BuildNydusCanal": ["cooldown"],
  // It moves only with Tunneling Claws, and then at full speed at once.
  RoachBurrowed: ["creepSpeedFactor"],
  TunnelingClaws: ["RoachBurrowed,,acceleration"],
  // The data forgets the rich Assimilator.
  ProtossShieldsLevel1: ["AssimilatorRich,,shieldArmor"],
  ProtossShieldsLevel2: ["AssimilatorRich,,shieldArmor"],
  ProtossShieldsLevel3: ["AssimilatorRich,,shieldArmor"],
  // The data renews these buffs, or ends them from elsewhere. The catalog's last the whole time.
  "buff GhostHoldFire": ["duration"],
  "buff LurkerHoldFire": ["duration"],
  "buff ChannelSnipeCombat": ["duration"],
  "buff LockOn": ["duration"],
  "buff NydusWormArmor": ["duration"],
  "buff ViperConsumeStructure": ["duration"],
  // These only time the pulses of a spell.
  "buff PsiStorm": ["duration"],
  "buff TemporalField": ["duration"],
  "buff QueenSpawnLarva": ["duration"],
  "buff ParasiticBombSecondaryBuff": ["duration"],
  // These add up several of the data's stages.
  "buff HyperjumpTeleport": ["duration"],
  "buff ParasiticBomb": ["duration"],
  "effects of InfestedTerrans": ["lifetime"],
  "effects of SpawnLocustsTargeted": ["lifetime"],
  "effects of CausticSpray": ["damage"],
  "effects of TacNukeStrike": ["damage"],
  // They have the times of the data's NexusMassRecallWarpOut and NexusRecalled.
  "buff Recalling": ["duration"],
  "buff Recalled": ["duration"],
  // The data adds 3 to each hit.
  "buff RavenShredderMissileArmorReduction": ["armor"],
  // The data has these in the unit that the spell makes, or as a change of life.
  "effects of ForceField": ["radius"],
  "effects of OracleStasisTrapBuild": ["lifetime"],
  "effects of ParasiticBomb": ["radius", "damage"],
  "effects of ViperConsumeStructure": ["damage"],
};
