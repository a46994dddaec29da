// The pad's names for the API's types. CI generates "dicepad-api" from the served OpenAPI document.
type Schemas = import("dicepad-api").components["schemas"];

type Game = Schemas["Game"];
type Seat = Schemas["Seat"];
type Turn = Schemas["Turn"];
type BoxOption = Schemas["BoxOption"];
type Rules = Schemas["Rules"];
type Box = Schemas["BoxRule"];
type Player = Schemas["Player"];
type Me = Schemas["Me"];
type Problem = Schemas["Problem"];
type Fault = Schemas["Fault"];

/** What may stand inside an element. A string is always text. */
type Child = Node | string | number | null | undefined | false | Child[];

/** What a screen is given. The signal is aborted when the screen is left. */
interface Visit {
  id: string;
  signal: AbortSignal;
}
