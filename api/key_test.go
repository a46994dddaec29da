package api

import (
	"encoding/base64"
	"image/png"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func TestMakingKeys(t *testing.T) {
	scenarioWith(t, Config{PublicURL: "https://dice.example"}, func(r *rig) {
		home := r.Client
		game := home.Start(`{"players":["Ann"]}`)
		made := home.Post("keys", `{"role":"play","label":"Tablet"}`).Want(201)
		made.Has("url", "https://dice.example/#key="+made.Text("key"))
		image := strings.NewReader(strings.TrimPrefix(made.Text("qr"), "data:image/png;base64,"))
		if _, err := png.Decode(base64.NewDecoder(base64.StdEncoding, image)); err != nil {
			r.T.Error(err)
		}

		player := r.As(made.Text("key"))
		r.As(newKey(player, "watch", game.ID).Text("key")).Get("me").Has("[role,game]", []string{"watch", game.ID})
		player.Post("keys", `{"role":"watch"}`).Refused(403, "forbidden", "tied to a game")
		player.Post("keys", `{"role":"owner","game":"`+game.ID+`"}`).Refused(403, "forbidden", "tied to a game")
		home.Post("keys", `{"role":"owner","game":"`+game.ID+`"}`).Refused(422, "invalid_request", "cannot be tied")
		home.Post("keys", `{"role":"watch","game":""}`).Refused(422, "invalid_request", "id of a game")
		home.Post("keys", `{"role":"admin"}`).Refused(422, "invalid_request", "watch, play, owner")
		home.Get("keys").Has("items.#.role", []string{"owner", "play", "watch"}).Has("items.1.label", "Tablet")
		r.Stranger().Get(game.Path + "?key=" + made.Text("key")).Want(401)
	})
}

func TestRevokingAKeyEndsItsStreamsAndNoOthers(t *testing.T) {
	scenarioWith(t, Config{}, func(r *rig) {
		home := r.Client
		game := home.Start(`{"players":["Ann"]}`)
		key := newKey(home, "watch", game.ID)
		revoked, kept := r.Stranger().Table(game.ID).Follow("?key="+key.Text("key")), game.Follow("")
		revoked.Next()
		kept.Next()
		home.Delete("keys/" + key.Text("id")).Want(204)
		game.Play("", "12345", "ones")
		revoked.WantEnd()
		kept.Next().Has("version", 2)
	})
}

func TestAKeyReachesNoLogMetricErrorOrRow(t *testing.T) {
	scenario(t, func(r *rig) {
		secret := newKey(r.Client, "owner", "").Text("key")
		game := r.As(secret).Start(`{"players":["Ann"]}`)
		r.Stranger().Table(game.ID).Follow("?key=" + secret).Close()
		seen := r.Delete("keys/"+secret).Want(404).Body +
			r.Get("/"+secret).Want(404).Body +
			r.Get("games?"+secret).Want(422).Body +
			r.Post("games", `{"`+secret+`":1}`).Want(422).Body +
			r.Do(secret, "rules", "").Body +
			r.As(secret+"A").Get("me").Want(401).Body +
			r.Get("/metrics").Want(200).Body +
			apitest.Query(r.T, r.location, "SELECT id || label || CAST(hash AS TEXT) FROM access_keys")
		r.stop()
		if seen += r.log.String(); strings.Contains(seen, secret[4:20]) {
			r.T.Errorf("the key is in:\n%s", seen)
		}
	})
}

func TestAHouseholdsTimeZoneDecidesTheDay(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Get("signup").Has("open", false)
		r.Post("households", `{"name":"Next door"}`).Refused(403, "forbidden", "no sign-ups")
		if _, err := time.LoadLocation(r.Get("me").Text("household.time_zone")); err != nil {
			r.T.Error(err)
		}
		for _, zone := range []string{"Mars/Olympus", "Local", "localtime", "right/UTC", "../etc/passwd"} {
			r.Patch("household", `{"time_zone":"`+zone+`"}`).Refused(422, "invalid_request", "not a time zone")
		}
		r.Patch("household", `{"time_zone":"America/Los_Angeles"}`).Has("name", "Home")
		r.Patch("household", `{"name":"Cabin"}`).Has("[name,time_zone]", []string{"Cabin", "America/Los_Angeles"})
		r.setClock(time.Date(2027, 2, 18, 1, 0, 0, 0, time.UTC))
		r.Start(`{"players":["Ann"]}`).Game().Has("played_on", "2027-02-17")
	})
}

func TestASignedUpHouseholdCanEraseItself(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		home, leaver := r.Client, r.signUp()
		kept := home.Start(`{"players":["Ann"]}`)
		home.Delete("household?confirm="+home.Get("me").Text("household.id")).Refused(409, "conflict", "home household")

		id := leaver.Get("me").Text("household.id")
		leaver.Delete("keys/"+leaver.Get("keys").Text("items.0.id")).Refused(409, "conflict", "last owner key")
		stream := leaver.With("Idempotency-Key", "k").Start(`{"players":["Ann","Bo"]}`).Follow("")
		stream.Next()
		invite(leaver, `{"role":"play"}`)
		leaver.Delete("household").Refused(422, "invalid_request", "confirm")
		leaver.Delete("household?confirm=" + id).Want(204)
		stream.WantEnd()
		leaver.Get("me").Want(401)
		kept.Game()
		for _, table := range []string{"players", "games", "seats", "receipts", "access_keys", "invitations"} {
			count := "SELECT count(*) FROM " + table + " WHERE household_id = '" + id + "'"
			if rows := apitest.Query(r.T, r.location, count); rows != "0" {
				r.T.Errorf("%s rows remain in %s", rows, table)
			}
		}
	})
}

func TestAnInterruptedErasureIsFinishedAtTheNextStart(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		r.signUp().Start(`{"players":["Ann"]}`)
		r.stop()
		apitest.Exec(r.T, r.location, "DELETE FROM access_keys; UPDATE households SET erasing = NOT home")
		r.start()
		apitest.Eventually(r.T, "only the home household is left", func() bool {
			return apitest.Query(r.T, r.location, "SELECT count(*) FROM households") == "1"
		})
	})
}

func TestWhatIsKnownOfAKey(t *testing.T) {
	const facts = "[label,follows,created_at,created_by,last_used_on,expires_at]"
	scenario(t, func(r *rig) {
		owner := r.Get("keys").Has("items.0.created_by", nil).Text("items.0.id")
		r.Patch("household", `{"time_zone":"Pacific/Auckland"}`).Want(200)
		maker := newKey(r.Client, "play", "").Has(facts, []any{nil, false, "2026-12-25T19:02:11Z", owner, nil, nil})
		phone := r.As(maker.Text("key"))
		phone.Get("me").Has("[key,follows]", []any{maker.Text("id"), false})
		link := followingKey(phone, "watch", phone.Start(`{"players":["Ann"]}`).ID).Text("id")

		r.Patch("keys/"+link, `{"label":" The telly "}`).Has("label", "The telly")
		r.Patch("keys/"+link, `{}`).
			Has(facts, []any{"The telly", true, "2026-12-25T19:02:11Z", maker.Text("id"), nil, "2026-12-26T19:02:11Z"})
		r.Patch("keys/"+link, `{"label":""}`).Has("label", nil)
		r.Get("keys").Has("[items.1.last_used_on,items.2.last_used_on]", raw(`["2026-12-26",null]`))
		r.restart()
		r.Get("keys").Has("items.1.last_used_on", "2026-12-26")
	})
}

func TestAKeysUseIsWrittenOnceADay(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	key := newKey(r.Client, "watch", "").Text("key")
	r.restart() // so that the use of the owner's key is written
	apitest.Exec(t, r.location, `CREATE TABLE writes (day);
		CREATE TRIGGER counting AFTER UPDATE ON access_keys BEGIN INSERT INTO writes VALUES (NEW.last_used_on); END`)
	for range 4 {
		together(20, func(int) int { return r.As(key).Get("me").Status })
		r.restart()
		r.setClock(r.clock().Add(12 * time.Hour))
	}
	const want = "2026-12-25,2026-12-26,2026-12-27"
	if got := apitest.Query(t, r.location, "SELECT group_concat(day) FROM writes"); got != want {
		t.Errorf("it wrote %s, want %s", got, want)
	}
}

func TestKeysExpire(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		for body, pointer := range map[string]string{
			`{"role":"owner","expires_at":"2030-01-01T00:00:00Z"}`: "/expires_at",
			`{"role":"play","expires_at":"2026-12-25T19:02:11Z"}`:  "/expires_at",
			`{"role":"play","expires_at":"0001-01-01T00:00:00Z"}`:  "/expires_at",
			`{"role":"play","expires_at":"tomorrow"}`:              "/expires_at",
			`{"role":"play","follows":true}`:                       "/follows",
		} {
			r.Post("keys", body).Refused(422, "invalid_request", "").Has("errors.0.pointer", pointer)
		}
		made := r.Post("keys", `{"role":"play","expires_at":"2026-12-25T22:00:00+01:00"}`)
		guest := r.As(made.Text("key"))
		for asked, want := range map[string]string{
			``: "21", `,"follows":true`: "21", `,"expires_at":"2030-01-01T00:00:00Z"`: "21",
			`,"expires_at":"2026-12-25T20:00:00Z"`: "20",
		} {
			guest.Post("keys", `{"role":"watch","game":"`+game.ID+`"`+asked+`}`).
				Has("expires_at", "2026-12-25T"+want+":00:00Z")
		}

		r.setClock(time.Date(2026, 12, 25, 20, 59, 59, 0, time.UTC))
		guest.Get("me").Has("expires_at", "2026-12-25T21:00:00Z")
		r.Get("keys").Has("items.#", 5)
		r.setClock(r.clock().Add(time.Second))
		guest.Get("me").Refused(401, "unauthorized", "expired")
		r.Get("keys").Has("items.#.role", []string{"owner"})
		r.Delete("keys/" + made.Text("id")).Want(404)
		newKey(r.Client, "watch", "")
		if rows := apitest.Query(r.T, r.location, "SELECT COUNT(*) FROM access_keys"); rows != "2" {
			r.T.Errorf("%s keys are stored", rows)
		}
	})
}

func TestAnyKeyMayRevokeItself(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		owner := r.signUp()
		game := owner.Start(`{"players":["Ann"]}`)
		ownersID := owner.Get("me").Text("key")
		for _, key := range []apitest.Reply{newKey(owner, "watch", game.ID), newKey(owner, "play", "")} {
			holder := r.As(key.Text("key"))
			holder.Delete("keys/" + ownersID).Want(403)
			holder.Delete("keys/" + key.Text("id")).Want(204)
			holder.Get("me").Want(401)
		}
		owner.Delete("keys/"+ownersID).Refused(409, "conflict", "last owner key")
	})
}

// keyTree makes keys from lines such as "phone:laptop", a label and its maker's. No maker means the rig's own key.
func keyTree(r *rig, lines string) (holders map[string]apitest.Client, paths map[string]string) {
	r.T.Helper()
	holders, paths = map[string]apitest.Client{"": r.Client}, map[string]string{}
	for line := range strings.FieldsSeq(lines) {
		label, maker, _ := strings.Cut(line, ":")
		key := holders[maker].Post("keys", `{"role":"owner","label":"`+label+`"}`).Want(201)
		holders[label], paths[label] = r.As(key.Text("key")), "keys/"+key.Text("id")
	}
	return holders, paths
}

// treeOf writes the labelled keys as keyTree reads them.
func treeOf(r *rig) string {
	labels, lines := map[string]string{}, []string{}
	for _, key := range r.Get("keys").At("items").Array()[1:] {
		labels[key.Get("id").Str] = key.Get("label").Str
		lines = append(lines, strings.TrimSuffix(key.Get("label").Str+":"+labels[key.Get("created_by").Str], ":"))
	}
	return strings.Join(lines, " ")
}

func TestRevokingAKeyTakesTheKeysThatItMade(t *testing.T) {
	t.Parallel()
	const tree = "a b:a c:b d:c e:d f:b g:a"
	for name, c := range map[string]struct{ by, key, query, left string }{
		"and theirs":                 {"", "b", "", "a g:a"},
		"but not the caller's":       {"d", "b", "", "a d:a e:d g:a"},
		"unless they are to be kept": {"", "b", "?keep_made=true", "a c:a d:c e:d f:a g:a"},
		"unless it revokes itself":   {"b", "b", "", "a c:a d:c e:d f:a g:a"},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				holders, paths := keyTree(r, tree)
				holders[c.by].Delete(paths[c.key] + c.query).Want(204)
				if left := treeOf(r); left != c.left {
					r.T.Errorf("%s are left, want %s", left, c.left)
				}
				stream := holders["g"].FollowAll("")
				r.Delete(paths["a"]).Want(204) // to which the spared keys have passed
				stream.WantEnd()
				holders["e"].Get("me").Want(401)
				r.Get("keys").Has("items.#", 1)
			})
		})
	}
}

func TestARecoveryKeyOutlastsTheFirstKeyAndAllThatItMade(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		r.Stranger().Get("signup").Has("open", true)
		r.Stranger().Post("households", `{"name":"Plain"}`).Want(201).Has("recovery_key", nil)
		signedUp := r.Stranger().With("Accept-Language", "de").Post("households", `{"name":"Us","recovery":true}`)
		lost, recovery := r.As(signedUp.Text("key")), r.As(signedUp.Text("recovery_key"))
		thief := r.As(newKey(lost, "owner", "").Text("key"))
		recovery.Delete("keys/" + lost.Get("me").Has("home", false).Text("key")).Want(204)
		thief.Get("me").Want(401)
		recovery.Get("keys").Has("items.#.[role,label,created_by]", raw(`[["owner","Notfallschlüssel",null]]`))
	})
}
