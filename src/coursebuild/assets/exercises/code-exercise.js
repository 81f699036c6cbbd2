// @ts-check
// An exercise answered with Python.

import { createConsole } from "./code-console.js";
import { button, element, enable, part, row } from "./dom.js";
import { createEditor } from "./editor.js";
import { setAside } from "./format.js";
import { runPython, stopPython } from "./python.js";

/** @import { Context, Controls } from "./exercise.js" */

/**
 * @param {Context} context
 * @returns {Controls}
 */
export function codeControls({ section, name, load, save }) {
  /** @type {{starter: string, check: string}} */
  const { starter, check } = JSON.parse(part(section, ".exercise-code").textContent ?? "");
  part(section, ".exercise-starter").hidden = true;

  const results = createConsole(name);
  const editor = createEditor({
    id: section.id,
    label: `Python code for ${name}`,
    onEdit: () => save({ answer: ownCode() }),
    onRun: () => runButton.click(),
  });
  const runButton = button("Run", () => run(null));
  const checkButton = button("Check", () => run(check), "primary");
  const stopButton = button("Stop", stopPython);
  const resetButton = button("Reset", reset);
  const versions = element("div", { class: "exercise-versions" });

  /** The starter is not saved, so that a later edition's can take its place. */
  function ownCode() {
    return editor.code === starter ? "" : editor.code;
  }

  /** @param {boolean} busy */
  function setBusy(busy) {
    for (const idle of [runButton, checkButton, resetButton]) enable(idle, !busy);
    enable(stopButton, busy);
    versions.inert = busy;
  }

  /** @param {string | null} withCheck */
  async function run(withCheck) {
    const code = editor.code;
    setBusy(true);
    results.clear();
    editor.pointAt(null);
    const result = await runPython({ code, check: withCheck }, results);
    setBusy(false);
    results.conclude(result);
    if (editor.code === code) editor.pointAt(result.line);
    if (withCheck !== null && ["passed", "failed", "error"].includes(result.status)) {
      save({ done: result.status === "passed" });
    }
  }

  /**
   * Put other code in the editor, and keep what was there.
   * @param {string} code
   */
  function swapIn(code) {
    const earlier = setAside([...load()?.earlier ?? [], ownCode()], code);
    editor.code = code;
    save({ answer: ownCode(), earlier });
    results.clear();
    listVersions(earlier);
  }

  function reset() {
    if (!ownCode()) return results.say("note", "This is already the starter code.");
    swapIn(starter);
    results.say("note", "Back to the starter.", "Your code is kept under Earlier versions.");
  }

  /** @param {string[]} earlier */
  function listVersions(earlier) {
    versions.replaceChildren();
    if (!earlier.length) return;
    const entries = earlier.toReversed().flatMap((code) => [
      element("div", { class: "exercise-version" }, code),
      button("Restore", () => {
        swapIn(code);
        editor.focus();
      }),
    ]);
    const summary = element("summary", {}, `Earlier versions (${earlier.length})`);
    versions.append(element("details", {}, summary, ...entries));
  }

  setBusy(false);
  return {
    elements: [
      ...editor.elements,
      row(runButton, checkButton, stopButton, resetButton),
      ...results.elements,
      versions,
    ],
    // Marking code takes Python, so the saved mark stands until the next Check.
    show(saved) {
      editor.code = saved?.answer || starter;
      results.clear();
      listVersions(saved?.earlier ?? []);
      return saved?.done ?? false;
    },
  };
}
