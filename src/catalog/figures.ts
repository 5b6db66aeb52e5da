/** The figures that belong to no one type, in simulation units. */
import { cells, normalSeconds, points } from "../core/fixed.js";

export const START_MINERALS = 50;
export const START_WORKERS = 12;
export const MAX_SUPPLY = 200;
export const QUEUE_LENGTH = 5;
export const REACTOR_QUEUE_LENGTH = 8;

export const MINERAL_HARVEST_LOOPS = normalSeconds(2.786);
/** The worker stands this long with its load, while the patch is already free for the next. */
export const MINERAL_RETURN_DELAY_LOOPS = normalSeconds(0.5);
export const MINERALS_PER_TRIP = 5;
export const GAS_HARVEST_LOOPS = normalSeconds(1.981);
export const GAS_PER_TRIP = 4;
export const MULE_HARVEST_LOOPS = normalSeconds(2.786 * 2.05);
export const MULE_PER_TRIP = 25;

// The game's data does not state these three. They are set so that income matches real replays.
/** What a mining worker loses on each leg by speeding up and braking. */
export const LEG_OVERHEAD_LOOPS = 18.3;
/** From one worker's last loop on a patch or in a geyser to the next one's first. */
export const MINERAL_HANDOVER_LOOPS = 2;
export const GAS_HANDOVER_LOOPS = 1;

/** In replays, a unit that follows another out of the same queue takes one loop less than its table time. */
export const BACK_TO_BACK_SAVING_LOOPS = 1;
export const CANCELLED_BUILDING_REFUND = 0.75;
/** A full repair takes the build time and costs this share of the price. */
export const REPAIR_COST_SHARE = 0.25;

export const POWER_RADIUS = cells(6.5);
export const FAST_WARP_IN_LOOPS = 81;
export const SLOW_WARP_IN_LOOPS = 256;

export const ENERGY_PER_LOOP = points(0.5625 / 16);
export const SHIELDS_PER_LOOP = points(2 / 16);
export const SHIELD_REGENERATION_DELAY = normalSeconds(10);
export const BURN_PER_LOOP = points(3 / 16);
export const SLOW_ZONE_SPEED_FACTOR = 0.65;
export const WATCHTOWER_REACH = cells(2.5);

/** What a building that needs creep loses without it. */
export const STARVATION_PER_LOOP = points(3 / 16);
/** Creep that has lost its source gives up its outermost cells this often. */
export const CREEP_DECAY_LOOPS = normalSeconds(4);
/** How far from a flying transport a passenger may be set down. */
export const UNLOAD_RANGE = cells(3);
/** How far from its maker ammunition goes on fighting. */
export const LEASH_RANGE = cells(12);
export const HALLUCINATION_DAMAGE_FACTOR = 2;
