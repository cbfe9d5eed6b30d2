/** Keeps a page current while it is in view, such as the Mistakes page during a lab. */

import { pollWhileVisible, refreshLiveParts } from "../refresh.js";

pollWhileVisible(refreshLiveParts, 5000);
