// Runs the library in Pyodide, away from the page, and answers each request in turn.
let handle;

async function load(from) {
  const home = from ?? new URL("pyodide/", location).href;
  postMessage({ progress: 1, text: `Loading Python, about 13 MB${from ? `, from ${from}` : ""}…` });
  const { loadPyodide } = await import(`${home}pyodide.mjs`);
  // Pyodide waits for ever for a download that has failed, so fetch its two large files first.
  await Promise.all(["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => download(home + name)));
  postMessage({ progress: 2, text: "Starting Python…" });
  const python = await loadPyodide({ indexURL: home });
  postMessage({ progress: 3, text: "Loading the rules…" });
  python.unpackArchive(await download("library.zip"), "zip");
  const [boards, sheet] = ["browser", "sheet"].map((name) => python.pyimport(name).handle);
  return (request) => ("sheet" in request ? sheet : boards)(JSON.stringify(request));
}

async function download(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${url} gave status ${answer.status}`);
  return answer.arrayBuffer();
}

onmessage = async ({ data: { pyodide, request }, ports: [reply] }) => {
  try {
    handle ??= load(pyodide);
    reply.postMessage(JSON.parse((await handle)(request)));
  } catch (error) {
    reply.postMessage({ failure: error.message });
  }
};
