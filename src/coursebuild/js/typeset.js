// Typesets one page's formulas for each line of JSON on standard input.
import MathJax from "mathjax";

const extensions = ["ams", "boldsymbol", "cancel", "color", "mathtools", "textmacros"];

await MathJax.init({
  loader: {
    load: [
      "input/tex-base",
      ...extensions.map((name) => `[tex]/${name}`),
      "output/chtml",
      "a11y/assistive-mml",
    ],
  },
  tex: {
    packages: ["base", ...extensions],
    /** @type {(jax: unknown, error: Error) => never} */
    formatError: (_jax, error) => {
      throw error;
    },
  },
  chtml: { fontURL: "SITE_ROOT/assets/vendor/mathjax" },
});

const { adaptor, output } = MathJax.startup;

/** @param {[string, boolean][]} formulas */
async function typeset(formulas) {
  output.clearCache();
  const html = [];
  for (const [tex, display] of formulas) {
    try {
      MathJax.texReset();
      const node = await MathJax.tex2chtmlPromise(tex, { display });
      html.push(adaptor.outerHTML(node).replace(/ data-latex(-item)?="[^"]*"/g, ""));
    } catch (error) {
      return { failed: html.length, error: /** @type {Error} */ (error).message };
    }
  }
  return { html, css: adaptor.cssText(MathJax.chtmlStylesheet()) };
}

let request = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  request += text;
  if (request.endsWith("\n")) {
    console.log(JSON.stringify(await typeset(JSON.parse(request))));
    request = "";
  }
}
