// @ts-check
// An exercise answered with a number.

import { button, element, part, parts, row } from "./dom.js";
import { createFeedback } from "./feedback.js";
import { markNumber } from "./marking.js";
import { writeNumber } from "./numbers.js";

/** @import { Context, Controls } from "./exercise.js" */
/** @import { Mark } from "./marking.js" */

/**
 * @param {Context} context
 * @returns {Controls}
 */
export function numberControls({ section, name, save }) {
  const right = part(section, '.exercise-options > [data-correct="true"]');
  const options = [right, ...parts(section, '.exercise-options > [data-correct="false"]')];
  const reasons = options.map((option) => part(option, ".option-why"));
  const key = {
    values: options.map((option) => Number(option.dataset.value)),
    tolerance: Number(right.dataset.tolerance),
    percent: right.dataset.percent === "true",
  };

  const feedback = createFeedback();
  // A phone's decimal keypad has no minus sign, so this is a plain text field.
  const input = element("input", {
    type: "text",
    "aria-label": `Your answer to ${name}`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  input.addEventListener("input", feedback.clear);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) check();
  });

  /** @param {Mark} mark */
  function explain({ verdict, value, match }) {
    const read = writeNumber(value, key.percent);
    if (verdict === "right") {
      feedback.say("right", "Correct.", `Your answer of ${read} is right.`, reasons[match]);
    } else if (verdict === "known") {
      feedback.say("wrong", "Not yet.", `The answer is not ${read}.`, reasons[match]);
    } else if (verdict === "rough") {
      feedback.say("note", "Close.", `${read} is rounded too far. Give more digits.`);
    } else {
      const advice = verdict === "sign" ? "Check the sign." : "Check your working and try again.";
      feedback.say("wrong", "Not yet.", `The answer is not ${read}. ${advice}`);
    }
  }

  /** @param {Mark} mark */
  function replyButton({ value }) {
    return button(writeNumber(value, key.percent), () => {
      input.focus();
      check(value);
    });
  }

  /**
   * @param {number} [meant]
   * @returns {boolean | undefined} Whether the answer is right, if it could be marked.
   */
  function mark(meant) {
    const marks = markNumber(input.value, key, meant);
    if (marks.length === 1) {
      explain(marks[0]);
      return marks[0].verdict === "right";
    }
    if (marks.length) {
      const question = `“${input.value.trim()}” can be read in two ways.`;
      feedback.say("note", "Which do you mean?", question, row(...marks.map(replyButton)));
    } else {
      feedback.say("note", "Type one number,", "such as 12.5, −1,200, 40% or 3e-8.");
    }
  }

  /** @param {number} [meant] */
  function check(meant) {
    const done = mark(meant);
    if (done !== undefined) save({ answer: input.value, done, meant });
  }

  const label = element("label", { class: "exercise-answer" }, "Your answer", input);
  return {
    elements: [row(label, button("Check", check, "primary")), feedback.region],
    show(saved) {
      input.value = saved?.answer ?? "";
      feedback.clear();
      return input.value !== "" && mark(saved?.meant) === true;
    },
  };
}
