// Inviting people, and the owner's list of links.

import { forgetKey, may, me } from "./access.js";
import { all, call, keyInUse, Refused } from "./api.js";
import { fill, h } from "./dom.js";
import { names } from "./format.js";
import { go, redraw } from "./navigate.js";
import { recall, remember } from "./storage.js";
import { button, confirmThen, field, form, openDialog, panel, select } from "./widgets.js";

/** @typedef {Schemas["CreatedKey"]} Link */

const roleLabels = { play: "Play", watch: "Watch only", owner: "Owner: everything" };

/** @param {Link} link */
function linkView(link) {
  const address = h("input", { readonly: true, value: link.url, "data-name": "Link" });
  address.addEventListener("focus", () => address.select());
  return [
    h("img", { class: "qr", src: link.qr, alt: "The link as a QR code" }),
    field("Link", address),
    /^http:\/\/(localhost|127\.|\[::1])/.test(link.url) &&
      h("p", { class: "notice" }, "This link works only on this computer. For phones, start dicepad with --lan."),
  ];
}

/**
 * Shows the same link as last time while it works, so that the owner's list stays short.
 * @param {Game} game
 * @param {"play" | "watch"} role
 */
async function linkTo(game, role) {
  const last = recall(`invite.${role}`, /** @type {Link | null} */ (null), "sessionStorage");
  if (last?.game === game.id) {
    const revoked = await call("GET", "me", { key: last.key }).then(() => false, (error) => error instanceof Refused);
    if (!revoked) return last;
  }
  const label = [...`${game.played_on ?? ""} ${names(game.players)}`].slice(0, 60).join("");
  /** @type {Link} */
  const link = await call("POST", "keys", { body: { role, game: game.id, label } });
  remember(`invite.${role}`, link, "sessionStorage");
  return link;
}

/** @param {Game} game */
export async function invite(game) {
  const body = h("div", { class: "stack" });
  /** @param {"play" | "watch"} chosen */
  async function draw(chosen) {
    const link = await linkTo(game, chosen);
    fill(body,
      h("div", { class: "row even" }, /** @type {const} */ (["play", "watch"]).map((role) =>
        button(roleLabels[role], () => draw(role), { "aria-pressed": role === chosen }))),
      h("p", { class: "muted" }, `Whoever has this link can ${chosen === "play" ? "score in" : "follow"} this game, and no other.`),
      linkView(link));
  }
  await draw("play");
  openDialog("Invite", body);
}

function thisDevice() {
  const forget = () => confirmThen("Forget the link?", "This device will need a link to get in again.", "Forget it", async () => {
    forgetKey();
    go("");
  });
  return panel("This device",
    h("p", {}, `${me?.household.name} · ${me && roleLabels[me.role]}`),
    keyInUse() ? button("Forget its link", forget) : h("p", { class: "muted" }, "It runs dicepad, so it needs no link."));
}

function newLink() {
  const role = select(Object.entries(roleLabels));
  const label = h("input", { maxlength: 60, autocomplete: "off" });
  async function make() {
    /** @type {Link} */
    const link = await call("POST", "keys", { body: { role: role.value, label: label.value } });
    openDialog("New link", h("p", { class: "muted" }, "It is shown only this once."), linkView(link)).addEventListener("close", redraw);
  }
  return panel("New link to all games", form(make, "stack", field("For whom", label), field("May", role), h("button", { class: "primary" }, "Make a link")));
}

/** @param {Schemas["Key"]} key */
function keyRow(key) {
  const label = key.label ?? "Unnamed link";
  const revoke = () => confirmThen("Revoke this link?", `“${label}” stops working at once, on every device.`, "Revoke it", () =>
    call("DELETE", `keys/${key.id}`).then(redraw));
  return h("li", {},
    h("div", {}, h("strong", {}, label), h("small", {}, `${roleLabels[key.role]} · ${key.game ? "one game" : "all games"}`)),
    button("Revoke", revoke, { "aria-label": `Revoke ${label}`, "data-name": key.id }));
}

export async function linksScreen() {
  if (!may("owner")) return h("div", { class: "page narrow" }, h("h1", {}, "Access"), thisDevice());
  /** @type {Schemas["Key"][]} */
  const keys = await all("keys");
  return h("div", { class: "page columns" },
    h("h1", {}, "Links"),
    panel("Links that work", keys.length > 0 ? h("ul", { class: "list" }, keys.reverse().map(keyRow)) : h("p", {}, "None yet.")),
    h("div", { class: "stack" }, newLink(), thisDevice()));
}
