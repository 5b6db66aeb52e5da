import { expect, test } from "vitest";
import { GOLDEN_FILES, playGoldenGames } from "./golden-games.js";

test.each(GOLDEN_FILES)("%s under %s rules plays as it was released", async (id, rules) => {
  await expect(playGoldenGames(id, rules)).toMatchFileSnapshot(`golden/${id}.${rules}.txt`);
});
