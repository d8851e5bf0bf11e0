// Passing answers to the marker in its worker, one at a time, and showing its replies.
const SECONDS = { start: 120, answer: 20 }; // after which it counts as stuck
const SIGNS = { holds: "✓", false: "✗", unread: "?" };
const outputOf = (field) => field.parentElement.nextElementSibling;
let worker;

// Python's files come last in the page, so the worker gets ready while they are being read.
const files = new Promise((resolve) => {
  const entry = (script) => [script.dataset.file, script.textContent];
  document.onreadystatechange = () => resolve(Object.fromEntries(all("[data-file]").map(entry)));
});

function call(message, seconds) {
  return new Promise((resolve, reject) => {
    setTimeout(reject, 1000 * seconds, `it gave no reply in ${seconds} seconds`);
    worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.reply));
    worker.onerror = (event) => reject(event.message ?? "the browser refused it");
    Promise.resolve(message).then((ready) => worker?.postMessage(ready));
  });
}

async function startMarker() {
  say("marking", "The marker is starting. You can type already.");
  try {
    // On file://, a module worker starts from a data: address, and not from a blob.
    const source = encodeURIComponent(byId("worker").textContent);
    worker = new Worker(`data:text/javascript;charset=utf-8,${source}`, { type: "module" });
    await call(files, SECONDS.start);
    say("marking", "");
  } catch (cause) {
    worker?.terminate();
    worker = null;
    say("marking", `The marker could not start (${cause}). You can still type and save your answers.`);
  }
}

function showReply(field, { verdict, hint = "", reading, lines = [] }) {
  const output = outputOf(field);
  const word = make("b", { textContent: `${verdict[0].toUpperCase()}${verdict.slice(1)}.` });
  output.replaceChildren(...(verdict === "blank" ? [] : [word, ` ${hint}`]));
  output.className = verdict;
  if (reading) {
    const line = make("div", { className: "reading", textContent: "Read as ", title: reading });
    output.append(line);
    const typeset = () => MathJax.tex2svg(`\\displaystyle ${reading}`, { display: false });
    MathJax.startup.promise.then(() => line.append(typeset()));
  }
  copyLines(field);
  for (const [number, state] of lines) {
    const line = field.previousElementSibling.children[number - 1];
    line?.classList.add(state);
    line?.prepend(make("span", { textContent: SIGNS[state] }));
  }
  showProgress();
}

async function markField(field, text) {
  const show = (reply) => field.value === text && showReply(field, reply);
  if (!worker) return show({ verdict: "unchecked", hint: "The marker is not running." });
  try {
    show(await call([...rowOf(field), text], SECONDS.answer));
  } catch (cause) {
    show({ verdict: "unchecked", hint: `The marker got stuck on this answer (${cause}).` });
    worker.terminate();
    await startMarker();
  }
}

let queue = startMarker();
function submit(field) {
  const text = field.value, output = outputOf(field);
  if (output.className && !output.matches(".stale")) return; // it has its reply, or soon will
  if (!text) return showReply(field, { verdict: "blank" });
  Object.assign(output, { className: "waiting", textContent: "Checking…" });
  queue = queue.then(() => markField(field, text));
}

isDone = (field) => outputOf(field).matches(":is(.right, .manual):not(.stale)");
for (const field of fields) {
  field.addEventListener("input", () => outputOf(field).classList.add("stale"), { capture: true });
  field.onchange = field.onblur = () => submit(field);
  if (field.value) submit(field);
}
showProgress();
