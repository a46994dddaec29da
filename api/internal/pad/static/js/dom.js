// Building the page. Nothing here parses markup, so a name can only ever be text.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener. True, false and null switch an attribute on and off.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child == null || child === false) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds. The focus stays on the control with the same data-name.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-name");
  parent.replaceChildren(...nodes(children));
  if (focused) named(parent, focused)?.focus({ preventScroll: true });
}

/**
 * @param {Element} parent
 * @param {string} name
 * @returns {HTMLElement | null}
 */
export function named(parent, name) {
  return parent.querySelector(`[data-name="${CSS.escape(name)}"]`);
}
