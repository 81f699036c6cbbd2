// @ts-check
// Gives the keyboard and screen readers what the theme offers only to the mouse.

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

for (const [toggle, name] of [["__drawer", "Menu"], ["__search", "Search"]]) {
  const button = document.querySelector(`.md-header__button[for="${toggle}"]`);
  button?.setAttribute("tabindex", "0"); // the theme clicks a focused label on Enter
  button?.querySelector("svg")?.setAttribute("role", "img");
  button?.querySelector("svg")?.setAttribute("aria-label", name);
}

addEventListener("keydown", ({ key }) => {
  const drawer = document.querySelector("#__drawer:checked");
  if (key === "Escape" && drawer instanceof HTMLElement) drawer.click();
});

// The theme wraps tables in scrolling boxes once the page has loaded.
addEventListener("load", () => {
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  document.querySelectorAll(".md-typeset__scrollwrap").forEach((box) => watcher.observe(box));
});
