//go:build linux

package ui_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tilik/app"
	"tilik/bench/corpus"
	"tilik/config"
	"tilik/engine"
	"tilik/internal/testenv"
	"tilik/internal/testenv/sandbox"
	"tilik/internal/testenv/terminal"
	"tilik/local"
	"tilik/memory"
	"tilik/ui/uitest"
)

// randomVectors stands in for the model while a large store is filled. Queries use the real one.
type randomVectors struct{ memory.Embedder }

func (randomVectors) EmbedAll(_ context.Context, texts []string, _ memory.Progress) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i := range vectors {
		for range 384 {
			vectors[i] = append(vectors[i], float32(rand.NormFloat64()/math.Sqrt(384)))
		}
	}
	return vectors, nil
}

func fill(b *testing.B, data string, shape corpus.Shape, size int) config.Settings {
	settings := config.Defaults(config.PathsIn(data))
	settings, err := settings.WithStore(config.Local)
	require.NoError(b, err)
	store := local.Open(settings.Store.Path, randomVectors{})
	defer store.Close()
	for start := 0; start < size; start += 5000 {
		var changes []memory.Change
		for n := start; n < min(size, start+5000); n++ {
			changes = append(changes, memory.Change{After: shape.Memory(n)})
		}
		_, err := store.Apply(b.Context(), changes)
		require.NoError(b, err)
	}
	return settings
}

func report(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// BenchmarkApp times the app on embedded stores, in a window of 160 by 45.
func BenchmarkApp(b *testing.B) {
	for _, store := range []struct {
		name  string
		shape corpus.Shape
		size  int
	}{
		{"100000", corpus.Usual, 100_000},
		{"2000-tags-CJK", corpus.Shape{Projects: 300, Tags: 2000, CJK: true}, 10_000},
		{"50KB", corpus.Shape{Projects: 10, Tags: 150, Bytes: 50_000}, 300},
	} {
		b.Run(store.name, func(b *testing.B) {
			home := newHome(b).With("TILIK_MODEL=" + testenv.ModelDir(b))
			settings := fill(b, home.Data(), store.shape, store.size)
			b.Run("first-rows", func(b *testing.B) { firstRows(b, home) })
			b.Run("key-to-terminal", func(b *testing.B) { keyToTerminal(b, home, store.shape, store.size) })

			settings.Model = testenv.ModelDir(b)
			a, err := app.New(settings)
			require.NoError(b, err)
			defer a.Close()
			d := uitest.Launch(b, a).Settle().Resize(window.Width, window.Height)
			defer d.Stop()
			b.Run("key-to-frame", func(b *testing.B) { keyToFrame(b, d) })
			b.Run("search", func(b *testing.B) { search(b, d, store.shape) })
		})
	}
}

var window = terminal.Options{Width: 160, Height: 45}

// firstRows is from starting the process until its rows are on the terminal.
func firstRows(b *testing.B, home sandbox.Home) {
	var times []time.Duration
	for b.Loop() {
		var s session
		times = append(times, timed(func() { s = launch(b, home.Command("tilik"), window).do("", "▌") }))
		s.Close()
	}
	report(b, times)
}

// keyToTerminal is from a key reaching the process until an emulator, whose own time counts too, shows the frame.
// It ends with the process's peak memory, after a search and a look at Review.
func keyToTerminal(b *testing.B, home sandbox.Home, shape corpus.Shape, size int) {
	s := launch(b, home.Command("tilik"), window).do("", "1 of "+engine.Number(size))
	s.AwaitQuiet(time.Second)
	var times []time.Duration
	for row := 1; b.Loop(); {
		if row == size {
			s.do("g", " 1 of ")
			row = 1
		}
		row++
		times = append(times, timed(func() { s.do("j", " "+engine.Number(row)+" of ") }))
		s.AwaitQuiet(25 * time.Millisecond) // a held key repeats about this fast
	}
	report(b, times)
	s.do("/"+shape.Question(7)+"\r", " of 50+").do("3", "To review").AwaitQuiet(time.Second)
	b.ReportMetric(peakMiB(b, s.Command.Process.Pid), "peak-MiB")
}

// keyToFrame is the app's own share: from a key until its frame is ready.
func keyToFrame(b *testing.B, d *uitest.Driver) {
	keys := []string{"j", "j", "ctrl+d", "space", "j", "ctrl+d", "k", "J", "G", "ctrl+u", "esc", "g", "ctrl+d", "ctrl+d", "ctrl+d"}
	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		times = append(times, timed(func() { d.Burst(keys[i%len(keys)]) }))
		d.Settle()
	}
	report(b, times)
}

// search is from each key of a question until its results are in the frame, over all projects.
func search(b *testing.B, d *uitest.Driver, shape corpus.Shape) {
	var times []time.Duration
	var left []rune
	for i := 0; b.Loop(); i++ {
		if len(left) == 0 {
			left = []rune(shape.Question(i))
			d.Press("esc", "/")
		}
		times = append(times, timed(func() { d.Type(string(left[0])) }))
		left = left[1:]
	}
	d.Press("esc")
	report(b, times)
}

func peakMiB(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(b, err)
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	require.NoError(b, err)
	return kib / 1024
}
