// Puts a request to the library, which runs in a worker. Nothing is loaded before the first.
// While it loads, showProgress gets the elements that say how far it is.
// If there is no answer, the result has a `failure`, which is a list of elements that say why.
const askPython = (() => {
  const LOADING_STEPS = 4; // the end of a progress bar, for the steps that try-worker.js reports

  // Python and the library are served once, beside the English pages.
  const root = new URL(document.documentElement.dataset.content_root, location);
  const englishRoot = PAGE_LANGUAGE === "en" ? root : new URL("..", root);
  const workerUrl = new URL("_static/try-worker.js", englishRoot);
  let worker;

  function describeProgress(step) {
    const download = SITE.pyodide
      ? say("Loading Python, about 13 MB, from {address}…", { address: SITE.pyodide })
      : say("Loading Python, about 13 MB the first time…");
    const texts = [download, say("Starting Python…"), say("Loading the rules…")];
    return [make("progress", { max: LOADING_STEPS, value: step }), ` ${texts[step - 1]}`];
  }

  function describeLoadError(cause) {
    if (location.protocol === "file:") {
      return [say("Python could not be loaded. It needs a web server, such as python -m http.server.")];
    }
    const message = SITE.pyodide
      ? say("Python could not be loaded from {address}.", { address: SITE.pyodide })
      : say("Python could not be loaded.");
    return [message, " ", englishDetail(cause)];
  }

  return async (request, showProgress = () => {}) => {
    const answer = await new Promise((resolve) => {
      worker ??= new Worker(workerUrl, { type: "module" });
      worker.onmessage = ({ data: step }) => showProgress(describeProgress(step));
      worker.onerror = () => resolve({ loadError: "Its script did not load." });
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      const message = { pyodide: SITE.pyodide, library: SITE.library, request: { ...request, language: PAGE_LANGUAGE } };
      worker.postMessage(message, [port2]);
    }).catch((error) => ({ loadError: error.message }));

    if (answer.crash) return { failure: [say("This page has a bug."), " ", englishDetail(answer.crash)] };
    if (!answer.loadError) return answer;
    worker?.terminate();
    worker = null;
    return { failure: describeLoadError(answer.loadError) };
  };
})();
