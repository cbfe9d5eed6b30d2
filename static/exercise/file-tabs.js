/** An exercise's editors: one for each file, with tabs if there are several. */

import { button, element, find } from "../dom.js";
import { autosaveDraft, watchDraftedCells } from "../drafts/drafts.js";
import { createEditor } from "../editor/editor.js";

/** @import { PythonError } from "../python/types.d.ts" */
/** @import { Code, Exercise, Files, Lines } from "./types.d.ts" */

/**
 * @typedef {object} OpenFile
 * @property {string} path
 * @property {"starter" | "supplied" | "added"} origin
 * @property {import("../editor/editor.js").Editor} editor
 * @property {HTMLElement} tab
 * @property {HTMLElement} tools
 * @property {() => void} [openHistory] A supplied file has none.
 */

/** @typedef {ReturnType<typeof createFileTabs>} FileTabs */

/**
 * @param {HTMLElement} root
 * @param {Exercise} exercise
 * @param {() => void} onRun
 */
export function createFileTabs(root, { starter, several_files: several }, onRun) {
  const tabList = several ? find(root, ".file-tabs") : element("div");
  const editors = find(root, "#code");
  editors.replaceChildren();
  /** @type {OpenFile[]} */
  const files = [];
  let listedAsRemoved = "";
  for (const { path, source, supplied } of starter) {
    open(path, source, supplied ? "supplied" : "starter");
  }
  const [main] = files;
  let current = main;
  // A module that was added on another device, or just before a reload, arrives after the page.
  watchDraftedCells((paths) => {
    for (const path of paths) if (several && path && !named(path)) open(path, "", "added");
    show(current);
  });

  /** @param {string} path */
  function named(path) {
    return files.find((file) => file.path === path);
  }

  /** @type {(path: string, source: string, origin: OpenFile["origin"]) => OpenFile} */
  function open(path, source, origin) {
    const readOnly = origin === "supplied";
    const id = `file-${files.length}`;
    const host = element("div", several ? { id, role: "tabpanel", "aria-label": path } : {});
    editors.append(host);
    const label = several ? `Code of ${path}` : "Your code";
    const editor = createEditor(host, { source, label, numbered: true, onRun, readOnly });
    const tools = element("span");
    find(root, "#draft-tools").append(tools);
    const note = element("small", {}, readOnly && " read-only");
    const tab = element("button", { type: "button", role: "tab", "aria-controls": id }, path, note);
    /** @type {OpenFile} */
    const file = { path, origin, editor, tab, tools };
    const onUpdate = (/** @type {boolean} */ hasConflict) => {
      note.textContent = hasConflict ? " two versions" : "";
      if (origin === "added" && files.includes(file)) show(current);
    };
    const draft = { cell: several ? path : "", original: source, editor, tools, onUpdate };
    if (!readOnly) file.openHistory = autosaveDraft(draft).openHistory;
    tab.addEventListener("click", () => show(file));
    tabList.append(tab);
    files.push(file);
    return file;
  }

  /**
   * A file that the learner added is removed by emptying it.
   * @param {OpenFile} file
   */
  function exists({ origin, editor }) {
    return origin !== "added" || editor.get() !== "";
  }

  /** @param {OpenFile} shown */
  function show(shown) {
    current = shown;
    for (const file of files) {
      file.editor.host.hidden = file.tools.hidden = file !== shown;
      file.tab.hidden = file !== shown && !exists(file);
      file.tab.ariaSelected = String(file === shown);
      file.tab.tabIndex = file === shown ? 0 : -1;
    }
    if (several) listRemovedFiles();
  }

  /** A removed file has no tab, so this list is the way to its history. */
  function listRemovedFiles() {
    const [list, removed] = [find(root, "#removed-files"), files.filter((file) => !exists(file))];
    const paths = removed.map(({ path }) => path).join("\n");
    if (paths === listedAsRemoved) return;
    listedAsRemoved = paths;
    list.hidden = !removed.length;
    find(list, "summary").textContent = `Removed files (${removed.length})`;
    const buttons = removed.map((file) =>
      button(`Open the history of ${file.path}`, () => {
        show(file);
        file.openHistory?.();
      }),
    );
    find(list, ".actions").replaceChildren(...buttons);
  }

  tabList.addEventListener("keydown", (event) => {
    const visible = files.filter(({ tab }) => !tab.hidden);
    const index = visible.indexOf(current);
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    show(visible.at(wanted % visible.length) ?? main);
    current.tab.focus();
  });

  /** @type {(chosen: OpenFile[]) => Files} */
  const sources = (chosen) =>
    Object.fromEntries(
      // Sorted, so that the same code is the same request, whatever the order of the tabs.
      chosen
        .filter(exists)
        .sort((a, b) => (a.path < b.path ? -1 : 1))
        .map(({ path, editor }) => [path, editor.get()]),
    );

  /** Returns the learner's own files. */
  const getFiles = () => sources(files.filter(({ origin }) => origin !== "supplied"));

  /** Replaces these files, and leaves the others. @param {Files} changed */
  function update(changed) {
    for (const [path, source] of Object.entries(changed)) {
      const file = several ? (named(path) ?? open(path, "", "added")) : main;
      if (file.origin !== "supplied") file.editor.set(source);
    }
    show(exists(current) ? current : main);
  }

  /** @type {(code: Code) => Files} */
  const filesOf = ({ code = "", files: given }) =>
    (several && given) || { [main.path]: code };

  return {
    current: () => current,
    /** Opens a file's tab, by default the main file's. */
    show: (path = "") => show(named(path) ?? main),
    update,
    /** Returns the code as the API takes it. @returns {Code} */
    get: () => (several ? { files: getFiles() } : { code: main.editor.get() }),
    /** Replaces all the code, and removes any other file that was added. @param {Code} code */
    set(code) {
      const added = files.filter(({ origin }) => origin === "added");
      update({ ...Object.fromEntries(added.map(({ path }) => [path, ""])), ...filesOf(code) });
    },
    /** True if the editors hold this code. @param {Code} code */
    holds: (code) =>
      Object.entries(filesOf(code)).every(([path, text]) => named(path)?.editor.get() === text),
    /** Returns every file that a run can import, if there are several. */
    modules: () => (several ? sources(files) : undefined),
    filesOf,
    /** Marks a hint's lines, and opens the first file that has any. @param {Lines} lines */
    markHint(lines) {
      const first = files.find(({ path }) => lines[path]);
      if (first) show(first);
      for (const { path, editor } of files) editor.markHint(lines[path] ?? []);
    },
    /** Shows the line that raised an error. With no error, clears the mark. */
    markError(/** @type {PythonError | undefined} */ error = undefined) {
      for (const { editor } of files) editor.markLine(null);
      /** @param {string} path */
      const isOwn = (path) => (named(path)?.origin ?? "supplied") !== "supplied";
      const frame = several ? error?.frames.findLast(({ file }) => isOwn(file)) : undefined;
      if (frame) show(named(frame.file) ?? main);
      if (frame || !several) current.editor.markLine(frame?.line ?? error?.line ?? null);
    },
  };
}
