// Handing someone a link or a code.

import { eveningLink, makeCode } from "../state/links.js";
import { names } from "../state/seats.js";
import { isOnlyForThisComputer, Server } from "../state/server.js";
import { moment, t } from "../state/words.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { div, muted } from "./layout.js";
import { button, copyButton, field } from "./widgets.js";

/** @typedef {Schemas["CreatedKey"] | Schemas["Invitation"]} Offer */

/** @param {string} url */
export function linkField(url) {
  const selectAll = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).select();
  return div(
    "row bottom wrap",
    field(t("link.label"), h("input", { readonly: true, value: url, onfocus: selectAll })),
    copyButton(t("link.copy"), url),
  );
}

/** @param {Offer} offer */
export function offerView(offer) {
  return [
    "code" in offer && [
      h("p", {}, t("code.where", { address: new URL(offer.url).origin })),
      h("p", { class: "code", translate: "no" }, `${offer.code.slice(0, 5)} ${offer.code.slice(5)}`),
      muted(t("code.lasts", { time: moment(offer.expires_at) })),
    ],
    isOnlyForThisComputer(offer.url) && h("p", { class: "notice" }, t("link.local_only")),
    h("img", { class: "qr", src: offer.qr, alt: t("link.qr") }),
    linkField(offer.url),
  ];
}

/**
 * Offers the owner to let the network in, where no phone can reach the server.
 * @param {Server} server
 * @param {() => unknown} afterwards
 */
export function networkNotice(server, afterwards = () => {}) {
  if (!server.isOutOfPhonesReach) return null;
  if (server.about?.lan) return h("p", { class: "notice" }, t("network.none"));
  return div(
    "notice stack",
    h("p", {}, t("network.shut_out")),
    button(t("network.let_in"), () => server.letNetworkIn(true).then(afterwards), { class: "primary" }),
    h("small", {}, t("network.meaning")),
  );
}

/**
 * Opens a dialog whose buttons each make a link or a code.
 * @param {Pad} pad
 * @param {{title: string, meaning: string}} words
 * @param {[label: string, make: (origin?: string) => Promise<Offer>][]} choices
 */
export async function offer(pad, { title, meaning }, choices) {
  const server = await new Server(pad).load();
  /** @type {{choice: typeof choices[number], offer: Offer} | null} */
  let shown = null;
  const choose = async (/** @type {typeof choices[number]} */ choice) =>
    (shown = { choice, offer: await choice[1](server.about?.url) });
  openDialog(title, () => [
    networkNotice(server, () => shown && choose(shown.choice)),
    muted(meaning),
    div(
      "row even wrap",
      choices.map((choice) => button(choice[0], () => choose(choice), { "aria-pressed": shown?.choice === choice })),
    ),
    shown && offerView(shown.offer),
  ]);
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
export function invite(pad, game) {
  const players = { names: names(game.players) };
  const [toPlay, toWatch] = [t("invite.label_play", players), t("invite.label_watch", players)];
  const television = { game: game.id, follows: true, label: t("invite.label_television", players) };
  return offer(pad, { title: t("invite.title"), meaning: t("invite.reach") }, [
    [t("invite.play"), (origin) => eveningLink(pad, game, "play", toPlay, origin)],
    [t("invite.watch"), (origin) => eveningLink(pad, game, "watch", toWatch, origin)],
    [t("invite.television"), () => makeCode(pad, { role: "watch", ...television })],
  ]);
}
