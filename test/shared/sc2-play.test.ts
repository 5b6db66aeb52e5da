/** `sc2 play` against the retail game's recorded responses, which are all of loop 0. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { seatOf } from "../../agents/sc2/seat.js";
import { MELEE_V1 } from "../../envs/melee/v1.js";
import { OWN } from "../../envs/sc2/client/links.js";
import { mapDocumentOf, type Opening, placeOf } from "../../envs/sc2/client/map-document.js";
import { Mirror } from "../../envs/sc2/client/mirror.js";
import { rawActionOf } from "../../envs/sc2/client/raw-actions.js";
import { Api, decode } from "../../envs/sc2/protocol/messages.js";
import { MAKING_IDS } from "../../envs/sc2/raw/ids.js";
import { AGENT_SKILLS, Commander } from "../../src/bots/commander/commander.js";
import { Unit } from "../../src/catalog/ids.js";
import { List } from "../../src/catalog/kinds.js";
import { CELL } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { finishedCount, firstIn, type Intent, knownNeutrals, submit } from "../../src/game/index.js";
import { mapFromDocument, parseMapFile } from "../../src/maps/map-file.js";
import { readMap } from "./map-files.js";

const bytesOf = (name: string) => readFileSync(`../shared/api/${name}.pb`);
const data = decode(Api.readResponseData, bytesOf("data"));

function openingOf(map: string): Opening {
  const { observation } = decode(Api.readResponseObservation, bytesOf(`${map}.observation`));
  const info = decode(Api.readResponseGameInfo, bytesOf(`${map}.game_info`));
  return { data, info, observation: observation as Api.Observation };
}

describe.each(["AcropolisLE", "Triton"])("%s", (name) => {
  const opening = openingOf(name);
  const units = opening.observation.raw_data?.units ?? [];
  const document = mapDocumentOf(opening);

  function mirrored(): Mirror {
    const mirror = new Mirror(MELEE_V1, document, "terran");
    mirror.update(opening.observation);
    return mirror;
  }

  test("the saved map is the one that another tool dumped", () => {
    const [saved, dumped] = [parseMapFile(JSON.stringify(document), name), readMap(`${name}.json`)].map((each) =>
      mapFromDocument(each, MELEE_V1.roster.neutralSlots),
    );
    const sorted = (items: readonly object[] = []) => items.map((item) => JSON.stringify(item)).sort();
    const hallsOf = ({ bases }: typeof saved) => sorted(bases.map(({ x, y }) => ({ x, y })));
    expect(Buffer.compare(saved.ground, dumped.ground)).toBe(0);
    expect(Buffer.compare(saved.level, dumped.level)).toBe(0);
    expect(sorted(saved.resources)).toEqual(sorted(dumped.resources));
    expect(sorted(saved.neutrals)).toEqual(sorted(dumped.neutrals));
    expect(hallsOf(saved)).toEqual(hallsOf(dumped));
  });

  test("the mirror has the start, with each worker on the patch that the game named", () => {
    const { game: g, links } = mirrored();
    expect([g.minerals(OWN), g.supplyUsed(OWN), g.supplyProvided(OWN)]).toEqual([50, 12, 15]);
    expect([finishedCount(g, OWN, Unit.SCV), finishedCount(g, OWN, Unit.CommandCenter)]).toEqual([12, 1]);
    expect(knownNeutrals(g, OWN)).toHaveLength(g.setup.map.neutrals?.length ?? -1);
    const workers = units.filter(({ orders }) => orders.length > 0);
    expect(workers).toHaveLength(12);
    for (const worker of workers) {
      const resource = g.subject(links.slotOf(worker.tag));
      const patch = units.find(({ tag }) => tag === worker.orders[0].target_unit_tag) as Api.Unit;
      expect(links.apiPlace({ x: g.resourceX(resource) / CELL, y: g.resourceY(resource) / CELL })).toEqual(
        placeOf(patch),
      );
    }
  });

  test("the expert begins with a worker, under the game's own ids", () => {
    const mirror = mirrored();
    const intents: Intent[] = [];
    mirror.game.listener = { noteIntent: (_, intent) => intents.push(intent), noteScene() {}, noteUpdate() {} };
    const { player, choose } = seatOf({ name: "expert" }, { race: "terran" });
    player.beginEpisode(new Commander(mirror.game, OWN, AGENT_SKILLS), false);
    player.act(choose(new RandomStream("1", "agent")), 0);
    const hall = units.find(({ unit_type }) => data.units[unit_type].name === "CommandCenter");
    const scv = data.units.find((type) => type.name === "SCV");
    expect(intents.map((intent) => rawActionOf(mirror, intent, Unit.CommandCenter))).toMatchObject([
      { unit_command: { ability_id: scv?.ability_id, unit_tags: [hall?.tag] } },
    ]);
  });

  test("a Refinery is aimed at its geyser's tag", () => {
    const mirror = mirrored();
    const g = mirror.game;
    mirror.update({
      ...opening.observation,
      player_common: { ...(opening.observation.player_common as Api.PlayerCommon), minerals: 75 },
    });
    const geyser = g.setup.map.bases[0].resources
      .map((i) => g.setup.map.resources[i])
      .find(({ kind }) => kind === "gas");
    const { x = 0, y = 0 } = geyser ?? {};
    const intent = { kind: "build", unit: g.tag(firstIn(g, OWN, List.Workers)), type: "Refinery", x, y } as const;
    expect(submit(g, OWN, intent)).toBeNull();
    const command = rawActionOf(mirror, intent, Unit.SCV)?.unit_command;
    const target = units.find(({ tag }) => tag === command?.target_unit_tag) as Api.Unit;
    expect(command?.ability_id).toBe(MAKING_IDS[Unit.Refinery]?.id);
    expect([placeOf(target), target.vespene_contents]).toEqual([mirror.links.apiPlace({ x, y }), 2250]);
  });
});
