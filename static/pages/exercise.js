import { find, pageData } from "../dom.js";
import { offerHints } from "../exercise/hints.js";
import { mountWorkbench } from "../exercise/workbench.js";
import { notePlace } from "../place.js";
import { createPython } from "../python/python.js";

/** @type {import("../exercise/types.d.ts").Exercise} */
const exercise = pageData("workbench");
const python = createPython();

mountWorkbench(find(document, ".workbench"), python, exercise);
offerHints(exercise.slug);
notePlace(exercise.slug);
// Once the page has painted.
requestAnimationFrame(() => setTimeout(() => python.start()));
