//go:build unix

package e2e

import (
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

const (
	doorTitle = "You need a link or a code"
	doorField = "Code, link or key"
)

// shown returns the link or the code that a dialog shows.
func (p *phone) shown(selector string) string {
	p.t.Helper()
	p.settle()
	element := `document.querySelector("dialog ` + selector + `")`
	p.waitUntil(element)
	return p.eval(element + ".value ?? " + element + ".innerText")
}

func (p *phone) enter(text string) {
	p.t.Helper()
	p.typeIn(doorField, text)
	p.tap("Open")
}

func TestTheStartUpLinkSignsABrowserInAndMakesNoSecondKey(t *testing.T) {
	r := newRoom(t)
	laptop := r.tab(r.device(), "401")
	laptop.openLink(r.server.URL+"/"+printedCode.FindString(r.server.stdout.String())).see("h2", "New game")
	laptop.want("location.hash", "#/")

	nextStart := r.Post("invitations", `{"role":"owner"}`)
	r.tab(laptop.page.Browser(), "401").openLink(nextStart.Text("url")).see("nav", "Links")
	r.Post("invitations/redeem", `{"code":"`+nextStart.Text("code")+`"}`).Want(401)
	r.Get("keys").Has("items.#.label", []string{"dicepad key", "Start-up link"})
}

func TestLinksOnThePad(t *testing.T) {
	r := newRoom(t)
	owner, guest := r.phone(r.key("owner", "")), r.phone("", "401")
	guest.see("h1", doorTitle)
	owner.tap("Links")
	owner.typeIn("For whom", "Grandma")
	owner.set("May", "Watch only")
	owner.tap("Make a link")
	guest.enter(owner.shown("input") + ".")
	owner.tap("Close")
	guest.see("p", "No games yet")
	game := r.Start(`{"players":["Ann"]}`)
	guest.see(".list", "Ann")

	guest.tap("Device", "Show its link")
	_, key, _ := strings.Cut(guest.shown("input"), "#key=")
	r.As(key).Get("me").Has("role", "watch")
	guest.tap("Close", "Play")
	guest.see(".list", "Ann")

	owner.open(r.key("play", game.ID)).see("h1", "Ann's turn")
	owner.tap("Play", "Links")
	owner.see("li", "Kitchen tabletThis device")
	owner.see("li", "by Kitchen tablet · last used")
	guest.resize(360, 150)
	guest.want(`(scrollTo(0, 50), scrollY)`, "50")
	owner.tap("Revoke Grandma", "Revoke it")
	guest.see(".refused", "was revoked")
	guest.want(`scrollY`, "0")

	owner.tap("Device", "Sign out")
	owner.see("dialog", "one of these links: dicepad key")
	owner.tap("Sign this device out")
	owner.see("h1", doorTitle)
	owner.want(`JSON.stringify({...localStorage, ...sessionStorage}).includes("dpk_")`, "false")
}

func TestCodesOnThePad(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann"]}`)
	owner, television := r.phone(r.key("owner", "")), r.phone("", "401")
	television.resize(960, 540)
	owner.visit("game/"+game.ID, "Ann")
	owner.tap("Invite", "Code for a television")
	television.enter("AAAAA AAAAA")
	television.see("#toast", "That code is wrong")
	television.want(control(doorField)+".value", "AAAAA AAAAA")
	television.enter(strings.ToLower(owner.shown(".code")))
	television.see(".tv h1", "Ann's turn")

	owner.tap("Close", "Play", "Device", "Code for another device", "Play")
	second := r.phone("").openLink(owner.shown("input"))
	second.see("h2", "New game")

	owner.tap("Close", "Links")
	owner.typeIn("For whom", "Bo's phone")
	owner.tap("Show a code to type")
	third := r.phone("")
	third.enter(owner.shown(".code"))
	third.see("h2", "New game")
	owner.tap("Close")
	owner.see("li", "Bo's phone")
}

func TestRevokingNamesTheLinksThatGoToo(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	owner, lost := r.phone(r.key("owner", "")), r.Post("keys", `{"role":"play","label":"Lost phone"}`).Text("key")
	owner.tap("Links")
	finder := r.phone(lost, "401")
	finder.visit("game/"+game.ID, "Ann")
	finder.tap("Invite", "Link to play", "Link to watch")
	finder.shown("input")
	spared := r.As(r.Post("keys", `{"role":"play","label":"Old phone"}`).Text("key"))
	newKey := spared.Post("keys", `{"role":"watch","game":"`+game.ID+`","label":"Telly"}`).Text("key")

	owner.tap("Revoke Lost phone")
	for _, text := range []string{"2 links were made with it", "Play: Ann and Bo", "Watch: Ann and Bo"} {
		owner.see("dialog", text)
	}
	owner.tap("Revoke them all")
	finder.see("h1", doorTitle)
	owner.tap("Revoke Old phone", "Revoke only the first")
	owner.waitUntil(`!document.querySelector("dialog")`)
	r.Get("keys").Has("items.#.label", []string{"dicepad key", "Kitchen tablet", "Telly"})
	r.As(newKey).Get("me").Want(200)
}

func TestStartingAHouseholdOnThePad(t *testing.T) {
	r := newRoom(t, "--signup")
	phone := r.phone("")
	phone.typeIn("Name of the household", "The cabin")
	phone.tap("Start it")
	phone.see("h1", "Put this recovery link away")
	phone.reload()
	phone.inspect("recovery")
	recovery := phone.eval(control("Link") + ".value")
	phone.tap("I have put it away", "Device", "Sign out")
	phone.see("dialog", "one of these links: Recovery key")
	phone.tap("Sign this device out")
	phone.see("h2", "Start a household")

	phone.openLink(recovery).tap("Links", "Revoke Unnamed link", "Revoke it")
	phone.waitUntil(`!document.querySelector("dialog")`)
	phone.tap("Device", "Sign out")
	phone.see("dialog", "the only owner link of The cabin")
	phone.see("dialog", "only whoever runs this server can let you back in")
}

func TestAPhoneKeepsItsLinksAndItsUnsentGameApartFromAnotherHousehold(t *testing.T) {
	r := newRoom(t, "--signup")
	cabin := r.Post("households", `{"name":"The cabin"}`).Text("key")
	game := r.Start(`{"players":["Cy"]}`)

	guest := r.phone(r.key("play", game.ID), netError)
	guest.open(r.key("watch", game.ID)).tap("ones", "0 points")
	guest.see(".status", "Round 2")

	owner := r.phone(r.key("owner", ""), netError).open(cabin)
	owner.see("#toast", "Your earlier link is kept")
	owner.tap("Device", "Use Home: Owner: everything, all games")
	owner.see(".list", "Cy")

	link := r.Post("keys", `{"role":"play"}`)
	phone := r.phone(link.Text("key"), netError, "401")
	r.cut()
	phone.typeIn("New player", "Ann")
	phone.tap("Start game", "threes", "9 points")
	r.Delete("keys/" + link.Text("id")).Want(204)
	r.down.Store(false)
	phone.see("h1", doorTitle)
	phone.see(".held", "the game of Ann")
	phone.open(cabin).see(".held", "It belongs to the household “Home”")
	phone.inspect("held")
	phone.open(r.key("play", ""))
	apitest.Eventually(t, "the game is sent home", func() bool {
		return r.Get("games?q=Ann").Text("items.0.version") == "2"
	})
	r.As(cabin).Get("players").Has("items.#", 0)
}

func TestARevokedGuestIsBackInTheirOwnHouseholdAndToldWhatWaits(t *testing.T) {
	r := newRoom(t, "--signup")
	game := r.Start(`{"players":["Ann"]}`)
	link := r.Post("keys", `{"role":"play","game":"`+game.ID+`"}`)
	guest := r.phone(r.Post("households", `{"name":"The cabin"}`).Text("key"), netError, "401").open(link.Text("key"))
	guest.see("h1", "Ann's turn")
	r.cut()
	guest.tap("threes", "9 points")
	r.Delete("keys/" + link.Text("id")).Want(204)
	r.down.Store(false)
	guest.see("h2", "New game")
	guest.see(".held", "the game of Ann")
}

func TestARevokedPhonesKeptTurnsDoNotUseUpTheTablesLimit(t *testing.T) {
	r := newRoom(t, "--rate-limit", "100")
	game, link := r.Start(`{"players":["Ann","Bo"]}`), r.Post("keys", `{"role":"play"}`)
	phone := r.phone(link.Text("key"), netError, "401")
	phone.visit("game/"+game.ID, "Ann")
	r.cut()
	for turn := range 23 {
		phone.tap(apitest.YahtzeeBoxes[turn/2], "0 points")
	}
	r.Delete("keys/" + link.Text("id")).Want(204)
	r.down.Store(false)
	phone.see(".held", "23 turns")

	phone.enter(r.Post("invitations", `{"role":"play"}`).Text("code"))
	apitest.Eventually(t, "the turns are sent", func() bool { return game.Game().Text("version") == "24" })
	if log := r.server.stderr.String(); strings.Count(log, "status=401") > 2 || strings.Contains(log, "status=429") {
		t.Errorf("the dead key was tried again and again:\n%s", log)
	}
}
