package api

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func invite(inviter apitest.Client, wanted string) apitest.Reply {
	inviter.T.Helper()
	return inviter.Post("invitations", wanted).Want(201)
}

func (r *rig) redeem(code string) apitest.Reply {
	r.T.Helper()
	return r.Stranger().Post("invitations/redeem", `{"code":`+apitest.Encode(code)+`}`)
}

func TestACodeBecomesAKeyOnce(t *testing.T) {
	scenarioWith(t, Config{PublicURL: "https://dice.example"}, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		invitation := invite(r.Client, `{"role":"watch","game":"`+game.ID+`","follows":true,"label":" Telly "}`)
		code := invitation.Text("code")
		invitation.Has("[url,expires_at]", []string{"https://dice.example/#code=" + code, "2026-12-25T19:17:11Z"})
		if invitation.Header.Get("Cache-Control") != "no-store" || invitation.Text("qr") == "" {
			r.T.Errorf("got %v and %s", invitation.Header, invitation.Body)
		}
		r.Get("keys").Has("items.#", 1)
		r.As(code).Get("me").Want(401)
		stored := apitest.Query(r.T, r.location, "SELECT label || CAST(hash AS TEXT) FROM invitations")

		r.setClock(r.clock().Add(15*time.Minute - time.Second))
		var replies [8]apitest.Reply
		statuses := together(len(replies), func(i int) int {
			replies[i] = r.redeem(code)
			return replies[i].Status
		})
		if statuses[201] != 1 || statuses[401] != 7 {
			r.T.Fatalf("got %v", statuses)
		}
		for _, key := range replies {
			if key.Status == 201 {
				key.Has("[role,game,label,created_by]", []string{"watch", game.ID, "Telly", r.Get("me").Text("key")}).
					Has("url", "https://dice.example/#key="+key.Text("key")).Has("expires_at", "2026-12-26T19:17:10Z")
				r.As(key.Text("key")).Get(game.Path).Want(200)
			}
		}
		if r.stop(); strings.Contains(stored+r.log.String(), code) {
			r.T.Error("the code is stored or logged")
		}
	})
}

func TestACodeIsReadHoweverItIsTyped(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, typed := range []func(code string) string{
			strings.ToLower,
			func(code string) string { return " " + code[:5] + "-" + code[5:] + "\n" },
			func(code string) string { return code[:3] + " – " + code[3:6] + "\u00a0" + code[6:] },
			strings.NewReplacer("8", "B", "5", "s", "2", "Z", "6", "G", "V", "U").Replace,
		} {
			for range 10 {
				code := invite(r.Client, `{"role":"play"}`).Text("code")
				if !regexp.MustCompile(`^[2-9A-Z]{10}$`).MatchString(code) || strings.ContainsAny(code, "BGILOQSUZ") {
					r.T.Errorf("%s can be misread", code)
				}
				r.redeem(typed(code)).Want(201)
			}
		}
	})
}

func TestACodeThatNoLongerHolds(t *testing.T) {
	scenario(t, func(r *rig) {
		holders, paths := keyTree(r, "laptop phone:laptop tablet")
		ofPhone, ofTablet := invite(holders["phone"], `{"role":"owner"}`), invite(holders["tablet"], `{"role":"play"}`)
		r.Delete(paths["laptop"]).Want(204)
		r.Delete(paths["tablet"] + "?keep_made=true").Want(204)

		game := r.Start(`{"players":["Ann"]}`)
		guest := r.As(r.Post("keys", `{"role":"play","expires_at":"2026-12-25T19:10:00Z"}`).Text("key"))
		ofGuest := invite(guest, `{"role":"watch","game":"`+game.ID+`"}`).Has("expires_at", "2026-12-25T19:10:00Z")
		late := invite(r.Client, `{"role":"play"}`)

		for _, code := range []string{ofPhone.Text("code"), ofTablet.Text("code"), "AAAAAAAAAA", "", "\x00"} {
			r.redeem(code).Refused(401, "unauthorized", "Ask for a new one")
		}
		r.setClock(r.clock().Add(10 * time.Minute))
		r.redeem(ofGuest.Text("code")).Want(401)
		r.setClock(r.clock().Add(5 * time.Minute))
		r.redeem(late.Text("code")).Want(401)
	})
}

func TestInvitationsHaveTheRulesOfKeysAndACap(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		player, tied := r.As(newKey(r.Client, "play", "").Text("key")), `{"role":"play","game":"`+game.ID+`"}`
		player.Post("invitations", `{"role":"watch"}`).Refused(403, "forbidden", "tied to a game")
		r.Post("invitations", `{"role":"admin"}`).Refused(422, "invalid_request", "watch, play, owner")
		r.Post("invitations", `{"role":"play","game":"g_aaaaaaaaaaaa"}`).Want(404)
		for range 100 {
			invite(player, tied)
		}
		player.Post("invitations", tied).Refused(409, "conflict", "100 codes")
		invite(r.Client, `{"role":"owner"}`)
		r.setClock(r.clock().Add(15 * time.Minute))
		invite(player, tied)
	})
}

func TestPastTheLimitOnWrongKeysNoCodeIsLookedAt(t *testing.T) {
	scenarioWith(t, Config{RateLimit: aTrickle}, func(r *rig) {
		for range 12 { // right ones do not count
			r.redeem(invite(r.Client, `{"role":"watch"}`).Text("code")).Want(201)
		}
		right, start := invite(r.Client, `{"role":"watch"}`).Text("code"), time.Now()
		r.As("wrong").Get("me").Want(401)
		statuses := together(30, func(int) int { return r.redeem("AAAAAAAAAA").Status })
		last := r.redeem(right)
		// A slow machine gains a guess every five seconds.
		gained := int(time.Since(start) / (5 * time.Second))
		if statuses[401] < 9 || statuses[401] > 9+gained || gained == 0 && last.Status != 429 {
			r.T.Errorf("guesses got %v, and the right code then %d", statuses, last.Status)
		}
		r.Get("me").Want(200)
	})
}
