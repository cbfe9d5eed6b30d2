import { mountCells } from "../cells/cells.js";
import { find, findAll } from "../dom.js";
import { mountChecklist } from "../lesson/checklist.js";
import { followScroll } from "../lesson/outline.js";
import { onPageReturn, refreshLiveParts } from "../refresh.js";
import { savePosition } from "../position.js";
import { mountQuiz } from "../quiz/quiz.js";
import { landOnMatch } from "../search/landing.js";

const root = find(document, "[data-lesson]");
const lesson = root.dataset.lesson ?? "";

const mounted = new WeakSet();

function mountQuestions() {
  for (const part of findAll(root, ".checklist, form[data-quiz], [data-parsons]")) {
    if (mounted.has(part)) continue;
    mounted.add(part);
    if (part instanceof HTMLFormElement) mountQuiz(part, lesson);
    else if (part.dataset.parsons) import("../parsons/parsons.js").then((x) => x.mountParsons(part));
    else mountChecklist(part, lesson);
  }
}

landOnMatch();
mountCells(root);
mountQuestions();
document.addEventListener("patched", mountQuestions);
savePosition(lesson);
followScroll(find(root, ".outline"), (topic) => savePosition(lesson, topic));
onPageReturn(refreshLiveParts);
