/** What `train` takes beside the environment's options. Its flags and its config file derive from this. */
import { z } from "zod";
import { MAX_GAMES } from "../../envs/batch/batch.js";

const share = z.number().min(0).max(1);
const width = z.int().min(1).max(1024);

export const settingsSchema = z.strictObject({
  seed: z.int().min(0).default(1).describe("Decides the first weights and every game"),
  minutes: z.number().positive().optional().describe("How long the whole run trains; 10 unless steps are given"),
  steps: z.int().min(1).optional().describe("How many steps the whole run trains; such a run can be repeated exactly"),
  from: z.string().optional().describe("A checkpoint whose networks it starts from"),
  clone: z.string().optional().describe("A rollout whose actions it first learns to copy"),
  cloneEpochs: z.int().min(1).max(1000).default(4).describe("Passes over that rollout"),
  teach: z
    .number()
    .min(0)
    .max(100)
    .default(0)
    .describe("The weight of also copying the expert, in the policy's own games"),
  teachUntil: share.optional().describe("The share of the run over which that weight falls to 0; by default it stays"),
  league: z.boolean().default(false).describe("Plays its own past checkpoints and EnemyAI's levels, the hardest most"),
  leagueSteps: z.int().min(1).default(250_000).describe("Steps between two checkpoints that join the league"),
  games: z.int().min(1).max(MAX_GAMES).default(128).describe("Games played at once"),
  horizon: z.int().min(1).max(4096).default(32).describe("Steps of each game between two updates"),
  epochs: z.int().min(1).max(100).default(2).describe("Passes over each update's steps"),
  minibatch: z.int().min(1).default(512).describe("Steps in each gradient step"),
  learningRate: z.number().positive().max(1).default(0.001).describe("Adam's at the start; it falls to 0"),
  entropy: share.default(0.01).describe("The entropy bonus at the start; it falls to 0"),
  logBarrier: share.default(0).describe("Keeps each legal action from dying out; a share of the entropy bonus"),
  shapingStart: share.default(1).describe("The share of Melee's shaping that counts at the run's start"),
  shapingEnd: share.default(1).describe("The share of it that counts at the run's end"),
  gamma: share.default(0.995).describe("The discount for each step"),
  lambda: share.default(0.95).describe("The decay of generalised advantage estimation"),
  clip: z.number().positive().max(1).default(0.2).describe("How far an update may move a probability's ratio from 1"),
  hidden: z
    .union([width, z.array(width).max(8)])
    .default([64, 64])
    .transform((widths) => [widths].flat())
    .describe("The widths of the hidden layers"),
  greedy: z.boolean().default(false).describe("The checkpoint plays its likeliest action; training still draws"),
  sees: z
    .union([z.string(), z.array(z.string())])
    .transform((fields) => [fields].flat())
    .optional()
    .describe("The only fields that the policy sees beside the mask, for a control run"),
});

export type Settings = z.output<typeof settingsSchema>;
