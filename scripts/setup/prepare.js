// npm runs this after it installs the packages, and before it packs this one.
import { build } from "./build.js";
import { installPackages } from "./packages.js";

if (process.env.npm_command === "pack") installPackages();
await build();
