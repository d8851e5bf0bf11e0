// The form keeps, saves and loads answers. `sheet` holds its settings, from answer_form.py.
const fields = all(".fields textarea");
const say = (topic, words) => (byId(topic).textContent = words);
const rowOf = (field) => field.name.match(/^(.*?)\/(.*?)\/(.*)$/).slice(1); // notebook, part, name

function copyLines(field) {
  const lines = new DocumentFragment();
  for (const [n, textContent] of field.value.split("\n").entries()) {
    lines.appendChild(make("div", { textContent })).dataset.number = n + 1;
  }
  field.previousElementSibling.replaceChildren(lines);
}

// Beside each link of the contents: how many of the fields under its heading are done.
let isDone = (field) => field.value.trim() !== "";
function showProgress() {
  const under = new Map();
  let chapter, section;
  for (const element of all("main > h1, main > h2, .fields textarea")) {
    if (element.tagName === "H1") under.set((chapter = element), []);
    else if (element.tagName === "H2") under.set((section = element), []);
    else for (const heading of [chapter, section]) under.get(heading)?.push(element);
  }
  for (const link of all("nav a")) {
    const own = under.get(targetOf(link))?.filter((field) => !field.dataset.optional) ?? [];
    const done = own.filter(isDone).length;
    const className = done === own.length ? "done" : "";
    link.querySelector("small")?.remove();
    if (own.length) link.prepend(make("small", { textContent: `${done}/${own.length}`, className }));
  }
}

// Each answer is kept under a key of its own, so that two tabs cannot undo each other's work.
const keyOf = (field) => `ml-report/${sheet.key}/${field.name}`;
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    say("keeping", "This browser cannot keep your answers. Save them before you leave.");
    onbeforeunload = (event) => event.preventDefault();
  }
}
function fill(field, text) {
  field.value = text;
  for (const event of ["input", "change"]) field.dispatchEvent(new Event(event));
}
withStorage((storage) => storage.setItem("ml-report", "works"));
for (const field of fields) {
  field.value ||= withStorage((storage) => storage.getItem(keyOf(field))) ?? "";
  copyLines(field);
  field.oninput = () => {
    withStorage((storage) => storage.setItem(keyOf(field), field.value));
    copyLines(field);
    showProgress();
  };
  field.onkeydown = (event) => {
    const ends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!ends || field.closest(".long")) return;
    event.preventDefault();
    field.dispatchEvent(new Event("change"));
  };
}
showProgress();

byId("save").onclick = () => {
  const rows = [sheet.columns];
  for (const field of fields) {
    const [notebook, part, name] = rowOf(field);
    rows.push([sheet.variant, sheet.questions[notebook], notebook, part, name, field.value]);
  }
  const asText = (cell) => cell.replace(new RegExp(`^(?=${sheet.notText})`), "'");
  const quoted = (cell) => `"${asText(cell).replaceAll('"', '""')}"`;
  const lines = rows.map((row) => row.slice(sheet.variant ? 0 : 1).map(quoted).join(",") + "\r\n");
  const file = new Blob(["\ufeff", ...lines], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(file), download: sheet.file }).click();
};

function parseCsv(text, separator) {
  const inQuotes = '"([^"]*(?:""[^"]*)*)"', bare = `([^${separator}\r\n]*)`;
  const cells = new RegExp(`(?:${inQuotes}|${bare})(${separator}|\r*\n|\r|$)`, "g");
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cells)) {
    if (plain?.startsWith('"')) return []; // it is never closed, or not at a separator
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    rows.at(-1).push(cell.replace(new RegExp(`^'(?=${sheet.notText})`), ""));
    if (end !== separator) rows.push([]);
  }
  return rows;
}

// The answered rows of a sheet, whichever separator a spreadsheet saved it with.
function* answeredRows(text) {
  const needed = ["notebook", "part", "name", "answer"];
  const lowered = (row) => row.map((cell) => cell.trim().toLowerCase());
  const isHeader = (row) => needed.every((name) => lowered(row).includes(name));
  const readings = [",", ";", "\t"].map((separator) => parseCsv(text, separator));
  const rows = readings.find((reading) => reading.some(isHeader));
  if (!rows) throw Error(`It needs the columns ${needed.join(", ")}, and paired quotation marks.`);
  let header = [];
  for (const row of rows) {
    const cell = (name) => row[header.indexOf(name)] ?? "";
    const label = (name) => cell(name).trim().replace(/\.0$/, "");
    if (isHeader(row)) header = lowered(row);
    else if (!cell("answer").trim()) continue;
    else if (row.slice(header.length).some(Boolean)) throw Error("A row has more cells than names.");
    else yield [["notebook", "part", "name"].map(label), label("questions"), cell("answer")];
  }
}

// The answers in a sheet by field, and the names of any that have no field here.
function answersIn(text) {
  const answers = new Map(), strays = [];
  for (const [[notebook, part, name], questions, answer] of answeredRows(text)) {
    const row = `${notebook}/${part}/${name}`;
    const field = fields.find((field) => field.name === row);
    const otherQuestions = questions && questions !== sheet.questions[notebook];
    if (!field) strays.push(row);
    else if (otherQuestions) throw Error(`It answers other questions in problem ${notebook}.`);
    else if ((answers.get(field) ?? answer) !== answer) throw Error(`It answers ${row} twice.`);
    else answers.set(field, answer);
  }
  return [answers, strays];
}

const picker = document.querySelector("footer input");
byId("load").onclick = () => picker.click();
picker.onchange = async () => {
  try {
    if (picker.files[0].size > 5e6) throw Error("It is over 5 MB.");
    const text = await picker.files[0].text();
    if (text.includes("\ufffd")) throw Error("Save it as “CSV UTF-8”.");
    const [answers, strays] = answersIn(text);
    const replaced = [...answers.keys()].filter((f) => f.value && f.value !== answers.get(f));
    const before = replaced.map((field) => [field, field.value]);
    answers.forEach((answer, field) => fill(field, answer));
    const left = strays.length ? ` Not on this page: ${strays.length}, such as ${strays[0].slice(0, 40)}.` : "";
    say("loading", `Answers loaded: ${answers.size}. Replaced: ${replaced.length}.${left}`);
    byId("undo").hidden = !replaced.length;
    byId("undo").onclick = () => {
      for (const [field, text] of before) fill(field, text);
      say("loading", "The answers that were replaced are back.");
      byId("undo").hidden = true;
    };
  } catch (error) {
    say("loading", `That file was not loaded. ${error.message}`);
  }
  picker.value = "";
};
