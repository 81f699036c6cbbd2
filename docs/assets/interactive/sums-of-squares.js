// @ts-check
// Add noise to the ten visits, and watch SST split into SSR and SSE.

import { choice, format, layout, Plot, slider } from "./shared.js";

/** @typedef {{y: number[], sst: number, ssr: number, sse: number, rSquared: number}} State */

/**
 * @param {HTMLElement} stage
 * @param {{x: number[], mean: number, line: number[], noiseLevels: number[], states: State[]}} data
 */
export default function (stage, { x, mean, line, noiseLevels, states }) {
  const { plots, controls, report } = layout(
    stage,
    "Add noise to the spends, and watch which part of the total grows.",
  );
  const scatter = new Plot(plots, {
    title: "Each distance from the mean, in two parts",
    key: { "Mean to point": "guide", "Mean to line": "third", "Line to point": "model" },
  }).axes(
    { label: "Time on site (minutes)", range: [0, 55] },
    { label: "Spend ($)", range: [0, 200] },
    { grid: false },
  );
  const bars = new Plot(plots, {
    title: "The distances, squared and summed",
    key: { SST: "box guide", SSR: "box third", SSE: "box model" },
  }).axes(
    { label: "The total, and its two parts", range: [0, 7], ticks: [] },
    {
      label: "Sum of squares (dollars²)",
      range: [0, 1.08 * Math.max(...states.map((s) => s.sst))],
    },
  );

  const parts = ["All", "SST", "SSR", "SSE"];
  let shown = parts[0];
  const noise = slider(
    controls,
    "Added noise (SD)",
    { max: states.length - 1, value: 0 },
    (index) => `$${noiseLevels[index]}`,
    draw,
  );
  choice(controls, "Show", parts, (index) => {
    shown = parts[index];
    draw();
  });
  draw();

  function draw() {
    const { y, sst, ssr, sse, rSquared } = states[noise.get()];
    const isShown = (/** @type {string} */ part) => shown === "All" || shown === part;
    const fitted = x.map((time) => line[0] + line[1] * time);
    const means = x.map(() => mean);

    /**
     * @param {string} part @param {number[]} from @param {number[]} to @param {string} colour
     * @param {number} shift Sets the three side by side, in minutes.
     */
    const distances = (part, from, to, colour, shift) =>
      x.filter(() => isShown(part)).map((time, i) => {
        const at = shown === "All" ? time + shift : time;
        return scatter.line([[at, from[i]], [at, to[i]]], colour);
      });
    scatter.draw(
      scatter.straight([mean, 0], "dashed guide"),
      scatter.text([54, mean], "Mean", "end note", [0, 15]),
      scatter.straight(line, "thin model"),
      distances("SST", means, y, "guide", -0.7),
      distances("SSR", means, fitted, "third", 0),
      distances("SSE", fitted, y, "model", 0.7),
      x.map((time, i) => scatter.dot([time, y[i]], "data")),
    );

    /**
     * @param {string} part @param {number} left @param {number} from @param {number} to
     * @param {string} colour
     */
    const bar = (part, left, from, to, colour) => {
      const thin = to - from < bars.y.range[1] / 12;
      return [
        bars.box([left, from], [left + 2, to], isShown(part) ? colour : `faint ${colour}`),
        bars.text([left + 1, thin ? to : (from + to) / 2], part, "", [0, thin ? -5 : 4]),
      ];
    };
    bars.draw(
      bar("SST", 1, 0, sst, "guide"),
      bars.text([3.5, sst / 2], "=", "name"),
      bar("SSR", 4, 0, ssr, "third"),
      bar("SSE", 4, ssr, ssr + sse, "model"),
    );
    report({
      "SST (total)": format(sst, 1),
      "SSR (regression)": format(ssr, 1),
      "SSE (residual)": format(sse, 1),
      "R² = SSR / SST": format(rSquared, 4),
    });
  }
}
