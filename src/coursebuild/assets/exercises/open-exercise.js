// @ts-check
// An exercise that the learner works on paper and ticks off.

import { element } from "./dom.js";

/** @import { Context, Controls } from "./exercise.js" */

/**
 * @param {Context} context
 * @returns {Controls}
 */
export function openControls({ save }) {
  const box = element("input", { type: "checkbox", autocomplete: "off" });
  box.addEventListener("change", () => save({ done: box.checked }));
  const text = "I have done this and compared it with the solution";
  return {
    elements: [element("label", { class: "exercise-tick" }, box, text)],
    show(saved) {
      box.checked = saved?.done ?? false;
      return box.checked;
    },
  };
}
