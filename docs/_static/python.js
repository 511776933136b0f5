// What the boards (try.js) and the scoresheet (sheet.js) share.

const LOADING_STEPS = 4; // the end of a progress bar, for the steps that try-worker.js reports

// Puts a request to the library, which runs in a worker. Nothing is loaded before the first.
const askPython = (() => {
  const workerUrl = new URL("try-worker.js", document.currentScript.src);
  let worker;

  return async (request, onProgress) => {
    const answer = await new Promise((resolve) => {
      worker ??= new Worker(workerUrl, { type: "module" });
      worker.onmessage = ({ data }) => onProgress(data);
      worker.onerror = () => resolve({ failure: "its script did not load" });
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ pyodide: SITE.pyodide, library: SITE.library, request }, [port2]);
    }).catch((error) => ({ failure: error.message }));
    if (answer.failure) {
      worker?.terminate();
      worker = null;
      if (location.protocol === "file:") answer.failure = "It needs a web server, such as python -m http.server";
    }
    return answer;
  };
})();

// An element with these properties and children.
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// What a page keeps across a reload. A browser that refuses to store anything just forgets.
const storage = {
  read(name) {
    try {
      return JSON.parse(localStorage.getItem(`${location.pathname} ${name}`));
    } catch {
      return null;
    }
  },
  write(name, value) {
    try {
      localStorage.setItem(`${location.pathname} ${name}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
