// @ts-check
// The line above a lesson's exercises that says how many are done.

import { element } from "./dom.js";
import { siteUrl } from "./site.js";
import * as store from "./store.js";

/**
 * @param {HTMLElement[]} sections
 * @returns {() => void} Brings the line up to date.
 */
export function mountProgressLine(sections) {
  const bar = element("progress", { max: String(sections.length), "aria-hidden": "true" });
  const tally = element("span");
  const line = element("p", { class: "exercise-tally" }, bar, tally);
  // The site's navigation shows whether there is a progress page, at no cost of a request.
  const href = siteUrl("progress/");
  if ([...document.links].some((link) => link.href === href)) {
    line.append(element("a", { href }, "All your progress"));
  }
  const warning = element("p", { class: "exercise-warning", role: "status" });
  sections[0].before(line, warning);

  return () => {
    bar.value = sections.filter((section) => section.dataset.done === "true").length;
    tally.textContent = `${bar.value} of ${sections.length} done`;
    const problem = store.isSaving()
      ? ""
      : "This browser's storage is blocked or full, so your answers last only until you leave.";
    if (warning.textContent !== problem) warning.textContent = problem;
  };
}
