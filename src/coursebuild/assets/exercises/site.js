// @ts-check
// Addresses on this site, which may be served from any folder.

/** @param {string} path From the site's root. */
export function siteUrl(path) {
  return new URL(`../../../${path}`, import.meta.url).href;
}
