package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastGarbage is what the garbage collector waits for. The server keeps so little alive that,
// under load, it would otherwise collect dozens of times a second, at the cost of a fifth of its turns.
const leastGarbage = 24 << 20

// paceCollector sets GOGC anew after every collection. A high one for good would multiply the memory of an import.
func paceCollector() {
	const smallestHeap = 4 << 20 // below which the runtime applies GOGC to this instead
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*leastGarbage/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new([]byte), func(struct{}) { paceCollector() }, struct{}{})
}
