/** The report as one page, with no script and nothing to fetch. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import { CHECKPOINTS, type PlayerComparison, type Timing } from "../compare.js";
import { percentErrors, quantile, timingErrors, total, type Validation } from "../summary.js";
import { chart, type Series } from "./chart.js";
import { type FightTable, fightTables } from "./fight-tables.js";
import { html, Markup } from "./markup.js";
import { rankGames, type WorstError } from "./ranking.js";
import { formatAmount, formatTime, summaryRows, timingSummary } from "./table.js";

type Game = Validation["replays"][number];

const STYLE = new Markup(`
:root { color-scheme: light dark; --ink: light-dark(#1c2430, #e3e8ef); --faint: light-dark(#5d6877, #9aa5b4);
  --rule: light-dark(#dfe4ea, #333c48); --blue: light-dark(#1565c0, #6fb1ff); --green: light-dark(#25803c, #6fd088) }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 960px; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem } h3, h4 { margin: 0; font-size: 1rem } h3, h4, li, .faint, .result, nav bdi { overflow-wrap: anywhere }
section { border-top: 1px solid var(--rule); padding: 1rem 0 } p { margin: .4rem 0 }
.faint, figcaption { color: var(--faint); font-size: .87rem } figure { margin: 0 }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 1rem 2.5rem; margin-top: 1rem }
table { border-collapse: collapse; margin-top: .5rem; width: 100%; font-variant-numeric: tabular-nums } .pair table { font-size: .87rem }
th, td { text-align: right; padding: .15rem .5rem; border-bottom: 1px solid var(--rule) }
tr > :first-child { text-align: left; white-space: pre-wrap; padding-left: 0 }
a { color: var(--blue) } nav table { font-size: .87rem } nav tr > :is(:nth-child(2), :last-child) { text-align: left }
svg { width: 100% } text { font-size: 11px; fill: var(--faint) } .grid { stroke: var(--rule) } .axis { stroke: var(--faint) }
polyline { fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round }
.minerals, .median { color: var(--blue) } .gas { color: var(--green) } .emulated { stroke-dasharray: 5 4 }
.band { color: var(--blue); fill: currentColor; opacity: .18; stroke: none }
.fights { overflow-x: auto } .fights table { font-size: .87rem } .fights td, .fights td:first-child { white-space: pre }
.note { font-size: .87rem; overflow-wrap: anywhere }
@media (max-width: 480px) { table { font-size: .8rem } th, td { padding: .15rem .25rem } }`);

/** Before this, a few trips are a large share of all that has been gathered. */
const FIRST_CHARTED_LOOP = 1600;
const LAG_BIN_LOOPS = 672;
const WORST_FINISHES = 3;
const NOT_RANKED = "Not ranked, with no checkpoint to compare";

function table([heading, ...rows]: (string | number | Markup)[][]): Markup {
  return html`<table><tr>${heading.map((cell) => html`<th>${cell}</th>`)}</tr>
${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</table>`;
}

/** The median of the values at each loop, in a band from their 10th to their 90th percentile. */
function band(points: Series["points"]): Series[] {
  const byLoop = new Map<number, number[]>();
  for (const [loop, value] of points) byLoop.get(loop)?.push(value) ?? byLoop.set(loop, [value]);
  const bins = [...byLoop].sort(([a], [b]) => a - b);
  const line = (share: number) => bins.map(([loop, values]) => [loop, quantile(values, share) ?? 0] as const);
  return [
    { style: "band", points: [...line(0.1), ...line(0.9).reverse()] },
    { style: "median", points: line(0.5) },
  ];
}

function overview(players: readonly PlayerComparison[]): Markup {
  const errors = players
    .flatMap(({ curve }) => curve.filter(({ loop }) => loop >= FIRST_CHARTED_LOOP))
    .flatMap((sample) => percentErrors([sample]).map((error) => [sample.loop, error] as const));
  const bin = (loop: number) => (Math.floor(loop / LAG_BIN_LOOPS) + 0.5) * LAG_BIN_LOOPS;
  const lags = players
    .flatMap(({ starts }) => starts)
    .flatMap(({ real, emulated }) =>
      emulated === null ? [] : [[bin(real), (emulated - real) / LOOPS_PER_SECOND] as const],
    );
  const panel = (title: string, unit: string, points: Series["points"]) =>
    html`<figure><h4>${title}</h4>${chart(title, unit, band(points))}
<figcaption>The median, in a band from the 10th to the 90th percentile.</figcaption></figure>`;
  return html`<div class="pair">${panel("Gathered: emulated less real", "%", errors)}${panel("Build-order lag", " s", lags)}</div>`;
}

function worstFinishes(finishes: readonly Timing[]): string {
  const gap = ({ real, emulated }: Timing) => Math.abs((emulated ?? Number.MAX_SAFE_INTEGER) - real);
  const worst = finishes
    .filter((each) => gap(each) > LOOPS_PER_SECOND)
    .sort((a, b) => gap(b) - gap(a))
    .slice(0, WORST_FINISHES)
    .map(
      ({ name, real, emulated }) =>
        `${name} (${emulated === null ? "never" : formatTime(emulated)}, really ${formatTime(real)})`,
    );
  return worst.length > 0 ? ` Furthest out: ${worst.join(", ")}.` : "";
}

function playerPanel({ name, race, curve, checkpoints, starts, finishes }: PlayerComparison): Markup {
  const series = (["minerals", "gas"] as const).flatMap((kind) =>
    (["real", "emulated"] as const).map((side) => ({
      style: `${kind} ${side}`,
      points: curve.map((sample) => [sample.loop, sample[side][kind]] as const),
    })),
  );
  const rows = checkpoints.map((sample) => [
    formatTime(sample.loop),
    total(sample.real),
    total(sample.emulated),
    formatAmount(percentErrors([sample])[0] ?? null, "%", true),
  ]);
  return html`<div><h4><bdi>${name}</bdi> <span class="faint">${race}</span></h4>
${chart("Resources gathered", "", series)}${table([["Gathered by", "Real (estimate)", "Emulated", "Error"], ...rows])}
<p class="faint">Median lag ${formatAmount(timingErrors(starts).median, " s")}.
${timingErrors(finishes).withinOneSecond} of ${finishes.length} finished within a second.${worstFinishes(finishes)}</p></div>`;
}

function playerName({ name, race }: PlayerComparison): Markup {
  return html`<bdi>${name}</bdi> (${race})`;
}

function gameSection(game: Game, id: string, result: Markup): Markup {
  return html`<section id="${id}"><h3><bdi>${game.file}</bdi></h3><p class="result">${result}</p>
<p class="faint"><bdi>${game.map}</bdi> · ${game.version} · ${formatTime(game.loops)} long${game.notes.map((note) => ` · ${note}`)} ·
<a href="#index">Back to the index</a></p>
<div class="pair">${game.players.map(playerPanel)}</div></section>\n`;
}

/** The index, and a section for each game. */
function gameList(games: readonly Game[]): Markup {
  const { ranked, unranked } = rankGames(games);
  const link = ({ file }: Game, id: string) => html`<a href="#${id}"><bdi>${file}</bdi></a>`;
  const rankedId = (rank: number) => `game-${rank}`;
  const unrankedId = (index: number) => `unranked-${index + 1}`;
  const rows = ranked.map(({ game, rank, worst }) => [
    rank,
    link(game, rankedId(rank)),
    formatAmount(worst.percent, "%", true),
    formatTime(worst.loop),
    playerName(worst.player),
  ]);
  const result = ({ percent, loop, player }: WorstError) =>
    html`Worst error ${formatAmount(percent, "%", true)}, at ${formatTime(loop)}, for ${playerName(player)}`;
  const unrankedItems = unranked.map(
    (game, i) => html`<li>${link(game, unrankedId(i))}, ${formatTime(game.loops)} long</li>`,
  );
  return html`<nav id="index"><h2>Index of the games</h2>
${rows.length > 0 ? table([["Rank", "Game", "Worst error", "At", "For"], ...rows]) : ""}
${unranked.length > 0 ? html`<p>${NOT_RANKED}:</p><ul>${unrankedItems}</ul>` : ""}</nav>
<h2>Games, worst first</h2>
<p><b class="minerals">Minerals</b> and <b class="gas">gas</b> gathered. Solid lines are the estimate of the real game, and
dashed ones are emulated.</p>
${ranked.map(({ game, rank, worst }) => gameSection(game, rankedId(rank), result(worst)))}
${unranked.map((game, i) => gameSection(game, unrankedId(i), html`${NOT_RANKED}`))}`;
}

function replaySummary({ rules, summary, replays, skipped }: Validation): Markup {
  return html`<p>${replays.length} validated under ${rules} rules, up to ${formatTime(Math.max(...CHECKPOINTS))}; ${skipped.length} skipped.
${replays.length > 0 ? html`See the <a href="#index">index of the games</a>.` : ""}</p>
<p>The engine is given each player's orders and deaths, and mines for itself. Lag is how much later an order starts when
the engine must pay for it. Production timing is how far from the real time something is finished.</p>
<p id="estimate"><b>The real totals are an estimate.</b> A replay does not state what a player has gathered. It is worked
out from the player's bank, purchases, losses and collection rate, and can be off by a percent or two.</p>
${table(summaryRows(summary))}<p class="faint">${timingSummary(summary.lag, summary.finishes)}</p>
${overview(replays.flatMap(({ players }) => players))}`;
}

function fightSection({ title, rows, notes }: FightTable): Markup {
  return html`<h2>${title}</h2><div class="fights">${table(rows)}</div>
${notes.map((note) => html`<p class="note">${note}</p>`)}`;
}

export function reportPage(validation: Validation): string {
  const { replays, skipped, fights } = validation;
  const skips = skipped.map(({ file, reason }) => html`<li><bdi>${file}</bdi>: ${reason}</li>`);
  const title = `pylon-gym against ${fights ? "the real game" : "real replays"}`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${STYLE}</style></head><body>
<h1>${title}</h1>
${fights ? fightTables(fights).map(fightSection) : ""}
${fights && replays.length > 0 ? html`<h2>Replays</h2>` : ""}
${!fights || replays.length > 0 ? replaySummary(validation) : ""}
${skips.length > 0 ? html`<h2>Skipped</h2><ul>${skips}</ul>` : ""}
${replays.length > 0 ? gameList(replays) : ""}</body></html>
`.source;
}
