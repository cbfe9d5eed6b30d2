/** Synchronises one editor's text with the server. This module does not touch the page. */

import { ApiError, api } from "../api.js";
import { randomId } from "../random-id.js";
import { openOutbox } from "./outbox.js";

/** @import { Edit } from "./outbox.js" */

/**
 * @typedef {object} SavedDraft A draft as the server has it.
 * @property {string | null} source
 * @property {number} version
 * @property {string} saved_at
 * @property {string | null} [writer]
 * @property {{id: number, source: string, saved_at: string}[]} others
 */

/**
 * @typedef {object} ConflictingVersion An edit that another edit replaced.
 * @property {string} source
 * @property {string | number} at When it was made.
 * @property {() => Promise<void>} dismiss Deletes it.
 */

/** @type {SavedDraft} */
const NOTHING_SAVED = { source: null, version: 0, saved_at: "", others: [] };
const SAVE_DELAY_MS = 600;
const FIRST_RETRY_MS = 2000;
const MAX_RETRY_MS = 30_000;
// Browsers refuse to send more than 64 kB after the page has closed.
const MAX_KEEPALIVE_CHARACTERS = 15_000;

export class Draft {
  /** Why the last save failed. @type {ApiError | null} */
  failure = null;
  /** True if closing the page would lose nothing: the edit is saved, or is in the outbox. */
  isStored = true;
  onUpdate = () => {};

  #target;
  #outbox;
  #saved;
  #writer = randomId();
  /** @type {Edit | undefined} */
  #unsent;
  /** @type {Edit[]} Unsent edits from earlier visits, which a newer edit has since replaced. */
  #superseded;
  #sending = false;
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;

  /**
   * @param {{learner: number | null, page: string, cell: string}} target
   * @param {SavedDraft} saved
   */
  constructor({ learner, page, cell }, saved = NOTHING_SAVED) {
    this.#target = { page, cell };
    this.#saved = saved;
    this.#outbox = openOutbox(learner, page, cell);
    const stored = this.#outbox.all();
    const newest = stored[0];
    if (newest && newest.source !== saved.source && !isSuperseded(saved, newest)) {
      this.#unsent = stored.shift();
      this.#writer = newest.writer;
      this.#sendAfter(0);
    }
    this.#superseded = stored.filter(({ source }) => source !== null && source !== saved.source);
    for (const edit of stored) {
      if (!this.#superseded.includes(edit)) this.#outbox.remove(edit.writer);
    }
  }

  /** The newest text, or null if the editor has the author's code. */
  get source() {
    return (this.#unsent ?? this.#saved).source;
  }

  get unsent() {
    return this.#unsent !== undefined;
  }

  /** @returns {ConflictingVersion[]} The versions that conflict with this draft. */
  get conflicts() {
    const local = this.#superseded.map((edit) => ({
      source: edit.source ?? "",
      at: edit.at,
      dismiss: async () => {
        this.#outbox.remove(edit.writer);
        this.#superseded = this.#superseded.filter((each) => each !== edit);
        this.onUpdate();
      },
    }));
    const remote = this.#saved.others.map(({ id, source, saved_at }) => ({
      source,
      at: saved_at,
      dismiss: async () => {
        await api("DELETE", `/api/ui/drafts/others/${id}`);
        const others = this.#saved.others.filter((each) => each.id !== id);
        this.#saved = { ...this.#saved, others };
        this.onUpdate();
      },
    }));
    return [...local, ...remote];
  }

  /** @param {string | null} source */
  edit(source) {
    if (source === this.source) return;
    const { version } = this.#unsent ?? this.#saved;
    this.#unsent = { source, version, writer: this.#writer, at: Date.now() };
    this.isStored = this.#outbox.put(this.#unsent);
    this.#sendAfter(SAVE_DELAY_MS);
    this.onUpdate();
  }

  /**
   * Accepts a draft that another device saved, unless a local edit is waiting to be sent.
   * @param {SavedDraft} saved
   */
  receive(saved) {
    if (this.#unsent || saved.version < this.#saved.version) return;
    this.#saved = saved;
    this.onUpdate();
  }

  async send() {
    const edit = this.#unsent;
    if (!edit || this.#sending) return;
    this.#sending = true;
    const { source, version, writer } = edit;
    const keepalive = document.hidden && (source?.length ?? 0) < MAX_KEEPALIVE_CHARACTERS;
    try {
      const body = { ...this.#target, source, version, writer };
      this.#confirm(edit, await api("PUT", "/api/ui/drafts", body, { keepalive }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure = error;
      this.#sendAfter(error.retryAfter ? error.retryAfter * 1000 : this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
    } finally {
      this.#sending = false;
      this.onUpdate();
    }
  }

  /** @type {(edit: Edit, saved: SavedDraft) => void} */
  #confirm(edit, saved) {
    this.#saved = saved;
    this.failure = null;
    this.#retryMs = FIRST_RETRY_MS;
    if (this.#unsent && this.#unsent !== edit) {
      this.#unsent.version = saved.version;
      this.isStored = this.#outbox.put(this.#unsent);
      this.#sendAfter(SAVE_DELAY_MS);
    } else {
      this.#unsent = undefined;
      this.isStored = true;
      this.#outbox.remove(edit.writer);
    }
  }

  /** @param {number} delay */
  #sendAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.send(), delay);
  }
}

/**
 * True if another tab or device saved the draft after this edit was made.
 * @type {(saved: SavedDraft, edit: Edit) => boolean}
 */
const isSuperseded = (saved, edit) =>
  saved.version !== edit.version &&
  saved.writer !== edit.writer &&
  Date.parse(saved.saved_at) > edit.at;
