// @ts-check
// Export, Import and Clear on the progress page.

import { button, counted, element, row } from "./dom.js";
import { createFeedback } from "./feedback.js";
import { FileError, fromFile, merge, toFile } from "./format.js";
import * as store from "./store.js";

const FILE_NAME = "core-toolkit-answers.json";
// Far more than a browser will store, and little enough to read without freezing the page.
const MAX_FILE_BYTES = 20e6;

/**
 * FileReader, unlike `file.text()`, obeys a byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE_BYTES) throw new FileError("The file is too large to be an export.");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new FileError("The file could not be opened."));
    reader.readAsText(file);
  });
}

/** @param {() => void} onChange */
export function createTransfer(onChange) {
  const feedback = createFeedback();
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  const clearButton = button("Clear", askToClear);

  function exportAnswers() {
    const answers = store.loadAll();
    if (!answers.size) return feedback.say("note", "There are no answers to export yet.");
    const href = URL.createObjectURL(new Blob([toFile(answers)], { type: "application/json" }));
    element("a", { href, download: FILE_NAME }).click();
    feedback.say("right", `Exported ${counted(answers.size, "answer")}`, `to ${FILE_NAME}.`);
  }

  /** @param {File} file */
  async function importAnswers(file) {
    let answers;
    try {
      answers = fromFile(await readText(file));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      return feedback.say("wrong", "Nothing was imported.", error.message);
    }
    for (const [id, imported] of answers) {
      const here = store.load(id);
      store.save(id, here ? merge(here, imported) : imported);
    }
    onChange();
    if (store.isSaving()) {
      feedback.say("right", `Imported ${counted(answers.size, "answer")}.`);
    } else {
      feedback.say("wrong", "Not saved.", "Storage is blocked or full here, so keep your file.");
    }
  }

  function askToClear() {
    const count = store.loadAll().size;
    if (!count) return feedback.say("note", "There are no answers to clear.");
    const keep = button("Keep them", () => {
      clearButton.focus();
      feedback.clear();
    }, "primary");
    const confirm = button("Delete them", () => {
      store.clear();
      onChange();
      clearButton.focus();
      feedback.say("note", "Your answers are cleared.");
    });
    const question = `Delete ${counted(count, "answer")} from this browser?`;
    feedback.say(
      "note",
      question,
      "Only an exported file can bring them back.",
      row(keep, confirm),
    );
    keep.focus();
  }

  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await importAnswers(file);
    // Choosing the same file again is then a change.
    picker.value = "";
  });

  return element(
    "div",
    { class: "progress-transfer" },
    row(button("Export", exportAnswers), button("Import", () => picker.click()), clearButton),
    picker,
    feedback.region,
  );
}
