/** Builds and finds elements. Strings always become text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Child} children Falsy children are skipped, so `condition && child` works.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  for (const child of children) if (child) created.append(child);
  return created;
}

/**
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {string} [classes] Variants from controls.css, such as "primary" or "quiet small".
 */
export function button(label, onClick, classes = "small") {
  const created = element("button", { type: "button", class: `button ${classes}` }, label);
  created.addEventListener("click", onClick);
  return created;
}

/**
 * Returns the first element that matches, or throws if the template has none.
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function find(root, selector) {
  const found = root.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function findAll(root, selector) {
  return [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * Parses the JSON in the page's `<script>` element with this id.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(document, `script#${id}`).textContent ?? "");
}

/**
 * Makes screen readers speak `text`, without moving the focus.
 * @param {string} text
 */
export function announce(text) {
  // Use a new node each time, so that a repeated message is spoken again.
  find(document, "#announcer").replaceChildren(element("p", {}, text));
}

/** Call this from a button that is about to vanish, so that a double click presses nothing else. */
export function ignoreDoubleClick() {
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true, once: true });
}
