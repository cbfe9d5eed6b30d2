/** Building and finding elements. Strings always become text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Child} children Empty ones are left out, so `condition && child` works.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {string} [classes] Variants from controls.css, such as "primary" or "quiet small".
 */
export function button(label, onClick, classes = "small") {
  const made = element("button", { type: "button", class: `button ${classes}` }, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * The element that the template promises.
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
 * The JSON that the server put in the page under this id.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(document, `script#${id}`).textContent ?? "");
}

/**
 * Has screen readers say this, without moving the focus.
 * @param {string} text
 */
export function announce(text) {
  // A new node, so that the same words twice are spoken twice.
  find(document, "#announcer").replaceChildren(element("p", {}, text));
}
