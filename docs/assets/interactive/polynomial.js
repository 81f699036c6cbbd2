// @ts-check
// Raise a polynomial's degree, and watch training and held-out error part.

import { buttons, format, layout, Plot, slider, sum } from "./shared.js";

/** @typedef {{x: number[], y: number[]}} Points */
/** @typedef {Points & {coefficients: number[][], trainingError: number[], heldOutError: number[]}} Sample */

// Angles whose cosines run across the x axis. There, Chebyshev polynomial k equals cos(k × angle).
const ANGLES = Array.from({ length: 161 }, (_, i) => Math.PI * i / 160);

/**
 * @param {HTMLElement} stage
 * @param {{heldOut: Points, samples: Sample[], truth: number[][], noise: number}} data
 */
export default function (stage, { heldOut, samples, truth, noise }) {
  const { plots, controls, report } = layout(
    stage,
    "Raise the degree. The curve is fitted to the solid points and never sees the hollow ones.",
  );
  const maxDegree = samples[0].coefficients.length - 1;
  const worst = Math.max(...samples.flatMap((s) => [...s.trainingError, ...s.heldOutError]));
  const scatter = new Plot(plots, {
    title: "The fitted polynomial",
    key: {
      Training: "dot data",
      "Held out": "dot hollow third",
      Fit: "model",
      Truth: "dashed guide",
    },
  }).axes({ label: "x (no units)", range: [-1.06, 1.06] }, {
    label: "y (no units)",
    range: [-3, 3],
  });
  const errors = new Plot(plots, {
    title: "Its error at each degree",
    key: {
      Training: "dot data",
      "Held out": "dot hollow third",
      "SD of the noise": "dashed guide",
    },
  }).axes(
    { label: "Degree", range: [-0.5, maxDegree + 0.5], ticks: [0, 2, 4, 6, 8, 10, 12] },
    { label: "Root mean squared error", range: [0, 1.08 * worst] },
  );

  let index = 0;
  const degree = slider(controls, "Degree", { max: maxDegree, value: 1 }, String, draw);
  buttons(controls, {
    "New training sample": () => {
      index = (index + 1) % samples.length;
      draw();
    },
  });
  draw();

  function draw() {
    const { x, y, coefficients, trainingError, heldOutError } = samples[index];
    const chosen = degree.get();
    const curve = ANGLES.map((angle) => [
      Math.cos(angle),
      sum(coefficients[chosen].map((weight, k) => weight * Math.cos(k * angle))),
    ]);
    scatter.draw(
      heldOut.x.map((at, i) => scatter.dot([at, heldOut.y[i]], "hollow muted third", 1.75)),
      scatter.line(truth, "dashed guide"),
      scatter.line(curve, "model"),
      x.map((at, i) => scatter.dot([at, y[i]], "data")),
    );

    /** Bold up to the chosen degree. @param {number[]} values @param {string} classes */
    const series = (values, classes) => {
      const points = values.map((value, k) => [k, value]);
      return [
        errors.line(points, `thin faint ${classes}`),
        errors.line(points.slice(0, chosen + 1), classes),
        errors.dot(points[chosen], classes, 5.5),
      ];
    };
    errors.draw(
      errors.box([chosen - 0.4, -1], [chosen + 0.4, 2 * worst], "wash faint model"),
      errors.straight([noise, 0], "dashed guide"),
      series(trainingError, "data"),
      series(heldOutError, "hollow third"),
    );
    report({
      "Training sample": `${index + 1} of ${samples.length}`,
      "Coefficients": `${chosen + 1} for ${x.length} points`,
      "Training error": format(trainingError[chosen], 3),
      "Held-out error": format(heldOutError[chosen], 3),
    });
  }
}
