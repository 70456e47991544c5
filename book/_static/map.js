// Brings one result of the map into focus. The address names it, so links and Back both work.
(() => {
  const map = document.getElementById("map");
  const svg = map.querySelector("svg");
  const results = [...map.querySelectorAll("li")];
  const label = (result) => result.firstElementChild;
  const premises = (result) => results.filter((r) => result.dataset.uses.split(" ").includes(r.id));
  const edges = results.flatMap((result) => premises(result).map((premise) => [premise, result]));
  const consequences = (result) => edges.filter(([from]) => from === result).map(([, to]) => to);
  let chosen;

  // Everything that one or more steps lead to.
  function closure(result, step) {
    const found = new Set(result ? step(result) : []);
    for (const r of found) step(r).forEach((next) => found.add(next));
    return found;
  }

  function highlight(result) {
    const [before, after] = [closure(result, premises), closure(result, consequences)];
    for (const r of results) {
      r.classList.toggle("map-premise", before.has(r));
      r.classList.toggle("map-consequence", after.has(r));
      r.classList.toggle("map-current", r === result);
    }
  }

  // An arc in the left margin. Longer ones swing wider, so that they nest.
  function arrow([from, to]) {
    const frame = map.getBoundingClientRect();
    const [a, b] = [from, to].map((r) => label(r).getBoundingClientRect());
    const x = a.left - frame.left;
    const [y0, y1] = [a.bottom - a.height / 3 - frame.top, b.top + b.height / 3 - frame.top];
    const bend = x - 14 - 1.25 * (x - 14) * Math.sqrt(Math.abs(y1 - y0) / frame.height);
    const side = to.matches(".map-consequence") ? "map-consequence" : "map-premise";
    const direct = from === chosen || to === chosen ? "map-direct" : "";
    return `<g class="${side} ${direct}">
      <path class="map-arc" d="M${x} ${y0} C${bend} ${y0} ${bend} ${y1} ${x - 7} ${y1}"/>
      <path class="map-head" d="M${x} ${y1} l-8 -4 v8 z"/></g>`;
  }

  function draw() {
    const shown = edges.filter((ends) => chosen && ends.every((r) => r.offsetParent));
    svg.innerHTML = shown.map(arrow).join("");
  }

  function followAddress() {
    const previous = chosen;
    chosen = results.find((r) => `#${r.id}` === location.hash);
    highlight(chosen);
    map.classList.toggle("map-focused", Boolean(chosen));
    draw();
    const place = chosen ?? previous;
    if (!place) return;
    label(place).focus({ preventScroll: true });
    place.scrollIntoView({ block: "center", behavior: "instant" });
  }

  for (const type of ["mouseover", "focusin"]) {
    map.addEventListener(type, (event) => chosen || highlight(event.target.closest("li")));
  }
  map.addEventListener("mouseleave", () => chosen || highlight(null));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && chosen) location.hash = "map";
  });
  addEventListener("hashchange", followAddress);
  new ResizeObserver(draw).observe(map);
  followAddress();
})();
