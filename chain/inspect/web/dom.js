// Builds and updates elements. Strings only ever become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | boolean | undefined | ((event: Event) => void)>} Attributes */

const handlers = /** @type {const} */ (["onclick", "onchange", "oninput", "onsubmit", "onkeydown"]);

/**
 * Makes an element. An attribute that is false or undefined is left out, and a
 * function is a handler, such as onclick.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Object.assign(element, { [name]: value });
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodesOf(children) {
  return children.flat().flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
}

/**
 * Returns an element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Gives parent these children by changing only what differs, so that focus,
 * typed text, selections and open details survive. A child takes the place of
 * the first old one with the same tag, id and data-key.
 *
 * An element with a data-version looks after its own content. It is left alone
 * while its version stays the same, and is replaced when that changes.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function patch(parent, ...children) {
  const unused = [...parent.childNodes];
  const wanted = nodesOf(children).map((fresh) => {
    const i = unused.findIndex((old) => identity(old) === identity(fresh));
    return i < 0 ? fresh : update(unused.splice(i, 1)[0], fresh);
  });
  for (const old of unused) old.remove();
  wanted.forEach((node, i) => {
    const here = parent.childNodes[i] ?? null;
    if (here !== node) parent.insertBefore(node, here);
  });
}

/** @param {Node} node */
function identity(node) {
  return node instanceof HTMLElement ? `${node.nodeName} ${node.id} ${node.dataset.key}` : node.nodeName;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old === fresh) return old;
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  if (old.dataset.version || fresh.dataset.version) {
    if (old.dataset.version === fresh.dataset.version) return old;
    fresh.toggleAttribute("open", old.hasAttribute("open"));
    old.remove();
    return fresh;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of handlers) Object.assign(old, { [name]: fresh[name] });
  patch(old, [...fresh.childNodes]);
  return old;
}

/**
 * Makes an option, which keeps its place and its selection through a patch.
 * @param {string} value
 * @param {string} label
 */
export function option(value, label = value) {
  return h("option", { value, "data-key": value }, label);
}

/**
 * Makes a details element that fetches its content when it is opened.
 * @param {string} version names the content; see patch
 * @param {Child} summary
 * @param {(body: HTMLElement) => void} fill
 */
export function lazyFold(version, summary, fill) {
  const body = h("div");
  const fold = h("details", { "data-version": version }, h("summary", {}, summary), body);
  fold.ontoggle = () => fold.open && fill(body);
  return fold;
}
