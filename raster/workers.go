package raster

import (
	"cmp"
	"runtime"
	"sync"
)

// workersFor returns the number of goroutines for some jobs.
func (o Options) workersFor(jobs int) int {
	return max(1, min(jobs, cmp.Or(o.Workers, runtime.GOMAXPROCS(0))))
}

// together runs work on several goroutines, and adds up what they did.
func together(workers int, work func() Stats) (total Stats) {
	each := make([]Stats, workers)
	var group sync.WaitGroup
	for i := 1; i < workers; i++ {
		group.Go(func() { each[i] = work() })
	}
	each[0] = work()
	group.Wait()
	for _, stats := range each {
		total.Add(stats)
	}
	return total
}
