/** The health that most Zerg regain in a second. */
export const regeneration = 0.2734;
