// Runs Python files in Pyodide, one after another. Arguments: its folder, micropip's wheel, the files.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, micropip, ...programs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide();
await pyodide.loadPackage(micropip, { messageCallback: console.error });
try {
  for (const program of programs) await pyodide.runPythonAsync(readFileSync(program, "utf8"));
} catch (error) {
  console.error(error.message); // Node would print a line of Pyodide's source, a megabyte long
  process.exitCode = 1;
}
