// @ts-check
// Rotate y and its projection onto the plane of 1 and x, and try other vectors in that plane.

import { buttons, dot, format, layout, orbit, Plot, residuals, slider, svg } from "./shared.js";

/** @typedef {number[]} Vector */

const FIRST_VIEW = [-10, 28];
const ORIGIN = [0, 0, 0];
const ONES = [1, 1, 1];

/** a + k b. @param {Vector} a @param {number} k @param {Vector} b */
const add = (a, k, b) => a.map((value, i) => value + k * b[i]);

/** @param {Vector} vector */
const spell = (vector) => `(${vector.map((value) => format(value, 2)).join(", ")})`;

/**
 * @param {HTMLElement} stage
 * @param {{x: Vector, y: Vector, best: number[], basis: Vector[], corners: Vector[]}} data
 */
export default function (stage, { x, y, best, basis, corners }) {
  const { plots, controls, report } = layout(
    stage,
    "Drag the picture to rotate it. Then change the line, and try to bring its fitted vector closer to y.",
  );
  const space = new Plot(plots, {
    title: "One axis for each observation",
    key: {
      Observed: "data",
      Fitted: "model",
      Residual: "dashed third",
      Plane: "box faint guide",
    },
  }).show({ label: "", range: [-5.1, 5.1] }, { label: "", range: [-3.84, 3.84] });
  const scatter = new Plot(plots, {
    title: "The same numbers as a scatter plot",
    key: { Observed: "dot data", Fitted: "dot model", Residual: "dashed third" },
  }).axes({ label: "x (no units)", range: [0, 5] }, { label: "y (no units)", range: [0, 7] });

  const view = orbit(space.frame, controls, FIRST_VIEW, draw);
  const decimals = (/** @type {number} */ value) => format(value, 2);
  const intercept = slider(
    controls,
    "Intercept",
    { max: 3, step: 0.05, value: best[0] },
    decimals,
    draw,
  );
  const slope = slider(
    controls,
    "Slope",
    { max: 0.8, min: -0.2, step: 0.05, value: best[1] },
    decimals,
    draw,
  );
  buttons(controls, {
    "Edge on": () => view.look([0, 0]),
    "From above": () => view.look([0, 90]),
    "Best line": () => {
      intercept.set(best[0]);
      slope.set(best[1]);
      draw();
    },
    "First view": () => view.look(FIRST_VIEW),
  });
  draw();

  /** Where a vector appears, with the plane as the floor. @param {Vector} vector */
  function flatten(vector) {
    const centre = add(add(ORIGIN, 0.5, corners[0]), 0.5, corners[2]);
    const place = basis.map((direction) => dot(add(vector, -1, centre), direction));
    const { right, up } = view.camera();
    return [dot(place, right), dot(place, up) + 0.4];
  }

  /** @param {Vector[]} vectors @param {string} classes */
  function path(vectors, classes) {
    return space.line(vectors.map(flatten), classes);
  }

  /** @param {Vector} tip @param {string} name @param {string} colour @param {[number, number]} offset */
  function arrow(tip, name, colour, offset) {
    const [[x0, y0], [x1, y1]] = [ORIGIN, tip].map((end) => space.pixel(flatten(end)));
    const angle = Math.atan2(y1 - y0, x1 - x0) * 180 / Math.PI;
    const transform = `translate(${x1} ${y1}) rotate(${angle})`;
    return [
      path([ORIGIN, tip], colour),
      svg("path", { d: "M1 0l-10 4v-8z", transform, class: `solid ${colour}` }),
      space.text(flatten(tip), name, `name ${colour}`, offset),
    ];
  }

  /** The directions of the three axes, drawn small in a corner. */
  function compass() {
    const corner = [-3.5, -2.1];
    const axes = y.flatMap((_, axis) => {
      const direction = add(flatten(ORIGIN.map((_, i) => Number(i === axis))), -1, flatten(ORIGIN));
      return [
        space.line([corner, add(corner, 0.9, direction)], "thin guide"),
        space.text(add(corner, 1.25, direction), `${axis + 1}`, "tick note"),
      ];
    });
    return [...axes, space.text([corner[0], -3.65], "Observation axes", "tick note")];
  }

  /** The plane, ruled in unit squares. */
  function plane() {
    const [first, second, , last] = corners;
    const rules = [[second, last], [last, second]].flatMap(([along, across]) => {
      const [side, span] = [add(along, -1, first), add(across, -1, first)];
      const length = Math.round(Math.hypot(...side));
      return Array.from({ length }, (_, i) => add(first, i / length, side))
        .map((start) => path([start, add(start, 1, span)], "thin faint guide"));
    });
    return [path([...corners, first], "wash guide"), ...rules];
  }

  function draw() {
    const line = [intercept.get(), slope.get()];
    const e = residuals(x, y, line);
    const fitted = add(y, -1, e);
    const projection = add(y, -1, residuals(x, y, best));
    const isBest = Math.hypot(...add(fitted, -1, projection)) < 1e-9;
    const back = add(projection, -0.35 / Math.hypot(...projection), projection);
    const rightAngle = [back, add(back, 0.35, basis[2]), add(projection, 0.35, basis[2])];

    space.draw(
      plane(),
      compass(),
      arrow(ONES, "1", "guide", [8, -3]),
      arrow(x, "x", "guide", [6, 14]),
      isBest
        ? path(rightAngle, "thin third")
        : [path([fitted, projection, y], "thin guide"), space.dot(flatten(projection), "guide", 3)],
      path([fitted, y], "dashed third"),
      arrow(fitted, isBest ? "ŷ" : "Xb", "model", [12, 14]),
      arrow(y, "y", "data", [6, -8]),
      space.text(flatten(add(fitted, 0.5, e)), "e", "name third", [11, 4]),
    );
    scatter.draw(
      scatter.straight(line, "model"),
      x.flatMap((at, i) => [
        scatter.line([[at, fitted[i]], [at, y[i]]], "dashed third"),
        scatter.dot([at, fitted[i]], "model", 4),
        scatter.dot([at, y[i]], "data", 5),
        scatter.text([at, y[i]], `obs. ${i + 1}`, "tick note", [0, e[i] > 0 ? -10 : 18]),
      ]),
    );
    report({
      "Fitted vector": spell(fitted),
      "Residual vector e": spell(e),
      "Its squared length, SSE": format(dot(e, e), 3),
      "1 · e": format(dot(ONES, e), 2),
      "x · e": format(dot(x, e), 2),
      "Angle of e to the plane": `${
        format(Math.asin(Math.min(1, dot(e, basis[2]) / Math.hypot(...e))) * 180 / Math.PI, 1)
      }°`,
    });
  }
}
