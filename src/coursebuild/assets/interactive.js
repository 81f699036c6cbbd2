// @ts-check
// Loads each interactive figure's module when the reader comes near it.

/** @param {HTMLElement} figure */
async function start(figure) {
  const stage = document.createElement("div");
  stage.className = "interactive-stage";
  figure.querySelector("img")?.before(stage);
  try {
    const url = new URL(`../interactive/${figure.dataset.figure}.js`, import.meta.url);
    const module = await import(url.href);
    await module.default(stage, JSON.parse(figure.querySelector("script")?.textContent ?? ""));
    figure.classList.add("ready");
  } catch (error) {
    stage.remove(); // the static figure stays
    console.error(error);
  }
}

const observer = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    if (isIntersecting && target instanceof HTMLElement) {
      observer.unobserve(target);
      start(target);
    }
  }
}, { rootMargin: "400px" });

document.querySelectorAll("figure.interactive").forEach((figure) => observer.observe(figure));
