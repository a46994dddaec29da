package api

import "testing"

// Letting the network in needs a real port, and is tested with the binary.
func TestTheServerDescribesItself(t *testing.T) {
	scenarioWith(t, Config{Version: "v3", PublicURL: "https://dice.example"}, func(r *rig) {
		want := []any{"v3", r.store.Location, nil, false, "https://dice.example"}
		for _, body := range []string{`{}`, `{"lan":false}`} {
			r.Patch("server", body).Want(200).Has("[version,database,backed_up_at,lan,url]", want)
		}
		r.Patch("server", `{"lan":true}`).Refused(409, "conflict", "--public-url")
		r.Get("server").Has("[version,database,backed_up_at,lan,url]", want)
	})
}
