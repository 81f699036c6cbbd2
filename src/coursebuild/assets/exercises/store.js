// @ts-check
/// <reference lib="dom" />
// Saved answers in localStorage. Each exercise has its own key, so that tabs cannot overwrite
// each other's work, and the key names the version, so that a newer format is never touched.

import { isSaved, VERSION } from "./format.js";

/** @import { Saved } from "./format.js" */

const COURSE = "core-toolkit/";
const ANSWERS = `${COURSE}v${VERSION}/`;

/**
 * Answers that the browser refused to store. They last as long as the page.
 * @type {Map<string, Saved>}
 */
const unstored = new Map();

/** The course's keys, or null if the browser blocks storage. */
function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(COURSE));
  } catch {
    return null;
  }
}

/** @param {string} key */
function read(key) {
  try {
    const value = JSON.parse(localStorage.getItem(key) ?? "null");
    return key.startsWith(ANSWERS) && isSaved(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} id */
export function load(id) {
  return unstored.get(id) ?? read(ANSWERS + id);
}

/** Every readable answer, whether or not the course still has its exercise. */
export function loadAll() {
  /** @type {Map<string, Saved>} */
  const answers = new Map();
  for (const key of storedKeys() ?? []) {
    const saved = read(key);
    if (saved) answers.set(key.slice(ANSWERS.length), saved);
  }
  return new Map([...answers, ...unstored]);
}

/**
 * @param {string} id
 * @param {Saved} saved
 */
export function save(id, saved) {
  const key = ANSWERS + id;
  try {
    const old = localStorage.getItem(key);
    if (old !== null && !read(key)) {
      localStorage.setItem(`${COURSE}unreadable/${id}/${Date.now()}`, old);
    }
    localStorage.setItem(key, JSON.stringify(saved));
    unstored.delete(id);
  } catch {
    unstored.set(id, saved);
  }
}

/** Delete every readable answer. */
export function clear() {
  unstored.clear();
  for (const key of storedKeys() ?? []) {
    if (read(key)) localStorage.removeItem(key);
  }
}

/** False if storage is blocked, or too full for some answer. */
export function isSaving() {
  return storedKeys() !== null && unstored.size === 0;
}

/** How many entries are damaged or in a newer format. */
export function countUnreadable() {
  return (storedKeys() ?? []).filter((key) => !read(key)).length;
}

/**
 * Call `listener` whenever another tab may have changed the answers.
 * @param {() => void} listener
 */
export function watch(listener) {
  addEventListener("storage", listener);
  // A page that comes back by the Back button has missed the events in between.
  addEventListener("pageshow", listener);
}
