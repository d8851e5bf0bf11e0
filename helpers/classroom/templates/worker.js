// Python, off the page's thread. The first message brings its files, and each later one an answer.
const MARK = `
import json
from helpers.check import marking

with open("solved.json") as file:
    asked = {name: marking.asked(solved) for name, solved in json.load(file).items()}

def mark(question):
    notebook, part, name, text = json.loads(question)
    return json.dumps(marking.mark(asked[notebook][part], name, text)._asdict())

mark`;

async function unpack([name, packed]) {
  const bytes = Uint8Array.fromBase64?.(packed) ?? Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return [name, await new Response(stream).arrayBuffer()];
}

// Pyodide's own loader cannot read from file://, so it is given each file from memory.
async function start(packed) {
  const files = Object.fromEntries(await Promise.all(Object.entries(packed).map(unpack)));
  const source = (name) => encodeURIComponent(new TextDecoder().decode(files[name]));
  const load = (name) => import(`data:text/javascript;charset=utf-8,${source(name)}`);
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()], { headers });
  const { loadPyodide } = await load("pyodide.mjs");
  const python = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  });
  for (const name of ["libraries.zip", "marker.zip"]) python.unpackArchive(files[name], "zip");
  return python.runPython(MARK);
}

let mark;
onmessage = async ({ data }) => {
  try {
    if (mark) return postMessage({ reply: JSON.parse(mark(JSON.stringify(data))) });
    mark = await start(data);
    postMessage({});
  } catch (error) {
    postMessage({ error: String(error).trim().split("\n").pop() });
  }
};
