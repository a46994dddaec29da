// The pad's names for the API's types. CI generates "dicepad-api" from the served OpenAPI document.
type Schemas = import("dicepad-api").components["schemas"];

type Game = Schemas["Game"];
type Seat = Schemas["Seat"];
type Turn = Schemas["Turn"];
type Rules = Schemas["Rules"];
type Box = Schemas["BoxRule"];
type Player = Schemas["Player"];
type Me = Schemas["Me"];
type Role = Me["role"];
type Problem = Schemas["Problem"];
type Fault = Schemas["Fault"];

type Pad = import("./static/js/state/pad.js").Pad;

/** A list stands for a parameter that repeats. */
type Query = Record<string, string | string[]>;

type MessageID = keyof typeof import("./static/js/locales/en.json");
/** A text, or one for each of the language's plural forms. */
type Catalogue = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;
/** A list is joined as the language does it. The value named count picks the plural form. */
type Values = Record<string, string | number | string[] | Message>;
/** Something to tell the user, in whatever language. */
interface Message {
  id: MessageID;
  values: Values;
}

/** What a player writes in a box: dice, points or a scratch. */
interface Move {
  box: string;
  dice?: number[];
  points?: number;
  scratch?: boolean;
}

/** A move at its place in a game. */
interface Played extends Move {
  player: string;
  round: number;
  at?: string;
}

type Earned = Pick<Turn, "points" | "joker" | "upper_bonus" | "yahtzee_bonus" | "total">;

interface Card {
  rules: Rules;
  joker: string;
  boxes: Seat["boxes"];
  /** The Yahtzee bonus of each column, multiplied. */
  bonuses: number[];
}

/** What comes of a move. A refusal has the code that the server would give. */
type Verdict = { earned: Earned; card: Card; why?: undefined } | { earned?: undefined; code: string; why: Message };

/** What may stand inside an element. A string is always text. */
type Child = import("./static/js/views/dom.js").Sketch | string | number | null | undefined | false | Child[];

/** What a screen is given. */
interface Visit {
  id: string;
  query: URLSearchParams;
  /** Aborted when the screen is left. */
  signal: AbortSignal;
  /** How far the visitor had come, kept for Back. */
  place: Record<string, number>;
}

/** A screen returns the function that draws it, if need be after loading what it shows. */
type Page = (pad: Pad, visit: Visit) => () => Child;
type LoadedPage = (pad: Pad, visit: Visit) => Promise<() => Child>;
