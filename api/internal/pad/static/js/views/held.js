// Games that wait on the device for a link of their own household.

import { heldGames } from "../state/held.js";
import { hasRole } from "../state/keyring.js";
import { moment, t } from "../state/words.js";
import { confirmThen } from "./dialog.js";
import { h } from "./dom.js";
import { div, notice, small } from "./layout.js";
import { button } from "./widgets.js";

/** @param {Pad} pad */
export function heldNotices(pad) {
  return heldGames(pad).map((game) => heldNotice(pad, game));
}

/**
 * @param {Pad} pad
 * @param {import("../state/held.js").HeldGame} game
 */
function heldNotice(pad, { id, players, at, turns, sender }) {
  const { session, outbox } = pad;
  const [household, here] = [sender?.name ?? "", session.me?.household];
  const pass = session.keyring.passesTo(sender?.household).find(({ me }) => hasRole(me, "play"));
  const discard = () =>
    confirmThen(
      { question: t("held.discard_question"), consequence: t("menu.discard_consequence"), verb: t("held.discard_it") },
      () => outbox.discard(id),
    );
  return notice(
    "held",
    id,
    h("strong", {}, players.length > 0 ? t("held.game", { names: players }) : t("held.unnamed")),
    small([at && moment(at), t("held.turns", { count: turns })]),
    h("p", {}, sender ? t("held.waits", { household }) : t("held.household_unknown")),
    div(
      "row wrap",
      pass && sender?.household !== here?.id && button(t("held.switch", { household }), () => pad.switchTo(pass)),
      !sender &&
        here &&
        session.may("play") &&
        button(t("held.claim", { household: here.name }), () => outbox.claim(id)),
      button(t("refused.discard"), discard),
    ),
  );
}
