/** Sends a quiz answer to the server to be checked. The page never contains the right answer. */

import { api } from "../api.js";
import { element, find } from "../dom.js";
import { typeset } from "../maths.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} lesson The lesson's key.
 */
export function mountQuiz(form, lesson) {
  const url = `/api/ui/lessons/${lesson}/quizzes/${form.dataset.quiz}`;
  const result = find(form, ".quiz-result");
  // Counts edits and answers, so that a slow reply is never shown beside a newer answer.
  let revision = 0;

  form.addEventListener("input", () => {
    revision += 1;
    result.replaceChildren();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const sentRevision = ++revision;
    const reply = element("div");
    result.replaceChildren(element("span", { class: "spinner" }));
    try {
      const { html } = await api("POST", url, { answer: new FormData(form).getAll("answer") });
      reply.innerHTML = html; // Safe: it is Etude's template with the course's sanitised HTML.
      await typeset(reply);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      reply.replaceChildren(element("p", { class: "notice warn" }, message));
    }
    if (sentRevision === revision) result.replaceChildren(...reply.childNodes);
  });
}
