package atlas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tilik/internal/testenv/enginetest"
	"tilik/memory"
	"tilik/ui/uitest"
)

func TestTheTreeFoldsAndActsOnMemories(t *testing.T) {
	e := uitest.Clock(enginetest.New(t))
	uitest.Start(t, e).Press("6").Shows("Nothing to map yet").Press("z", "enter").Stop()
	for _, m := range []memory.Memory{
		{ID: "0000000a", Content: "Backups run nightly.", Tags: []string{"project:here", "db"}, Type: "config", Importance: 0.9},
		{ID: "0000000b", Content: "索引はオンラインで作る 🎉", Tags: []string{"project:here", "db"}, Type: "decision", Importance: 0.2},
		{ID: "0000000c", Content: "Icons are SVG.", Tags: []string{"project:blog"}},
	} {
		m.CreatedAt = uitest.Epoch
		_, err := e.Save(t.Context(), m)
		require.NoError(t, err)
	}
	app := uitest.Start(t, e).Press("6").On("here").Press("j", "enter").Golden("unfolded")
	app.Press("j").On("Backups").Press("d").Lacks("● Backups").On("索引").Press("esc").On("#db")
	app.Press("left").On("▸ #db").Press("right").On("▾ #db").Press("j", "h").On("#db")
	app.Press("z").Lacks("#db").Press("z").Shows("#db", "other fact").Resize(24, 7).Frame()
}
