// Simulated browsers for model.js. Each tab runs the real client modules against a real server,
// but the test decides when each timer fires and what happens to each request.

import fs from "node:fs";
import vm from "node:vm";
import * as esbuild from "esbuild";

const CLIENT = `
  export { checkSession } from "./static/api.js";
  export { PageDrafts } from "./static/drafts/draft.js";
  export { saveDrafts } from "./static/drafts/outbox.js";
  export { submit } from "./static/exercise/submit.js";`;

/** Bundles the client. A `fault` is [file, text, replacement], and breaks it on purpose. */
export async function buildClient(fault) {
  const [file, text, replacement] = fault ?? [];
  const injectFault = (build) =>
    build.onLoad({ filter: /\.js$/ }, ({ path }) => {
      const source = fs.readFileSync(path, "utf8");
      if (!file || !path.endsWith(file)) return { contents: source };
      if (!source.includes(text)) throw new Error(`${file} no longer contains ${text}`);
      return { contents: source.replace(text, replacement) };
    });
  const { outputFiles } = await esbuild.build({
    stdin: { contents: CLIENT, resolveDir: process.cwd() },
    bundle: true,
    globalName: "client",
    plugins: [{ name: "fault", setup: injectFault }],
    write: false,
  });
  return new vm.Script(outputFiles[0].text);
}

/** Lets every promise that can settle do so. */
export const microtasks = () => new Promise(setImmediate);

/** One browser: a cookie and a localStorage, which its tabs share. */
export class Device {
  cookie = "";
  storage = Object.create({
    getItem(key) {
      return Object.hasOwn(this, key) ? this[key] : null;
    },
    setItem(key, value) {
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  });

  constructor(url, now) {
    Object.assign(this, { url, now });
  }

  /** Sends a request to the server at once. */
  async request(path, { method = "GET", headers, body } = {}, cookie = this.cookie) {
    headers = { ...headers, Cookie: cookie, Origin: this.url };
    const response = await fetch(this.url + path, { method, headers, body, redirect: "manual" });
    const text = await response.text();
    if (response.status >= 500) throw new Error(`${method} ${path}: ${text}`);
    const { ok, status } = response;
    return { ok, status, headers: response.headers, text: () => text };
  }

  /** Loads a page or sends a form, and keeps the session cookie. Returns the HTML. */
  async navigate(path, form) {
    const options = form && { method: "POST", body: new URLSearchParams(form) };
    const response = await this.request(path, options);
    if (response.status >= 400) throw new Error(`${path}: ${response.status}`);
    const session = response.headers.getSetCookie().find((each) => /^etude_[^_=]+=/.test(each));
    if (session) this.cookie = session.includes("Max-Age=0") ? "" : session.split(";")[0];
    return response.text();
  }

  async json(path) {
    return JSON.parse((await this.request(path)).text());
  }
}

/** An exercise page. Its requests wait in `network` until the test moves them on. */
export class Tab {
  timers = new Map();
  isOpen = true;

  constructor(device, html, script, network) {
    const data = (id) => html.match(new RegExp(`id="${id}">(.*?)</script>`))[1];
    let timerId = 0;
    const page = vm.createContext({
      AbortController,
      FormData,
      URLSearchParams,
      crypto,
      Date: { now: device.now, parse: Date.parse },
      localStorage: device.storage,
      document: { getElementById: (id) => ({ textContent: data(id) }) },
      setTimeout: (action, delay) => (this.timers.set(++timerId, { action, delay }), timerId),
      clearTimeout: (id) => this.timers.delete(id),
      fetch: (path, options) =>
        new Promise((resolve, reject) => {
          const { cookie } = device;
          options.signal.addEventListener("abort", reject);
          network.push({
            name: `${options.method} ${path}`,
            deliver: () => device.request(path, options, cookie),
            reply: (response) => this.isOpen && resolve(response),
            cut: () => this.isOpen && reject(new TypeError("Failed to fetch")),
          });
        }),
    });
    page.window = page;
    script.runInContext(page);
    this.device = device;
    this.client = page.client;
    this.user = JSON.parse(data("drawn-for"));
    const { page: slug, drafts } = JSON.parse(data("drafts"));
    this.drafts = new this.client.PageDrafts(slug, drafts);
    this.draft = this.drafts.get("");
    this.client.saveDrafts();
    this.drafts.refresh();
  }

  /** Does what the page does when the learner comes back to it. */
  focus() {
    this.client.checkSession().then(this.client.saveDrafts);
    this.drafts.refresh();
  }

  fireTimer(id) {
    const { action } = this.timers.get(id);
    this.timers.delete(id);
    action();
  }
}
