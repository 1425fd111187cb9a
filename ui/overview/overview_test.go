package overview_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/engine/journal"
	"tilik/internal/testenv/enginetest"
	"tilik/memory"
	"tilik/ui/uitest"
)

func TestChartsAndTheMostInjected(t *testing.T) {
	e := uitest.Clock(enginetest.New(t))
	uitest.Start(t, e).Press("7").Shows("Nothing has been injected yet").Stop()
	for i := range 12 {
		at := uitest.Epoch.AddDate(0, 0, -i*i)
		saved, err := e.Save(t.Context(), memory.Memory{Content: fmt.Sprint("Note ", i), CreatedAt: at, RecallCount: i % 4 * i})
		require.NoError(t, err)
		require.NoError(t, e.Journal.AddRecall(t.Context(), journal.Recall{At: at, Kind: journal.Recalled, Injected: []journal.Injection{{ID: saved.Memory.ID}}}))
	}
	app := uitest.Start(t, e).Press("7").Golden("quarter").On("33×")
	app.Press("s").Shows("12 saved in 52 weeks").Press("s").Shows("6 saved in 4 weeks")
	for _, size := range [][2]int{{20, 6}, {50, 18}, {250, 60}} {
		app.Resize(size[0], size[1]).Frame()
	}
	app.Press("enter").On("Note 11").Shows("Namespaces")
}
