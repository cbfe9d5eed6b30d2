import { mountCells } from "../cells/cells.js";
import { find, findAll } from "../dom.js";
import { keepTicks } from "../lesson/checklist.js";
import { followScroll } from "../lesson/outline.js";
import { onReturn, refreshLive } from "../live.js";
import { notePlace } from "../place.js";
import { mountQuiz } from "../quiz/quiz.js";

const root = find(document, "[data-lesson]");
const lesson = root.dataset.lesson ?? "";

mountCells(root);
for (const checklist of findAll(root, ".checklist")) keepTicks(checklist, lesson);
for (const form of document.forms) if (form.dataset.quiz) mountQuiz(form, lesson);
notePlace(lesson);
followScroll(find(root, ".outline"), (topic) => notePlace(lesson, topic));
onReturn(refreshLive);
