/** Runs on every page. Says when its session has ended, and sends edits that are still unsent. */

import { checkSession } from "../api.js";
import { element, find } from "../dom.js";
import { saveDrafts } from "../drafts/outbox.js";
import { onPageReturn } from "../refresh.js";
import { session } from "../session.js";

const banner = element("p", { class: "notice bad session-ended no-print", role: "alert" });

session.onEnded = (message) => {
  if (banner.isConnected && banner.firstChild?.textContent === message) return;
  const link = element("a", { href: "/account", target: "_blank" }, "Sign in as yourself");
  banner.replaceChildren(message, " What you typed is kept. ", link, ", then come back here.");
  find(document, ".masthead").append(banner);
};

onPageReturn(async () => {
  if (await checkSession()) banner.remove();
  saveDrafts();
});
addEventListener("online", saveDrafts);
document.addEventListener("visibilitychange", () => document.hidden && saveDrafts());
saveDrafts();

// Some browsers keep even a "no-store" page for Back, when it may be stale or someone else's.
addEventListener("pagehide", ({ persisted }) => (document.documentElement.hidden = persisted));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
