package main

import (
	"fmt"
	"strings"
)

const historyGames = 10_000

// benchHistory times what goes through a whole history.
func benchHistory(builds []build) {
	var servers []server
	fmt.Printf("%-44s", fmt.Sprint("ms, with ", historyGames, " games"))
	defer fmt.Println()
	for _, b := range builds {
		s := b.serveFilled(historyGames)
		defer s.stop()
		servers = append(servers, s)
		fmt.Printf(" %10s", b.name)
	}
	for _, path := range []string{
		"games", "games?limit=200", "leaderboard", "players/Ann/stats", "records", "nights",
		// Those that find nothing are the slowest, since they go through every game.
		"games?q=ann+cabin", "games?q=ann+cy+flo+nowhere", "games?updated_since=2999-01-01T00:00:00Z",
	} {
		compare(path, servers, 21, func(s server) { check(s.do("GET "+path, "")) })
	}
	compareRoundTrips(servers, "json")
	compareRoundTrips(servers, "csv")
	fmt.Printf("\n%-44s", "peak memory, MB")
	for _, s := range servers {
		fmt.Printf(" %10.1f", s.megabytes("VmHWM"))
	}
	large := builds[0].serveFilled(5 * historyGames)
	defer large.stop()
	name := fmt.Sprint("manifest of ", 5*historyGames, " games")
	compare(name, []server{large}, 21, func(s server) { check(s.do("GET manifest", "")) })
}

func compareRoundTrips(servers []server, format string) {
	files := map[build]*strings.Builder{}
	compare("export as "+format, servers, 3, func(s server) {
		files[s.build] = new(strings.Builder)
		check(send(s.request("GET export?format="+format, ""), files[s.build]))
	})
	compare("importing that into a new server", servers, 1, func(s server) {
		empty := s.serve(s.file(format + ".db"))
		defer empty.stop()
		reply := must(empty.ask("POST imports", files[s.build].String()))
		if reply.Get("imported").Int() != historyGames {
			check(fmt.Errorf("the export did not come back whole: %.300s", reply.Raw))
		}
	})
}

// compare prints each server's median time. They take turns, so that a slow spell of the machine falls on all alike.
func compare(name string, servers []server, runs int, work func(server)) {
	times := make([][]float64, len(servers))
	for range runs {
		for i, s := range servers {
			times[i] = append(times[i], timed(func() { work(s) }))
		}
	}
	fmt.Printf("\n%-44s", name)
	for _, own := range times {
		fmt.Printf(" %10.1f", median(own))
	}
}
