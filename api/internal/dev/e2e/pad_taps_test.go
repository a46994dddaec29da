//go:build unix

package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

// tapper double-taps controls, and holds each to one tap's effect.
type tapper struct {
	*phone
	room *room
	// unused are the routes that write, and that no double tap has reached yet.
	unused []string
}

// writes double-taps the last of some controls, having double-tapped its way there.
func (p *tapper) writes(route string, controls ...string) {
	p.t.Helper()
	for _, name := range controls {
		p.doubleTap(name)
	}
	p.waitUntil(`(localStorage["dicepad.outbox"] ?? "[]") + (localStorage["dicepad.starts"] ?? "[]") === "[][]"`)
	if writes := p.room.takeWrites(); !slices.Equal(writes, []string{route}) {
		p.t.Fatalf("%q wrote %q, want only %s", controls, writes, route)
	}
	p.unused = slices.DeleteFunc(p.unused, func(other string) bool { return other == route })
}

// writingRoutes lists those of the API that the pad has a control for.
func writingRoutes(c apitest.Client) (routes []string) {
	notOnThePad := []string{"POST options", "POST players", "PATCH household", "DELETE household"}
	notOnThePad = append(notOnThePad, "PATCH server") // of a phone: the laptop's has a test of its own
	ids := strings.NewReplacer("/api/v1/", "", "{id}", "ID", "{turn}", "ID", "{player}", "ID", "{version}", "ID")
	for path, methods := range c.Get("/openapi.json").At("paths").Map() {
		for method := range methods.Map() {
			route := strings.ToUpper(method) + " " + ids.Replace(path)
			if method != "get" && !slices.Contains(notOnThePad, route) {
				routes = append(routes, route)
			}
		}
	}
	return routes
}

func TestADoubleTapOnAnyControlThatWritesHasOneTapsEffect(t *testing.T) {
	r := newRoom(t, "--signup")
	for _, name := range []string{"Ann", "Bo", "Cy", "Di", "Annie"} {
		r.Post("players", `{"name":"`+name+`"}`).Want(201)
	}
	p := &tapper{phone: r.phone(r.key("owner", ""), "404"), room: r, unused: writingRoutes(r.Client)}

	p.writes("POST games", "Ann", "Bo", "Cy", "Di", "Start game")
	game := r.Table(r.Get("games").Text("items.0.id"))
	p.writes("POST games/ID/turns", "chance", "20 points")
	p.doubleTap("face 3") // here two taps are two dice
	p.roll("3456")
	p.doubleTap("die 1")
	p.want(`document.querySelectorAll(".tray .die").length`, "4")
	p.roll("6")
	p.writes("POST games/ID/turns", "threes")
	p.writes("PATCH games/ID/turns/ID", "Bo threes", "sixes")
	p.writes("PATCH games/ID/turns/ID", "Undo")
	p.writes("DELETE games/ID/turns/ID", "Ann chance", "Erase")
	p.writes("POST games/ID/revisions/ID/restore", "Undo")
	p.writes("DELETE games/ID/turns/ID", "Undo")
	p.writes("POST keys", "Invite", "Link to play")

	p.writes("DELETE games/ID/players/ID", "Close", "More", "Remove: Cy")
	p.writes("PATCH games/ID/players/ID", "Leave: Ann")
	p.writes("PATCH games/ID/players/ID", "Come back: Ann")
	p.writes("PATCH games/ID/players/ID", "Up: Di")
	p.writes("PATCH games/ID", "Score in any order")
	p.typeIn("Someone joins late", "Ed")
	p.writes("POST games/ID/players", "Join")
	p.typeIn("Name of the game", "Final")
	p.writes("PATCH games/ID", "Save")
	p.writes("PATCH games/ID", "More", "Abandon")
	p.writes("PATCH games/ID", "Resume")
	game.Game().Has("[turn_order,status,players.#.[name,left,totals.total]]",
		apitest.JSON(`["any","in_progress",[["Ann",false,20],["Di",false,0],["Bo",false,0],["Ed",false,0]]]`))
	p.writes("DELETE games/ID", "More", "Delete")
	p.writes("POST games/ID/restore", "Undo")
	p.writes("DELETE games/ID", "More", "Delete")
	p.writes("POST games/ID/restore", "History", "Import and export", "Restore")
	game.Finish("12346")
	p.writes("POST games/ID/rematch", "Play again")

	p.visit("files", "Import and export")
	p.choose(p.write("scores.csv", "Date,Ann,Bo\n2021-05-14,206,263\n"))
	p.writes("POST imports", "import")
	p.writes("DELETE imports/ID", "Undo scores.csv", "Take it back")
	p.tap("Games", "Enter a past game")
	p.typeIn("Player", "Annie")
	p.typeIn("Total", "150")
	p.writes("POST past-games", "Save the game")
	p.writes("PUT past-games/ID", "More", "Edit the results", "Save the game")

	p.visit("player/Annie", "Annie")
	p.typeIn("Name", "Anna")
	p.writes("PATCH players/ID", "Rename")
	p.writes("PATCH players/ID", "Archived: not offered for new games")
	p.set("Is the same person as", "Ann")
	p.writes("POST players/ID/merge", "Merge", "Merge them")
	p.writes("DELETE players/ID/merged/ID", "Undo merge: Anna")
	p.visit("player/Cy", "Cy")
	p.writes("DELETE players/ID", "Delete this player")

	p.visit("rules", "House rules")
	p.typeIn("Name", "Ours")
	p.writes("POST rules", "Save the rules")
	p.writes("PATCH rules/ID", "House rules", "Edit Ours", "Archived: not offered for new games")
	p.writes("PATCH rules/ID", "Edit Ours", "Rename")
	p.writes("DELETE rules/ID", "Edit Ours", "Delete", "Delete it")

	p.visit("links", "Links")
	p.typeIn("For whom", "Grandma")
	p.writes("POST keys", "Make a link")
	p.writes("PATCH keys/ID", "Close", "Rename Grandma", "Save")
	p.writes("DELETE keys/ID", "Revoke Grandma", "Revoke it")
	p.writes("POST invitations", "Show a code to type")

	p.tap("Close", "Device")
	friends := r.As(r.Post("households", `{"name":"Friends"}`).Text("key"))
	p.typeIn(doorField, friends.Post("invitations", `{"role":"play"}`).Text("code"))
	p.writes("POST invitations/redeem", "Open")
	p.visit("device", "This device")
	p.typeIn("Name of the household", "The cabin")
	p.writes("POST households", "Start it")
	if len(p.unused) > 0 {
		t.Errorf("no double tap reached %q", p.unused)
	}
}

func TestASecondTapOnASlowNetworkWritesNothing(t *testing.T) {
	r := newRoom(t)
	r.Post("players", `{"name":"Ann"}`).Want(201)
	pad := r.phone(r.key("owner", ""))
	impatiently := func(name string) {
		point := pad.middleOf(name)
		r.slow.Lock()
		defer r.slow.Unlock()
		for _, later := range []time.Duration{time.Second, 2 * time.Second, 5 * time.Second} {
			pad.touch(point, time.Now().Add(later))
			point.X += 60
		}
	}
	pad.tap("Links")
	impatiently("Make a link")
	pad.tap("Close", "Play", "Ann")
	impatiently("Start game")
	pad.waitUntil(`location.hash.startsWith("#/game/g_")`)
	r.Get("keys").Has("items.#", 3)
	r.Get("games").Has("items.#.version", []int{1})
}
