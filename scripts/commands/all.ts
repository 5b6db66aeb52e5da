import type { Command } from "commander";
import { benchCommand } from "./bench.js";
import { evalCommand } from "./eval.js";
import { rolloutCommand } from "./rollout.js";
import { sc2Command } from "./sc2.js";
import { serveCommand } from "./serve.js";
import { tournamentCommand } from "./tournament.js";
import { trainCommand } from "./train.js";
import { validateCommand } from "./validate.js";
import { viewCommand } from "./view.js";

export const COMMANDS: readonly Command[] = [
  serveCommand,
  evalCommand,
  tournamentCommand,
  rolloutCommand,
  trainCommand,
  validateCommand,
  viewCommand,
  sc2Command,
  benchCommand,
];
