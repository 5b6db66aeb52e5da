/** The arguments of the calls that look at a game. */
import { z } from "zod";

const player = z.int().default(0);

export const stateViewSchema = z.strictObject({ whole: z.boolean().default(false), player });
export const mapViewSchema = z.strictObject({ player });
export const snapshotViewSchema = z.strictObject({ known: z.boolean().default(false), player });
