// Two people use two computers at random, over a bad network. Then the network recovers, and the
// server must hold what the model says: every word that each person typed, and none of the other's,
// and one submission for each piece of code that they submitted.
//
//     node tests/browser/drafts/model.js '{"url": …, "seeds": […], "fault": null}'

import assert from "node:assert/strict";
import { Device, Tab, buildClient, microtasks } from "./browsers.js";

const { url, seeds, fault } = JSON.parse(process.argv[2]);
const STEPS = 250;
const MAX_TABS = 4;
const PAGE = "/exercises/mean";
const PASSWORD = "correct horse battery";
const HOUR = 3_600_000;

class World {
  /** Requests that are on their way. One that has a `response` has reached the server. */
  network = [];
  tabs = [];
  /** Pages that the server has drawn, and that are still loading. */
  loading = [];
  log = [];

  // The model.
  /** {word, user} for each edit. */
  typed = [];
  /** {code, user, device, answered} for each piece of code that someone has tried to submit. */
  submitted = [];
  /** The account that each guest signed in to. */
  accountOf = new Map();

  constructor(seed, script) {
    this.script = script;
    this.state = seed;
    // Without Reset and choices, nothing typed may leave the draft and its conflicts at all.
    this.discards = seed % 2 === 0;
    const start = Date.now();
    const clock = (error) => () => start + error + this.log.length * 2000;
    this.devices = [new Device(url, clock(HOUR)), new Device(url, clock(-HOUR))];
  }

  /** Returns a seeded random item. */
  pick(items) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((this.state / 2 ** 32) * items.length)];
  }

  async signUp() {
    const [device, login] = [new Device(url), crypto.randomUUID()];
    const form = { name: "A", login, password: PASSWORD, again: PASSWORD };
    await device.navigate("/account/sign-up", form);
    return { login, id: (await device.json("/api/ui/session")).user.id, device };
  }

  async signIn(device, person) {
    const { user } = await device.json("/api/ui/session");
    if (user?.is_guest) this.accountOf.set(user.id, person.id);
    await device.navigate("/account/sign-in", { login: person.login, password: PASSWORD });
  }

  owner = ({ user }) => this.accountOf.get(user.id) ?? user.id;

  open(device, html) {
    this.tabs.push(new Tab(device, html, this.script, this.network));
    if (this.tabs.length > MAX_TABS) this.close(this.tabs[0]);
  }

  close(tab) {
    tab.isOpen = false;
    this.tabs = this.tabs.filter((each) => each !== tab);
  }

  type(tab) {
    const word = `w${this.log.length}`;
    this.typed.push({ word, user: tab.user });
    tab.draft.edit(`${tab.draft.source ?? ""}${word} `);
  }

  /** Submits new code or, if the last press on this computer got no answer, the same code again. */
  submit(tab) {
    const { user, device } = tab;
    if (this.accountOf.has(user.id)) return; // They would submit again on purpose, to earn marks.
    const isUnanswered = (x) => !x.answered && x.device === device && x.user.id === user.id;
    const press = this.submitted.find(isUnanswered) ?? { code: `(${this.log.length}`, user, device };
    if (!this.submitted.includes(press)) this.submitted.push(press);
    const sent = tab.client.submit("mean", { code: press.code });
    sent.then(() => (press.answered = true), ignoreApiError);
  }

  async choose({ draft }, useOther) {
    const { id } = draft.saved.conflict;
    const other = (await draft.fetchVersions()).find(({ conflict_id }) => conflict_id === id);
    if (useOther && other) draft.replace(other.source);
    await draft.resolveConflict(id);
  }

  async advance(request) {
    if (!request.response) return void (request.response = await request.deliver());
    this.network.splice(this.network.indexOf(request), 1);
    request.reply(request.response);
  }

  /** Returns [weight, name, action] for everything that could happen next. */
  actions() {
    const [tab, request] = [this.pick(this.tabs), this.pick(this.network)];
    const [device, load] = [this.pick(this.devices), this.pick(this.loading)];
    const person = this.people[this.pick([0, 0, 1])];
    const timer = tab && this.pick([...tab.timers.keys()]);
    const at = `tab ${this.tabs.indexOf(tab)}`;
    const on = `device ${this.devices.indexOf(device)}`;
    const startLoading = async (device, replaces) =>
      this.loading.push({ device, replaces, html: await device.navigate(PAGE) });
    const finishLoading = () => {
      this.loading.splice(this.loading.indexOf(load), 1);
      if (load.replaces) this.close(load.replaces);
      this.open(load.device, load.html);
    };
    const choose = () => void this.choose(tab, this.pick([true, false])).catch(ignoreApiError);
    const revoke = () => device.request("/account/sign-out", { method: "POST" });
    return [
      [3, `open a tab on ${on}`, () => startLoading(device)],
      [2, `sign in on ${on}`, () => this.signIn(device, person)],
      [1, `sign out on ${on}`, () => device.navigate("/account/sign-out", {})],
      [1, `revoke the session of ${on}`, revoke],
      load && [15, "finish loading", finishLoading],
      tab && [22, `type in ${at}`, () => this.type(tab)],
      tab && [3, `submit in ${at}`, () => this.submit(tab)],
      tab && [3, `come back to ${at}`, () => tab.focus()],
      tab && [3, `reload ${at}`, () => startLoading(tab.device, tab)],
      tab && [1, `close ${at}`, () => this.close(tab)],
      timer && [25, `fire a timer in ${at}`, () => tab.fireTimer(timer)],
      tab && this.discards && [3, `reset ${at}`, () => tab.draft.replace(null)],
      tab?.draft.saved.conflict && this.discards && [8, `choose in ${at}`, choose],
      request && [70, `advance ${request.name}`, () => this.advance(request)],
      // The request stays in the network, so it can still reach the server later.
      request && [8, `cut ${request.name}`, () => request.cut()],
      request && [5, `repeat ${request.name}`, () => request.deliver()],
    ].filter(Boolean);
  }

  async run() {
    this.people = [await this.signUp(), await this.signUp()];
    await this.signIn(this.devices[0], this.people[0]);
    while (this.log.length < STEPS) {
      const [, name, action] = this.pick(this.actions().flatMap((x) => Array(x[0]).fill(x)));
      this.log.push(name);
      await action();
      await microtasks();
    }
    await this.settle();
    for (const person of this.people) {
      // It must be enough to sign in and open a page, even if every old tab has been closed.
      for (const device of this.devices) {
        await this.signIn(device, person);
        this.open(device, await device.navigate(PAGE));
        await this.settle();
      }
      await this.checkDraft(person);
    }
    for (const person of this.people) await this.checkSubmissions(person);
  }

  async settle() {
    while (this.network.length) {
      await this.advance(this.network[0]);
      await microtasks();
    }
  }

  async checkDraft({ id, device }) {
    const tabs = this.tabs.filter((tab) => this.owner(tab) === id);
    for (const tab of tabs) tab.focus();
    await this.settle();
    const source = (await device.json("/api/ui/drafts?page=mean")).drafts[""]?.source ?? null;
    const { versions } = await device.json("/api/ui/drafts/history?page=mean");
    const current = [source ?? "", ...versions.filter((x) => x.conflict_id).map((x) => x.source)];
    const kept = this.discards ? [...current, ...versions.map((x) => x.source)] : current;

    const words = kept.join("").split(" ").filter(Boolean);
    const own = this.typed.filter((x) => this.owner(x) === id).map((x) => x.word);
    const without = (items, others) => items.filter((item) => !others.includes(item));
    assert.deepEqual(without(words, own), [], "Someone else's text was saved");
    assert.deepEqual(without(own, words), [], "Typed text was lost");
    if (!this.discards) {
      const needless = current.filter((a, i) => current.some((b, j) => i !== j && b.startsWith(a)));
      assert.deepEqual(needless, [], "A text conflicts with one that was made from it");
    }
    for (const { draft } of tabs) {
      assert.deepEqual([draft.source, draft.unsent], [source, undefined], "A tab is out of date");
    }
  }

  async checkSubmissions({ id, device }) {
    const stored = [];
    for (const each of (await device.json("/api/ui/exercises/mean/submissions")).submissions) {
      stored.push((await device.json(`/api/v1/submissions/${each.id}`)).code);
    }
    for (const press of this.submitted) {
      const count = stored.filter((code) => code === press.code).length;
      if (this.owner(press) !== id) assert.equal(count, 0, "Someone else's code was submitted");
      else assert(count <= 1, "Code was submitted twice");
      if (this.owner(press) === id && press.answered) assert(count, "A submission was lost");
    }
  }
}

function ignoreApiError(error) {
  if (error.status === undefined) throw error;
}

const script = await buildClient(fault);
for (const seed of seeds) {
  const world = new World(seed, script);
  try {
    await world.run();
  } catch (error) {
    console.log([...world.log, `Seed ${seed}: ${error.stack}`, error.actual].join("\n"));
    process.exit(1);
  }
}
