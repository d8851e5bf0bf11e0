const all = (selector) => [...document.querySelectorAll(selector)];
const [nav, code] = ["contents", "code"].map((id) => document.getElementById(id));

// The reader's place is a block that is never hidden, and its distance from the top.
const blocks = all("main > :not(.taught, .folded, .source)");
function place() {
  const index = blocks.findIndex((block) => block.getBoundingClientRect().bottom > 0);
  return { index, top: blocks[index]?.getBoundingClientRect().top };
}
const goTo = ({ index, top }) => scrollBy(0, blocks[index]?.getBoundingClientRect().top - top);
const remember = () => history.replaceState({ place: place(), code: code?.value }, "");
const before = history.state;
if (code) {
  document.body.dataset.code = code.value = before?.code ?? code.value;
  code.onchange = () => {
    const here = place();
    document.body.dataset.code = code.value;
    goTo(here);
    remember();
  };
}

const links = all("nav a").map((link) => [link, document.getElementById(decodeURIComponent(link.hash.slice(1)))]);
function markSection() {
  const [current] = links.findLast(([, heading]) => heading.getBoundingClientRect().top < innerHeight / 4) ?? links[0];
  for (const [link] of links) link.ariaCurrent = link === current ? "location" : null;
  if (!nav.matches(":hover")) nav.scrollTop = current.offsetTop - nav.clientHeight / 2;
  remember();
}
nav.ontoggle = markSection;
nav.onclick = (event) => event.target.closest("a") && nav.matches(":popover-open") && nav.hidePopover();

const sideways = new ResizeObserver((entries) => entries.forEach(({ target }) =>
  requestAnimationFrame(() => target.classList.toggle("wide", target.scrollWidth > target.clientWidth + 2))));
for (const cell of all("td, th")) cell.classList.toggle("divider", cell.textContent === "│");

function ready() {
  for (const formula of MathJax.startup.document.math) {
    const tex = formula.start.delim + formula.math + formula.end.delim; // unseen, but copied
    formula.typesetRoot.before(Object.assign(document.createElement("span"), { className: "tex", ariaHidden: true, textContent: tex }));
  }
  for (const box of all("pre, table, .display")) {
    box.classList.toggle("wide", box.scrollWidth > box.clientWidth + 2);
    sideways.observe(box);
  }
  if (before) goTo(before.place);
  else document.querySelector(":target")?.scrollIntoView();
  let timer;
  onscroll = () => { clearTimeout(timer); timer = setTimeout(markSection, 100); };
  markSection();
}
MathJax = {
  tex: { inlineMath: [["$", "$"]] }, svg: { fontCache: "global" }, options: { enableMenu: false },
  startup: { elements: [".math"], pageReady: () => Promise.all([MathJax.startup.defaultPageReady(), ...all(".sliders").map(sliders)]).then(ready) },
};

// Every number comes from the stored grid. The first curve alone sets the scale.
async function sliders(box) {
  const packed = new Blob([Uint8Array.from(atob(box.dataset.grid), (c) => c.charCodeAt(0))]);
  const { controls, traces } = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const short = (value) => String(+value.toPrecision(3)).replace("-", "−");
  box.innerHTML = controls.map(([, stops, start]) => `<label><span></span><input type="range" max="${stops.length - 1}" value="${start}"></label>`).join("")
    + `<svg viewBox="0 0 400 215" role="img" aria-label="The curves at these settings"></svg><p role="status"></p>`;
  box.oninput = () => {
    let index = 0;
    box.querySelectorAll("input").forEach((input, n) => {
      const [name, stops] = controls[n];
      input.previousSibling.textContent = input.ariaValueText = `${name} = ${short(stops[input.value])}`;
      index = index * stops.length + +input.value;
    });
    const [curves, sentence] = traces[index], own = curves[0][1], svg = box.querySelector("svg");
    const low = Math.min(0, ...own), high = Math.max(0, ...own) || 1;
    const x = (n) => 60 + (330 * n) / (own.length - 1), y = (value) => 160 - 140 * Math.max(-99, Math.min(99, (value - low) / (high - low)));
    svg.innerHTML = `<path d="M60 ${y(0)}H390" stroke="var(--rule)"/>`
      + [low, high].map((value) => `<text x="52" y="${y(value) + 4}" text-anchor="end">${Math.abs(value) < 1e5 ? short(value) : value.toExponential(0)}</text>`).join("")
      + own.map((_, n) => (n % 2 ? "" : `<text x="${x(n)}" y="188" text-anchor="middle">${n}</text>`)).join("")
      + curves.map(([, values], k) => `<g color="var(${k ? "--orange" : "--blue"})" stroke-dasharray="${5 * k}">
        <svg width="400" height="174"><polyline points="${values.flatMap((value, n) => (value === null ? [] : [x(n), y(value)]))}"/></svg>
        <polyline points="${60 + 165 * k},206 ${80 + 165 * k},206"/><text x="${86 + 165 * k}" y="210"></text></g>`).join("");
    svg.querySelectorAll("g > text").forEach((text, k) => (text.textContent = curves[k][0]));
    box.lastChild.textContent = sentence;
  };
  box.oninput();
}
