import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { drawnMap } from "../arena.js";
import { underBothRules, type WholeArena } from "./whole-arena.js";

/** What each of `others` loses by the time that the target is first hurt. */
function firstShot(a: WholeArena, unit: number, target: number, others: number[]): number[] {
  const before = others.map((tag) => a.life(tag));
  return [a.strike(unit, target), ...others.map((tag, i) => before[i] - a.life(tag))];
}

underBothRules("weapons", (arena) => {
  it("a Mutalisk's glaive does 9, 3 and 1 to three enemies, each within 3 of the last", () => {
    const a = arena();
    const [first, ...rest] = [30, 32.5, 35, 37.5].map((x) => a.put(1, "Marine", x, 30));
    expect(firstShot(a, a.put(0, "Mutalisk", 27, 30), first, rest)).toEqual([9, 3, 1, 0]);
  });

  it("a Lurker's spines hit all on a line of 10, and none while it holds fire", () => {
    const a = arena({ autoAttack: [true, false] });
    const lurker = a.put(0, "LurkerMPBurrowed", 20, 30);
    a.cast(lurker, "HoldFire");
    const marines = [
      [24, 30],
      [30, 30],
      [32, 30],
      [26, 32],
    ].map(([x, y]) => a.put(1, "Marine", x, y));
    expect(a.losses(marines, 40)).toEqual([0, 0, 0, 0]);
    a.cast(lurker, "WeaponsFree");
    expect(a.losses(marines, 20)).toEqual([20, 20, 0, 0]);
  });

  it("an Ultralisk cleaves for a third before it, and a Hellbat burns a narrow cone", () => {
    const a = arena();
    const [first, ...rest] = [
      [32, 30],
      [31, 32],
      [28, 30],
    ].map(([x, y]) => a.put(1, "Hellion", x, y));
    const cleaved = firstShot(a, a.put(0, "Ultralisk", 30, 30), first, rest);
    expect(cleaved.map((loss) => loss.toFixed(1))).toEqual(["35.0", "11.6", "0.0"]);
    const [near, ...behind] = [
      [11.2, 10],
      [12.5, 10.3],
      [11, 12],
    ].map(([x, y]) => a.put(1, "Marine", x, y));
    expect(firstShot(a, a.put(0, "HellionTank", 10, 10), near, behind)).toEqual([18, 18, 0]);
  });

  it("Infernal Pre-Igniter adds 5 to a Hellion's damage to light units, and 12 to a Hellbat's", () => {
    const a = arena();
    a.upgrade(0, "HighCapacityBarrels");
    expect(a.strike(a.put(0, "Hellion", 10, 10), a.put(1, "Marine", 13, 10))).toBe(19);
    expect(a.strike(a.put(0, "HellionTank", 30, 30), a.put(1, "Marine", 32, 30))).toBe(30);
  });

  it("a Widow Mine with Drilling Claws stays hidden while it reloads", () => {
    const shows = (upgraded: boolean) => {
      const a = arena();
      if (upgraded) a.upgrade(0, "DrillClaws");
      const mine = a.put(0, "WidowMineBurrowed", 30, 30);
      a.strike(mine, a.put(1, "Thor", 34, 30));
      return a.isSeen(mine);
    };
    expect([shows(false), shows(true)]).toEqual([true, false]);
  });

  it("a Baneling explodes on order, burrowed or not", () => {
    const a = arena();
    for (const type of ["Baneling", "BanelingBurrowed"] as const) {
      const [baneling, marine] = [a.put(0, type, 30, 30), a.put(1, "Marine", 32, 30)];
      a.cast(baneling, "Explode");
      expect([a.alive(baneling), a.life(marine)]).toEqual([false, 10]);
      setScene(a.g, { kind: "kill", unit: marine });
    }
  });

  it("a Brood Lord's hit does 20, and leaves a Broodling for 8 seconds", () => {
    const a = arena();
    expect(a.strike(a.put(0, "BroodLord", 20, 30), a.put(1, "Hellion", 30, 30))).toBe(20);
    expect(a.distance(a.all(0, "Broodling")[0].tag, { x: 30, y: 30 })).toBeLessThan(2);
    expect(a.runUntil(() => a.count(0, "Broodling") === 0)).toBe(128);
  });

  it("a Carrier comes with 4 Interceptors, and builds up to 8 at 15 minerals and 12 seconds each", () => {
    const a = arena();
    const carrier = a.put(0, "Carrier", 20, 30);
    expect(a.count(0, "Interceptor")).toBe(4);
    a.runUntil(() => a.count(0, "Interceptor") === 5);
    expect(Math.abs(a.runUntil(() => a.count(0, "Interceptor") === 6) - 192)).toBeLessThanOrEqual(1);
    a.run(1000);
    expect([a.count(0, "Interceptor"), a.state(0).minerals]).toEqual([8, 9940]);
    expect(a.attempt({ kind: "train", building: carrier, type: "Interceptor" })).toBe("QueueFull");
  });

  it("Interceptors fly out to do 2 × 5 every 3 seconds, come home, and die with their Carrier", () => {
    const a = arena({ bank: 0 });
    const [carrier, target] = [a.put(0, "Carrier", 20, 30), a.put(1, "SensorTower", 28.5, 30.5)];
    const isOut = () => a.all(0, "Interceptor").map(({ tag }) => a.isSeen(tag));
    a.order({ kind: "attack", unit: carrier, target });
    a.run(48);
    expect([isOut(), a.losses([target], 96)]).toEqual([[true, true, true, true], [80]]);
    expect(a.attempt({ kind: "stop", unit: a.all(0, "Interceptor")[0].tag })).toBe("NotCapable");
    setScene(a.g, { kind: "kill", unit: target });
    a.run(48);
    expect(isOut()).toEqual([false, false, false, false]);
    setScene(a.g, { kind: "kill", unit: carrier });
    a.run(9);
    expect(a.state(0).units).toEqual([]);
  });

  it("a Reaper jumps a cliff that stops a Marine, and heals 2 a second from 10 seconds after a hit", () => {
    const a = arena({ map: drawnMap(Array(32).fill(`${".".repeat(15)}#${"^".repeat(16)}`), 2) });
    const units = [a.put(0, "Reaper", 25, 20), a.put(0, "Marine", 25, 40)];
    a.strike(a.put(1, "Ghost", 20, 20), units[0]);
    const hurt = a.life(units[0]);
    for (const unit of units) a.order({ kind: "move", unit, x: 40, y: a.get(unit).y });
    a.run(152);
    expect([a.life(units[0]), ...units.map((unit) => a.get(unit).x > 39)]).toEqual([hurt, true, false]);
    a.run(8);
    expect(a.losses([units[0]], 64)).toEqual([-8]);
  });

  it("larvae and eggs are attacked after all else", () => {
    const a = arena({ autoAttack: [false, true] });
    const [egg, overlord] = [a.put(0, "Egg", 31.5, 30), a.put(0, "Overlord", 35, 30)];
    a.put(1, "Stalker", 30, 30);
    expect(a.losses([egg, overlord], 60).map((loss) => loss > 0)).toEqual([false, true]);
  });
});
