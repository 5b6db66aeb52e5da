/** What `Micro-v1` can field beside the types of the `-v0` environments. This list never changes. */
export const SMAC_UNITS = ["Zergling", "Baneling", "Hydralisk", "HydraliskRL", "SpineCrawler", "MedivacRL"] as const;
