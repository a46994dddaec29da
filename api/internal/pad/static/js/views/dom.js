// Drawing. A view returns a sketch of its elements, and the page is brought in line with it.
// An element that is there already stays, so that news from another phone takes no tap, focus or typed text.
// Nothing here parses markup, so a name can only ever be text.

import { text } from "../state/words.js";

/**
 * A function is a listener, and a name that starts with -- is a CSS variable.
 * True, false and null switch an attribute on and off.
 * An element is kept only while its data-name stays. What one with data-own-content holds is left alone.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes
 */

/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} Sketch */

/** @type {WeakMap<Node, Attributes>} */
const drawn = new WeakMap();

/**
 * @param {keyof HTMLElementTagNameMap | keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Sketch}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children };
}

/**
 * @param {Element} parent
 * @param {Child} content
 */
export function draw(parent, content) {
  const children = flatten(content);
  children.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = old && fits(old, child) ? old : create(parent, child);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * What is left out becomes empty text, so that its neighbours keep their places.
 * @param {Child} child
 * @returns {(Sketch | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return [typeof child === "number" ? text(child) : child || ""];
}

/**
 * @param {Node} node
 * @param {Sketch | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  return (
    node instanceof Element &&
    node.localName === child.tag &&
    drawn.get(node)?.["data-name"] === child.attributes["data-name"]
  );
}

/**
 * @param {Element} parent
 * @param {Sketch | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const isSVG = child.tag === "svg" || parent instanceof SVGElement;
  return isSVG ? document.createElementNS("http://www.w3.org/2000/svg", child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Sketch} sketch
 */
function update(element, { attributes, children }) {
  const before = drawn.get(element) ?? {};
  drawn.set(element, attributes);
  if (!("data-own-content" in attributes)) draw(element, children);
  for (const name of Object.keys({ ...attributes, ...before })) {
    if (attributes[name] !== before[name]) set(element, name, attributes[name]);
  }
  if (element instanceof HTMLSelectElement && "value" in attributes) element.value = String(attributes.value);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function set(element, name, value) {
  if (name.startsWith("on")) {
    Reflect.set(element, name, value);
  } else if (name.startsWith("--")) {
    element.style.setProperty(name, String(value ?? ""));
  } else if (name === "value" && element.matches("input, textarea")) {
    // Setting a field to what was just typed would move its cursor.
    if (Reflect.get(element, name) !== String(value ?? "")) Reflect.set(element, name, value ?? "");
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}
