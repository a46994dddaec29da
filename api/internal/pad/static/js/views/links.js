// Inviting people, and the owner's list of links.

import { invitation, labelLink, listLinks, makeLink, revokeLink } from "../state/links.js";
import { names } from "../state/seats.js";
import { day, moment, nameOf, t, text } from "../state/words.js";
import { confirmThen, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { button, field, form, options, panel, row } from "./widgets.js";

/** @typedef {Schemas["Key"]} Key */

/** @param {{game: string | null, follows: boolean}} key */
export function reach({ game, follows }) {
  return t(follows ? "link.evening" : game ? "link.one_game" : "link.all_games");
}

/** @param {string} url */
export function linkField(url) {
  const selectAll = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).select();
  const copy = (/** @type {HTMLElement} */ control) => {
    control.parentElement?.querySelector("input")?.select();
    // A page on a plain-HTTP address has no clipboard, but may still copy what is selected.
    return isSecureContext ? navigator.clipboard.writeText(url) : document.execCommand("copy");
  };
  return [
    h(
      "div",
      { class: "row bottom wrap" },
      field(t("link.label"), h("input", { readonly: true, value: url, onfocus: selectAll })),
      button(t("link.copy"), copy),
    ),
    /^http:\/\/(localhost|127\.|\[::1])/.test(url) && h("p", { class: "notice" }, t("link.local_only")),
  ];
}

/** @param {import("../state/links.js").Link} link */
function linkView(link) {
  return [h("img", { class: "qr", src: link.qr, alt: t("link.qr") }), linkField(link.url)];
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
export function invite(pad, game) {
  /** @type {import("../state/links.js").Link | null} */
  let link = null;
  const choice = (/** @type {"play" | "watch"} */ role, /** @type {string} */ label) =>
    button(label, async () => (link = await invitation(pad, game, role, text(names(game.players)))), {
      "aria-pressed": link?.role === role,
    });
  openDialog(t("invite.title"), () => [
    h("p", { class: "muted" }, t("invite.reach")),
    h("div", { class: "row even wrap" }, choice("play", t("invite.play")), choice("watch", t("invite.watch"))),
    link && linkView(link),
  ]);
}

/** @type {LoadedPage} */
export async function linksScreen(pad) {
  let keys = await listLinks(pad);
  const reread = async () => void (keys = pad.session.may("owner") ? await listLinks(pad) : []);
  /**
   * @param {Record<string, string>} values
   * @param {HTMLFormElement} element
   */
  async function make({ role, label }, element) {
    const link = await makeLink(pad, { role: /** @type {Role} */ (role), label });
    element.reset();
    openDialog(t("link.new"), () => [h("p", { class: "muted" }, t("link.shown_once")), linkView(link)]);
    keys = [link, ...keys];
  }
  const roles = () => ["play", "watch", "owner"].map((role) => [role, nameOf("role", role)]);
  return () =>
    h(
      "div",
      { class: "page columns" },
      h("h1", {}, t("tab.links")),
      panel(
        t("link.new_to_all"),
        form(
          make,
          "stack",
          field(t("link.for_whom"), h("input", { name: "label", maxlength: 60, autocomplete: "off" })),
          field(t("link.may"), h("select", { name: "role" }, options(roles()))),
          h("button", { class: "primary" }, t("link.make")),
        ),
      ),
      panel(
        t("link.working"),
        keys.length === 0 && h("p", {}, t("link.none")),
        h(
          "ul",
          { class: "list roomy" },
          keys.map((key) => keyRow(pad, key, keys, reread)),
        ),
      ),
    );
}

/** @param {Key} key */
function labelOf(key) {
  return key.label ?? t("link.unnamed");
}

/**
 * @param {Key} key
 * @param {Key[]} keys
 */
function origin({ created_by: maker, created_at: at }, keys) {
  const makers = keys.find(({ id }) => id === maker);
  if (makers) return t("link.made_by", { time: moment(at), maker: labelOf(makers) });
  return t(maker ? "link.made_by_revoked" : "link.made_on_server", { time: moment(at) });
}

/**
 * @param {Pad} pad
 * @param {Key} key
 * @param {Key[]} keys
 * @param {() => Promise<void>} reread
 */
function keyRow(pad, key, keys, reread) {
  const [label, isOwn] = [labelOf(key), key.id === pad.session.me?.key];
  const consequence = isOwn ? t("device.revoke_consequence") : t("link.revoke_consequence", { label });
  const revoke = () =>
    confirmThen({ question: t("link.revoke_question"), consequence, verb: t("link.revoke_it") }, () =>
      revokeLink(pad, key.id).then(reread),
    );
  const rename = () =>
    openDialog(t("link.rename", { label }), (close) =>
      form(
        (values) => labelLink(pad, key.id, values.label).then(reread).then(close),
        "row bottom wrap",
        field(t("link.for_whom"), h("input", { name: "label", value: key.label, maxlength: 60, autocomplete: "off" })),
        h("button", { class: "primary" }, t("form.save")),
      ),
    );
  const details = [
    nameOf("role", key.role),
    reach(key),
    origin(key, keys),
    key.last_used_on ? t("link.last_used", { day: day(key.last_used_on) }) : t("link.unused"),
    key.expires_at && t("link.expires", { time: moment(key.expires_at) }),
  ];
  return row(
    [label, isOwn && h("span", { class: "tag" }, t("device.title"))],
    details,
    button(t("form.rename"), rename, { "aria-label": t("link.rename", { label }), "data-name": `rename ${key.id}` }),
    button(t("link.revoke"), revoke, { "aria-label": t("link.revoke_named", { label }), "data-name": key.id }),
  );
}
