/** What a worker takes on each trip from a rich patch or geyser. A MULE takes no more than from any other. */
export const RICH_MINERALS_PER_TRIP = 7;
export const RICH_GAS_PER_TRIP = 8;
