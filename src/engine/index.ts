/**
 * The module's exports, which only `src/game` calls. They act on the game that `selectGame` last turned to.
 * A record is passed as its address.
 */

export { runAreas } from "./abilities/area-upkeep.js";
export { rangedDamageReduction } from "./abilities/areas.js";
export { chargeFully } from "./abilities/autocast.js";
export { isPassenger, roomIn } from "./abilities/cargo.js";
export { runAutomaticAbilities } from "./abilities/upkeep.js";
export { runAttacks } from "./combat/attacks.js";
export { applyDamage } from "./combat/damage.js";
export { destroy, remove } from "./combat/deaths.js";
export { canHit, inRange } from "./combat/reach.js";
export { regenerate } from "./combat/regeneration.js";
export { landMissiles } from "./combat/shots.js";
export { advanceUnfinished, startAddOn } from "./economy/construction.js";
export { gatherNearby } from "./economy/mining.js";
export { checkSite } from "./economy/placement.js";
export { firstPowerSource, isPowered, warpsInFast } from "./economy/power.js";
export { runProduction } from "./economy/production.js";
export {
  checkPrice,
  checkProducer,
  checkPurchase,
  checkRequirements,
  checkSupply,
  checkWarpGate,
  warpGateIsReady,
} from "./economy/purchases.js";
export { attach, detach, hasAddOn, holdsSupply, laneCount, queueProgress } from "./economy/queue.js";
export { baseNear, emptiestPatch, resourceOfTag } from "./economy/resources.js";
export { completion, loopsFor, workSinceSettled } from "./economy/work.js";
export {
  mirrorBody,
  mirrorBuff,
  mirrorCast,
  mirrorEmptyQueue,
  mirrorEnd,
  mirrorEntity,
  mirrorHallucination,
  mirrorInside,
  mirrorOrder,
  mirrorQueued,
  mirrorResource,
  mirrorUpgrade,
} from "./mirror.js";
export { nextCellTowards, walkingCosts } from "./movement/flow-fields.js";
export { runWalking } from "./movement/walking.js";
export { carryOutOrders } from "./orders/execution.js";
export { queuedOrderCount } from "./orders/order-queue.js";
export { checkFree } from "./orders/unit-intents.js";
export { handleIntent, startQueuedOrders } from "./orders/validator.js";
export {
  abilityCooldown,
  autocasts,
  buffLoopsLeft,
  checkAbility,
  findBodySlots,
  findSlotsNear,
  foundSlots,
  listBuffs,
  queuedOrderAt,
  queuedProductId,
  queuedWork,
} from "./queries.js";
export { completeSide, keepInSight, placeUnseen, placeWithTag, siteIsFree, stampCopiedSide } from "./redraw.js";
export { checkCreate, create, grantResources, grantUpgrade, relocate, setVitals, vacate } from "./scene.js";
export { forgetCaches, placeSightBlocker, placeSlowZone, startGame } from "./start.js";
export { absorbCapacity, hasBuff, hasHelpfulBuff } from "./state/buffs.js";
export {
  abilityTypes,
  areaTypes,
  buffTypes,
  effects,
  figures,
  modifiers,
  products,
  splashRings,
  targetFilters,
  typeAbilities,
  unitTypes,
  weapons,
} from "./state/catalog.js";
export { isCloaked } from "./state/conditions.js";
export { longestCooldownLeft } from "./state/cooldowns.js";
export { hasFreeSlot } from "./state/counts.js";
export { countSummons } from "./state/creations.js";
export { buffAt, ENTITY_SIZE } from "./state/entity.js";
export {
  areas,
  baseResources,
  bases,
  bodyPlaces,
  cells,
  enemyKnown,
  enemySeenAt,
  entityAt,
  explored,
  finished,
  ground,
  ledger,
  levels,
  listHeads,
  memories,
  missiles,
  notes,
  pending,
  placeNoBonuses,
  players,
  queuedOrders,
  randomStreams,
  resources,
  sectorHeads,
  sectorVisitedAt,
  selectGame,
  siteVersions,
  stateAddress,
  typeBonuses,
  wakeLoops,
  weaponBonuses,
} from "./state/game.js";
export { footprintBits } from "./state/grid.js";
export { bind, firstFreeAddress } from "./state/memory.js";
export { prefetchEntities } from "./state/prefetch.js";
export { nextRandom, randomBetween } from "./state/random.js";
export { rangeOf, speedOf } from "./state/stats.js";
export { advanceClock, beginTick, runTo } from "./tick.js";
export { exploredGrid } from "./vision/explored.js";
export { isDetected, refreshVision, updateVision } from "./vision/fog.js";
export { creepImage, sightImage } from "./vision/images.js";
export { seesGround, seesNeutral, sightOf } from "./vision/sight.js";
export { visibilityGrid } from "./vision/visibility-grid.js";
