package teamtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/transfer"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

// varied returns memories of every type, with near-twins, exact twins and awkward text among them.
func varied(count int) []transfer.Row {
	words := strings.Fields("cache queue invoice login font backup retry locale schema proxy cron upload search quota audit theme export webhook billing sitemap 発票 naïve")
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return words[random.IntN(len(words))] }
	rows := make([]transfer.Row, count)
	for i := range rows {
		m := memory.Memory{
			Content: fmt.Sprintf("The %s needs %s before %s (%d).", word(), word(), word(), i),
			Tags:    []string{fmt.Sprint("project:p", i%7), word()}, Type: memory.Types[i%len(memory.Types)],
			Pinned: i%9 == 0, Importance: float64(i%5) / 4, CreatedAt: time.Date(2024, 1, 1, i*7, i, 0, 0, time.UTC),
			Metadata: memory.Metadata(fmt.Sprintf(`{"n":%d,"list":[1.5,null,{"on":true}],"when":"<now> & then"}`, i)),
		}
		switch i % 100 {
		case 1:
			m.Content = rows[i-1].Memory.Content + "!"
		case 2:
			m.Content = rows[i-1].Memory.Content
		case 3:
			m.Content, m.Tags = "  # Title\r\n\n```go\n\tx := \"100%_\\\"\n```\n"+m.Content, nil
		case 4:
			m.Namespace = "archive"
		}
		rows[i].Memory = m
	}
	return rows
}

func roundTrip(t *testing.T, hindsightURL string) {
	const count = 1000
	stores := []*engine.Engine{
		enginetest.New(t),
		user(t, config.Uteke, servers.Uteke(t, servers.UtekeOptions{}).URL, memory.DefaultNamespace),
		user(t, config.Hindsight, hindsightURL, "omp"),
		enginetest.New(t),
	}
	_, err := transfer.Import(t.Context(), stores[0], varied(count), transfer.Options{})
	require.NoError(t, err)

	for i, to := range stores[1:] {
		report, err := transfer.Copy(t.Context(), stores[i], to, memory.Filter{}, transfer.Options{})
		require.NoError(t, err)
		require.Empty(t, report.Rejected)
		require.Empty(t, report.Differences)
		require.Equal(t, []int{count, count}, []int{report.Imported, report.Verified}, to.Settings.Store.Kind)

		report, err = transfer.Copy(t.Context(), stores[i], to, memory.Filter{}, transfer.Options{})
		require.NoError(t, err)
		require.Equal(t, []int{0, count}, []int{report.Imported, report.Existing}, "again to %s", to.Settings.Store.Kind)
	}

	first, err := stores[0].List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	last, err := stores[3].List(t.Context(), memory.Filter{}, 0)
	require.NoError(t, err)
	require.Len(t, last, count)
	for i := range first {
		assert.True(t, first[i].Same(&last[i]) && first[i].CreatedAt.Equal(last[i].CreatedAt), "want %+v\n got %+v", first[i], last[i])
	}
}
