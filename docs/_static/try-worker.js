// Runs the library in Pyodide, away from the page, and answers each request in turn.
let loading; // a promise of the function that answers a request

// It posts the number of each step as it begins it.
async function load(remotePyodide, library) {
  const home = remotePyodide ?? new URL("pyodide/", location).href;
  postMessage(1);
  const { loadPyodide } = await import(`${home}pyodide.mjs`);
  const [files] = await Promise.all([
    Promise.all(library.map(async (name) => [name, await download(`library/${name}`)])),
    // Pyodide waits for ever for a download that has failed, so fetch its two large files first.
    download(`${home}pyodide.asm.wasm`),
    download(`${home}python_stdlib.zip`),
  ]);
  postMessage(2);
  const python = await loadPyodide({ indexURL: home });
  postMessage(3);
  await install(python, new Map(files));
  const boards = python.pyimport("browser");
  const sheet = python.pyimport("sheet");
  return (request) => {
    const module = "sheet" in request ? sheet : boards;
    return module.handle(JSON.stringify(request));
  };
}

async function install(python, files) {
  const wheels = [];
  for (const [name, content] of files) {
    if (name.startsWith("micropip-")) {
      python.unpackArchive(content, "wheel"); // the installer can't install itself
    } else {
      python.FS.writeFile(name, new Uint8Array(content));
      if (name.endsWith(".whl")) wheels.push(`emfs:${python.FS.cwd()}/${name}`);
    }
  }
  // Every dependency is among the wheels, so micropip must ask no other host for one.
  await python.pyimport("micropip").install.callKwargs(python.toPy(wheels), { deps: false });
}

async function download(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${url} gave status ${answer.status}`);
  return answer.arrayBuffer();
}

onmessage = async ({ data: { pyodide, library, request }, ports: [reply] }) => {
  let handle;
  try {
    loading ??= load(pyodide, library);
    handle = await loading;
    reply.postMessage(JSON.parse(handle(request)));
  } catch (error) {
    reply.postMessage(handle ? { crash: error.message } : { loadError: error.message });
  }
};
