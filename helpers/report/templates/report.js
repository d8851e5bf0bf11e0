const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const targetOf = (link) => byId(link.getAttribute("href").slice(1));
const nav = byId("contents"), code = byId("code");
const edges = (element) => element.getBoundingClientRect();

// The reader's place is a block that is never hidden, and its distance from the top.
const blocks = all("main > :not(.taught, .folded, .source)");
function place() {
  const index = Math.max(0, blocks.findIndex((block) => edges(block).bottom > 0));
  return { index, top: edges(blocks[index]).top };
}
const goTo = ({ index, top }) => blocks[index] && scrollBy(0, edges(blocks[index]).top - top);
const remember = () => history.replaceState({ place: place(), code: code?.value }, "");
const remembered = history.state;

// The browser would go back to a distance from the top, which the Code menu may have changed.
history.scrollRestoration = "manual";
onpopstate = ({ state }) => state && goTo(state.place);
if (code) {
  document.body.dataset.code = code.value = remembered?.code ?? code.value;
  code.onchange = () => {
    const here = place();
    document.body.dataset.code = code.value;
    goTo(here);
    remember();
  };
}

function markSection() {
  const links = all("nav a");
  const current = links.findLast((link) => edges(targetOf(link)).top < innerHeight / 4) ?? links[0];
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  if (!nav.matches(":hover")) nav.scrollTop = current.offsetTop - nav.clientHeight / 2;
  remember();
}
nav.ontoggle = markSection;
for (const link of all('a[href^="#"]')) {
  link.onclick = () => {
    remember();
    nav.togglePopover(false);
  };
}
for (const cell of all("td, th")) cell.classList.toggle("divider", cell.textContent === "│");

document.onselectionchange = () => {
  const selection = getSelection();
  const isSelected = (formula) => !selection.isCollapsed && selection.containsNode(formula, true);
  for (const formula of all(".math")) formula.classList.toggle("selected", isSelected(formula));
};
document.onclick = ({ detail: clicks, target }) => {
  const formula = target.closest(".display"); // Firefox would select only its picture
  if (formula && clicks > 1) getSelection().selectAllChildren(formula);
};
// The MathML that serves screen readers would put a line break after each copied formula.
document.oncopy = () => {
  document.body.classList.add("copying");
  setTimeout(() => document.body.classList.remove("copying"));
};

function markWide() {
  const boxes = all("pre, table, .display");
  const wide = boxes.map((box) => box.scrollWidth > box.clientWidth + 2);
  boxes.forEach((box, n) => box.classList.toggle("wide", wide[n]));
}

// Firefox ignores "break-after: avoid", so on paper a heading shares a box with what follows it.
onbeforeprint = () => {
  const hidden = new Set(all("main > *").filter((block) => !block.offsetHeight));
  for (const heading of all("main :is(h1, h1 + p, h2, h3, .part)").reverse()) {
    const box = make("div", { className: "together" });
    heading.before(box);
    box.append(heading);
    while (hidden.has(box.nextElementSibling)) box.append(box.nextElementSibling);
    box.append(box.nextElementSibling ?? "");
  }
};
onafterprint = () => all(".together").forEach((box) => box.replaceWith(...box.childNodes));

async function start() {
  await Promise.all([MathJax.startup.defaultPageReady(), ...all(".sliders").map(sliders)]);
  for (const { start, math, end, typesetRoot } of MathJax.startup.document.math) {
    typesetRoot.insertAdjacentHTML("beforebegin", '<span class="tex" aria-hidden="true"></span>');
    typesetRoot.previousSibling.textContent = start.delim + math + end.delim; // for the clipboard
  }
  markWide();
  if (remembered) goTo(remembered.place);
  else document.querySelector(":target")?.scrollIntoView();
  markSection();
  let timer;
  onscroll = () => (clearTimeout(timer), (timer = setTimeout(markSection, 100)));
  onresize = onchange = markWide;
}
MathJax = {
  tex: { inlineMath: [["$", "$"]] },
  svg: { fontCache: "global" },
  options: { enableMenu: false },
  startup: { elements: [".math"], pageReady: start },
};

// The first curve alone sets the scale, so that no other can flatten it.
function plot(svg, curves, [xTitle, yTitle]) {
  const own = curves[0][1], low = Math.min(0, ...own), high = Math.max(0, ...own) || 1;
  const x = (n) => 60 + (330 * n) / (own.length - 1);
  const y = (value) => 160 - 140 * Math.max(-1e3, Math.min(1e3, (value - low) / (high - low)));
  const text = (x, y, words) => `<text x="${x}" y="${y}" text-anchor="middle">${words}</text>`;
  const lines = curves.map(([, values], k) => {
    const points = values.flatMap((value, n) => (value === null ? [] : [x(n), y(value)]));
    return `<g class="curve-${k}"><svg width="400" height="174"><polyline points="${points}"/></svg>
      <polyline points="${60 + 165 * k},224 ${80 + 165 * k},224"/><text x="${86 + 165 * k}" y="228"/></g>`;
  });
  svg.innerHTML = `<path d="M60 ${y(0)}H390"/>` + lines.join("")
    + [low, high].map((value) => text(36, y(value) + 4, short(value))).join("")
    + own.map((_, n) => (n % 2 ? "" : text(x(n), 188, n))).join("")
    + `<g>${text(225, 206, "")}</g><g transform="rotate(-90)">${text(-90, 12, "")}</g>`;
  const names = [...curves.map(([name]) => name), xTitle, yTitle];
  svg.querySelectorAll("g > text").forEach((label, k) => (label.textContent = names[k]));
}
const short = (value) => value.toPrecision(3).replace(/\.0+\b|(\.\d+?)0+\b/, "$1").replace("-", "−");

// Every number comes from the grid that Python stored.
async function sliders(box) {
  const packed = new Blob([Uint8Array.from(atob(box.dataset.grid), (c) => c.charCodeAt(0))]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const { controls, traces, axes = [] } = await new Response(unpacked).json();
  const control = ([, stops, first]) =>
    `<label><span></span><input type="range" max="${stops.length - 1}" value="${first}"></label>`;
  box.innerHTML = controls.map(control).join("")
    + '<svg viewBox="0 0 400 235" role="img" aria-label="The curves"></svg><p role="status"></p>';
  box.oninput = () => {
    let index = 0;
    box.querySelectorAll("input").forEach((input, n) => {
      const [name, stops] = controls[n];
      input.ariaValueText = `${name} = ${short(stops[input.value])}`;
      input.previousSibling.textContent = input.ariaValueText;
      index = index * stops.length + input.valueAsNumber;
    });
    plot(box.querySelector("svg"), traces[index][0], axes);
    box.lastChild.textContent = traces[index][1];
  };
  box.oninput();
}
