// What can be wrong with a page. Each detector returns a list of faults.
window.detect = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (e) => `<${e.localName} class="${e.getAttribute("class") ?? ""}"> ${words(e)}`;
  const words = (e) => (e.alt ?? e.textContent).trim().replace(/\s+/g, " ").slice(0, 60);
  const ancestors = (e) => (e.parentElement ? [e.parentElement, ...ancestors(e.parentElement)] : []);
  const overflow = (e) => getComputedStyle(e).overflowX;

  async function settled() {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    await window.readingAids;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  }

  function unfold() {
    all("main details").forEach((fold) => (fold.open = true));
    all(".toggle-hidden").forEach((fold) => fold.classList.remove("toggle-hidden"));
  }

  function maths() {
    const untypeset = all(".math").filter((e) => !e.querySelector("mjx-container"));
    return [
      ...all("mjx-merror").map((e) => `maths error: ${e.dataset.mjxError}`),
      ...all("mjx-mtext[style*=red]").map((e) => `undefined macro: ${words(e.closest("mjx-container"))}`),
      ...untypeset.map((e) => `maths not typeset: ${words(e)}`),
    ];
  }

  // Not faults yet: the links that lead to other files of the site, or to no id on this page.
  function links() {
    const isHere = (a) => a.pathname === location.pathname && document.getElementById(decodeURIComponent(a.hash.slice(1)));
    return all("a[href]")
      .filter((a) => a.origin === location.origin && !isHere(a))
      .map((a) => a.href);
  }

  // A formula, a table or a listing may scroll in its own box. Whatever holds the title may not.
  function sideways() {
    const frames = new Set([document.documentElement, ...all("h1").flatMap(ancestors)]);
    return [...frames]
      .filter((e) => e === document.documentElement || /auto|scroll/.test(overflow(e)))
      .filter((e) => e.scrollWidth > e.clientWidth + 1)
      .map((e) => `scrolls sideways: ${name(e)}`);
  }

  // Content that runs past the edge of a box which cannot be scrolled.
  function clipped() {
    const isCut = (e) => {
      const box = ancestors(e).find((parent) => overflow(parent) !== "visible");
      if (!box || !/hidden|clip/.test(overflow(box))) return false;
      return e.getBoundingClientRect().right > box.getBoundingClientRect().right + 1;
    };
    return all("main :is(mjx-math, table, pre, code, img, a)")
      .filter((e) => e.checkVisibility() && isCut(e))
      .map((e) => `cut off: ${name(e.closest("mjx-container") ?? e)}`);
  }

  const scrollers = (selector) =>
    all(selector).filter(
      (e) => e.scrollWidth > e.clientWidth + 1 && /auto|scroll/.test(overflow(e)) && e.checkVisibility(),
    );

  // What the reader would have to scroll to see whole.
  function partial(selector = "main *") {
    return scrollers(selector).map((e) => `not whole, by ${e.scrollWidth - e.clientWidth} px: ${name(e)}`);
  }

  function unmarked() {
    return scrollers("main *")
      .filter((e) => getComputedStyle(e).boxShadow === "none")
      .map((e) => `scrolls without a sign: ${name(e)}`);
  }

  function overfull() {
    const boxes = (slide) => [...slide.querySelectorAll(".content, div.math, .pst-scrollable-table-container")];
    return all(".slide")
      .filter((e) => e.offsetHeight > innerHeight + 1 || boxes(e).some((box) => box.scrollWidth > box.clientWidth + 1))
      .map((slide) => `does not fit a projector: ${slide.id}`);
  }

  const LINEAR = Array.from({ length: 256 }, (_, c) => (c <= 10 ? c / 3294 : ((c + 14) / 269) ** 2.4));
  const luminance = (r, g, b) => 0.2126 * LINEAR[r] + 0.7152 * LINEAR[g] + 0.0722 * LINEAR[b];

  // The WCAG contrast between an image's extremes, as the theme paints it.
  function contrast(image) {
    const { naturalWidth: width, naturalHeight: height } = image;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    const paint = (colour) => {
      pen.fillStyle = colour;
      pen.fillRect(0, 0, width, height);
    };
    paint("white");
    ancestors(image).reverse().forEach((e) => paint(getComputedStyle(e).backgroundColor));
    pen.filter = getComputedStyle(image).filter;
    paint(getComputedStyle(image).backgroundColor);
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
    const shades = new Float32Array(Math.floor(data.length / 28));
    shades.forEach((_, i) => (shades[i] = luminance(data[28 * i], data[28 * i + 1], data[28 * i + 2])));
    shades.sort();
    const tail = Math.floor(shades.length / 1000);
    return (shades.at(-1 - tail) + 0.05) / (shades[tail] + 0.05);
  }

  const pictures = () => all(":is(main, figure) img");

  function faint() {
    return pictures()
      .filter((image) => !image.naturalWidth || contrast(image) < 4.5)
      .map((image) => `faint figure: ${words(image)}`);
  }

  // A figure may shrink only as far as the screen makes it.
  function small() {
    return pictures()
      .filter((e) => e.checkVisibility() && e.width < Math.min(e.naturalWidth / 2, 0.75 * innerWidth))
      .map((image) => `small figure: ${words(image)}`);
  }

  // Each position of a slider must show one picture, and the next position another.
  function stuck() {
    return all("main input[type=range]").flatMap((slider) => {
      const frames = [...slider.closest(".slider").querySelectorAll("img")];
      const shown = () => frames.filter((image) => image.checkVisibility()).map((image) => image.src);
      slider.value = slider.min;
      const seen = frames.map(() => {
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        slider.stepUp();
        return shown();
      });
      const moves = seen.every((now, i) => now.length === 1 && now[0] !== seen[i - 1]?.[0]);
      return moves ? [] : [`stuck slider: ${slider.ariaLabel}`];
    });
  }

  return { settled, unfold, maths, links, sideways, clipped, partial, unmarked, overfull, faint, small, stuck };
})();
