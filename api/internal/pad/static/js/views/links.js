// The owner's list of links.

import { labelLink, linksThatGoWith, listLinks, makeCode, makeLink, revokeLink } from "../state/links.js";
import { Server } from "../state/server.js";
import { day, moment, nameOf, t } from "../state/words.js";
import { confirmThen, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { networkNotice, offerView } from "./invite.js";
import { div, list, muted, panel, row } from "./layout.js";
import { signOut } from "./sign-out.js";
import { acting, button, field, form, lineForm, options } from "./widgets.js";

/** @typedef {Schemas["Key"]} Key */

/** @param {{game: string | null, follows: boolean}} key */
export function reach({ game, follows }) {
  return t(follows ? "link.evening" : game ? "link.one_game" : "link.all_games");
}

/** @param {HTMLFormElement} element */
function wantedIn(element) {
  const values = new FormData(element);
  return { role: /** @type {Role} */ (values.get("role")), label: String(values.get("label")) };
}

/** @type {LoadedPage} */
export async function linksScreen(pad) {
  let keys = await listLinks(pad);
  const server = await new Server(pad).load();
  const reread = async () => (keys = pad.session.may("owner") ? await listLinks(pad) : []);
  async function showLink(/** @type {HTMLFormElement} */ element) {
    const link = await makeLink(pad, wantedIn(element));
    element.reset();
    openDialog(t("link.new"), () => [muted(t("link.shown_once")), offerView(link)]);
    keys = [link, ...keys];
  }
  async function showCode(/** @type {HTMLElement} */ control) {
    const element = /** @type {HTMLFormElement} */ (control.closest("form"));
    const code = await makeCode(pad, wantedIn(element));
    element.reset();
    // By the time that it is closed, the code may have become a link.
    openDialog(t("code.title"), () => offerView(code)).addEventListener("close", acting(reread));
  }
  const roles = () => ["play", "watch", "owner"].map((role) => [role, nameOf("role", role)]);
  return () =>
    div(
      "page columns",
      h("h1", {}, t("tab.links")),
      panel(
        t("link.new_to_all"),
        networkNotice(server),
        form(
          (_, element) => showLink(element),
          "stack",
          field(t("link.for_whom"), h("input", { name: "label", maxlength: 60, autocomplete: "off" })),
          field(t("link.may"), h("select", { name: "role" }, options(roles()))),
          h("button", { class: "primary" }, t("link.make")),
          button(t("code.show"), showCode),
        ),
        server.about?.lan && !server.about.lan_fixed && shutOutRow(server),
      ),
      panel(
        t("link.working"),
        keys.length === 0 && h("p", {}, t("link.none")),
        list(
          keys.map((key) => keyRow(pad, key, keys, reread)),
          "roomy",
        ),
      ),
    );
}

/** @param {Server} server */
function shutOutRow(server) {
  const verb = t("network.shut_it_out");
  const ask = () =>
    confirmThen({ question: t("network.shut_question"), consequence: t("network.shut_consequence"), verb }, () =>
      server.letNetworkIn(false),
    );
  return [muted(t("network.open_at", { address: server.about?.url ?? "" })), button(verb, ask)];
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
  return makers
    ? t("link.made_by", { time: moment(at), maker: labelOf(makers) })
    : t("link.made", { time: moment(at) });
}

/**
 * @param {Key} key
 * @param {Key[]} keys
 */
function detailsOf(key, keys) {
  return [
    nameOf("role", key.role),
    reach(key),
    origin(key, keys),
    key.last_used_on ? t("link.last_used", { day: day(key.last_used_on) }) : t("link.unused"),
    key.expires_at && t("link.expires", { time: moment(key.expires_at) }),
  ];
}

/**
 * @param {Pad} pad
 * @param {Key} key
 * @param {() => Promise<Key[]>} reread
 */
async function askToRevoke(pad, key, reread) {
  const keys = await reread(); // it may have made more since the list was read
  const made = linksThatGoWith(pad, keys, key.id);
  const listed = (/** @type {Key[]} */ links) => list(links.map((link) => row(labelOf(link), detailsOf(link, keys))));
  openDialog(t("link.revoke_question"), (close) => {
    const revoke = (/** @type {boolean} */ keepMade) => revokeLink(pad, key.id, keepMade).then(reread).then(close);
    return [
      listed([key]),
      h("p", {}, t("link.revoke_consequence")),
      made.length > 0 && [h("p", {}, t("link.goes_with", { count: made.length })), listed(made)],
      button(t(made.length > 0 ? "link.revoke_all" : "link.revoke_it"), () => revoke(false), { class: "danger" }),
      made.length > 0 && button(t("link.revoke_only"), () => revoke(true)),
    ];
  });
}

/**
 * @param {Pad} pad
 * @param {Key} key
 * @param {Key[]} keys
 * @param {() => Promise<Key[]>} reread
 */
function keyRow(pad, key, keys, reread) {
  const [label, isOwn] = [labelOf(key), key.id === pad.session.me?.key];
  const revoke = () => (isOwn ? signOut(pad) : askToRevoke(pad, key, reread));
  const rename = () =>
    openDialog(t("link.rename", { label }), (close) =>
      lineForm([t("link.for_whom"), t("form.save")], (text) => labelLink(pad, key.id, text).then(reread).then(close), {
        value: key.label,
        required: false,
      }),
    );
  return row(
    [label, isOwn && h("span", { class: "tag" }, t("device.title"))],
    detailsOf(key, keys),
    button(t("form.rename"), rename, { "aria-label": t("link.rename", { label }), "data-name": `rename ${key.id}` }),
    button(t("link.revoke"), revoke, { "aria-label": t("link.revoke_named", { label }), "data-name": key.id }),
  );
}
