// @ts-check
/// <reference lib="dom" />
// What Enter, Tab and Backspace do to the indentation of Python in a textarea.

const WIDTH = 4;

/**
 * Replace a range as typing would. No newer interface keeps the browser's undo history.
 * @param {HTMLTextAreaElement} area
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
function replace(area, start, end, text) {
  if (area.value.slice(start, end) === text) return;
  area.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/**
 * The current line up to the caret.
 * @param {HTMLTextAreaElement} area
 */
function beforeCaret(area) {
  const before = area.value.slice(0, area.selectionStart);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/**
 * Start a line at this one's depth, or one deeper after a colon.
 * @param {HTMLTextAreaElement} area
 */
export function breakLine(area) {
  const line = beforeCaret(area);
  const depth = line.search(/[^ ]|$/) + (/^[^#]*:\s*(#.*)?$/.test(line) ? WIDTH : 0);
  replace(area, area.selectionStart, area.selectionEnd, "\n" + " ".repeat(depth));
}

/**
 * Change every line that the selection touches, and keep the selection on them.
 * @param {HTMLTextAreaElement} area
 * @param {(line: string) => string} change
 */
function changeLines(area, change) {
  const { selectionStart, selectionEnd, value } = area;
  const start = selectionStart - beforeCaret(area).length;
  const end = (value + "\n").indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const changed = value.slice(start, end).split("\n").map(change).join("\n");
  replace(area, start, end, changed);
  if (selectionStart < selectionEnd) {
    area.setSelectionRange(start, start + changed.length);
  } else {
    const caret = Math.max(start, selectionStart + changed.length - (end - start));
    area.setSelectionRange(caret, caret);
  }
}

/** @param {HTMLTextAreaElement} area */
export function indent(area) {
  const { selectionStart, selectionEnd } = area;
  if (selectionStart < selectionEnd) {
    changeLines(area, (line) => line && " ".repeat(WIDTH) + line);
  } else {
    const spaces = WIDTH - beforeCaret(area).length % WIDTH;
    replace(area, selectionStart, selectionEnd, " ".repeat(spaces));
  }
}

/** @param {HTMLTextAreaElement} area */
export function outdent(area) {
  changeLines(area, (line) => line.slice(Math.min(WIDTH, line.search(/[^ ]|$/))));
}

/**
 * Delete one level if only indentation precedes the caret, and say whether it did.
 * @param {HTMLTextAreaElement} area
 */
export function deleteLevel(area) {
  const line = beforeCaret(area);
  const caret = area.selectionStart;
  if (caret < area.selectionEnd || !/^ +$/.test(line)) return false;
  replace(area, caret - (line.length % WIDTH || WIDTH), caret, "");
  return true;
}
