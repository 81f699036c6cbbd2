// @ts-check
// Turns a deck's page into a presentation. A phone keeps the page, which is easier to read there.

const dark = matchMedia("(prefers-color-scheme: dark)");

function followColourScheme() {
  document.body.dataset.mdColorScheme = dark.matches ? "slate" : "default";
}

/** @param {Element} deck */
async function present(deck) {
  const url = new URL("vendor/reveal/reveal.js", import.meta.url);
  const { default: Reveal } = await import(url.href);
  deck.querySelectorAll(".answer").forEach((answer) => answer.classList.add("fragment"));
  deck.classList.add("reveal");
  await new Reveal(deck, {
    width: 1280, // as in slides.css
    height: 720,
    margin: 0.02,
    maxScale: 4,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controlsTutorial: false,
    scrollActivationWidth: null,
  }).initialize();
}

followColourScheme();
dark.addEventListener("change", followColourScheme);

const deck = document.querySelector(".deck");
if (deck && matchMedia("(min-width: 600px)").matches) await present(deck);
