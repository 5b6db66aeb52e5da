#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { COMMANDS } from "./commands/all.js";
import { runProgram } from "./program.js";

const program = new Command("pylon-gym").description(manifest.description).version(manifest.version);
for (const command of COMMANDS) program.addCommand(command);

// The training code, which loads later, imports from this bundle, and would wait for ever on an `await` here.
void runProgram(program);
