/** Sends a quiz's answer to be marked. The page itself never knows what is right. */

import { api } from "../api.js";
import { element, find } from "../dom.js";
import { typeset } from "../maths.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} lesson Its key.
 */
export function mountQuiz(form, lesson) {
  const url = `/api/ui/lessons/${lesson}/quizzes/${form.dataset.quiz}`;
  const marking = find(form, ".marking");
  // Counts edits and answers, so that a slow reply is never shown beside a newer answer.
  let turn = 0;

  form.addEventListener("input", () => {
    turn += 1;
    marking.replaceChildren();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const mine = ++turn;
    const reply = element("div");
    marking.replaceChildren(element("span", { class: "spinner" }));
    try {
      const { html } = await api("POST", url, { answer: new FormData(form).getAll("answer") });
      reply.innerHTML = html; // From our own template, and the course's sanitised HTML.
      await typeset(reply);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      reply.replaceChildren(element("p", { class: "notice warn" }, message));
    }
    if (mine === turn) marking.replaceChildren(...reply.childNodes);
  });
}
