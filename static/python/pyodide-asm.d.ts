// Pyodide publishes no types for the script that Emscripten generates.
declare module "pyodide/pyodide.asm.mjs" {
  export default function createPyodideModule(settings: object): Promise<any>;
}
