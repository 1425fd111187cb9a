package ui_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/app"
	"tilik/client"
	"tilik/client/uteke"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/internal/testenv"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
	"tilik/ui/uitest"
)

const poll = 4 * time.Second

func onUteke(t *testing.T, url, token string) *engine.Engine {
	store, err := uteke.New(client.Options{URL: url, Token: token, Timeout: time.Minute})
	require.NoError(t, err)
	e := uitest.Clock(enginetest.On(t, store))
	e.Settings.Store.Name, e.Settings.Store.Kind, e.Settings.Store.URL = config.Uteke, config.Uteke, url
	return e
}

func TestTheDeprecationNoticeIsShownOnce(t *testing.T) {
	const notice = "deprecated namespaces"
	e := onUteke(t, servers.Uteke(t, servers.UtekeOptions{}).URL, "")
	uitest.Add(t, e, memory.Memory{Content: "Staging resolves only over the VPN", Namespace: "work"})

	d := uitest.Start(t, e).Press("p").Wait(poll).Shows("Pinned").Lacks(notice)
	d.Wait(poll).Wait(poll).Shows(notice).Stop()
	uitest.Start(t, e).Wait(poll).Lacks(notice)
}

func TestOnUteke(t *testing.T) {
	server := servers.Uteke(t, servers.UtekeOptions{Token: "may-write", ReadOnlyToken: "may-read"})
	e := onUteke(t, server.URL, "may-write")
	uitest.Add(t, e, memory.Memory{Content: "Retries reuse the idempotency key, or cards are charged twice"})
	uitest.Add(t, e, memory.Memory{Content: "Staging resolves only over the VPN"})

	t.Run("search, save, forget and undo raise no counter", func(t *testing.T) {
		d := uitest.Start(t, e).Shows("uteke").Press("/").Type("customer billed two times").On("Retries reuse").Press("esc")
		d.Press("n").Type("Logs go to stderr").Press("ctrl+s").On("Logs go").Press("d").Shows("Forgot").Press("u").On("Logs go")
		uitest.Add(t, onUteke(t, server.URL, "may-write"), memory.Memory{Content: "Saved on another machine"})
		d.Wait(poll).Shows("Saved on another machine").On("Logs go")
		for _, m := range uitest.Live(t, e) {
			assert.Zero(t, m.Use(), m.Content)
		}
	})
	t.Run("a read-only token disables the write keys", func(t *testing.T) {
		d := uitest.Start(t, onUteke(t, server.URL, "may-read")).Shows("read-only").Lacks("d forget")
		for _, key := range []string{"d", "e", "n", "t", "p", "u"} {
			d.Press(key).Shows("The token is read-only")
		}
	})
	t.Run("a bad token is explained", func(t *testing.T) {
		uitest.Start(t, onUteke(t, server.URL, "wrong")).Shows("The store cannot be read", "UTEKE_TOKEN")
	})
	t.Run("an outage loses nothing and ends by itself", func(t *testing.T) {
		d := uitest.Start(t, e).Press("esc")
		server.Kill()
		_, err := autosave.AfterTurn(t.Context(), e, autosave.Turn{User: "From now on, always use named exports in this repo.", Assistant: "Understood."})
		require.Error(t, err)
		d.Wait(poll).Shows("offline", "Staging resolves").Press("!").Shows("1 auto-save waits").Press("esc")
		d.Press("/").Type("staging").On("Staging resolves").Shows("keywords only").Press("esc")
		d.Press("n").Type("Written during the outage").Press("ctrl+s").Shows("New memory", "Written during the outage")
		require.NoError(t, server.Start())
		d.Wait(poll).Lacks("offline").Press("ctrl+s").Wait(poll).Shows("Written during", "always use named").Lacks("waits")
	})
}

// slow lists its first page at once, and the rest when told.
type slow struct {
	memory.Store
	rest chan struct{}
}

func (s slow) Page(ctx context.Context, request memory.PageRequest) (memory.Page, error) {
	if request.Cursor != "" {
		<-s.rest
	}
	return s.Store.Page(ctx, request)
}

func TestTheFirstPageShowsBeforeTheRestHasLoaded(t *testing.T) {
	var texts []string
	for i := range 150 {
		texts = append(texts, fmt.Sprint("memory ", i))
	}
	e, rest := uitest.Holding(t, texts...), make(chan struct{})
	e.Store, e.Settings.Model = slow{e.Store, rest}, config.Off
	d := uitest.Launch(t, &app.App{Engine: e}).Until("1 of 100").Shows("loading").Burst("j")
	close(rest)
	d.Settle().Shows("2 of 150").Lacks("loading")
}

func open(t *testing.T, home, configText string) *app.App {
	t.Setenv("TILIK_HOME", home)
	t.Setenv("TILIK_STORE", config.Local)
	require.NoError(t, os.WriteFile(config.PathsIn(home).Config, []byte(configText), 0o600))
	a, err := app.Open(t.Context(), config.Flags{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, a.Close()) })
	return a
}

func TestSwitchingStoresKeepsTheirUndoApart(t *testing.T) {
	t.Setenv("TILIK_MODEL", config.Off)
	dead := httptest.NewServer(http.NotFoundHandler())
	defer dead.Close()
	home := t.TempDir()
	a := open(t, home, fmt.Sprintf("[stores.work]\nkind = \"local\"\n[stores.dead]\nkind = \"uteke\"\nurl = %q\n", dead.URL))
	d := uitest.Launch(t, a).Settle().Press("n").Type("at home").Press("ctrl+s")

	d.Press("S").Click("dead").Shows("Staying on local", "at home")
	d.Press("S").Click("work").Shows("work · 0").Lacks("at home").Press("u").Shows("nothing to undo")
	written, err := os.ReadFile(config.PathsIn(home).Config)
	require.NoError(t, err)
	assert.Regexp(t, `(?m)^store = .work.`, string(written))
	d.Press("S").Click("local").Shows("at home")
}

func TestTheAppWorksWhileTheModelDownloads(t *testing.T) {
	source, resume := testenv.ModelDir(t), make(chan struct{})
	var up atomic.Bool
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, err := os.Open(filepath.Join(source, path.Base(r.URL.Path)))
		if err != nil || !up.Load() {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		if _, err := io.CopyN(w, file, 1<<20); err == nil {
			<-resume
			_, _ = io.Copy(w, file)
		}
	}))
	defer hub.Close()
	for name, value := range map[string]string{"HF_ENDPOINT": hub.URL, "TILIK_MODEL": "", "XDG_CACHE_HOME": t.TempDir(), "HOME": t.TempDir(), "LocalAppData": t.TempDir()} {
		t.Setenv(name, value)
	}
	a := open(t, t.TempDir(), "")
	uitest.Add(t, a.Engine, memory.Memory{Content: "Retries reuse the idempotency key, or cards are charged twice"})
	d := uitest.Launch(t, a).Settle().Shows("Search is by keyword only")

	up.Store(true)
	d.Burst("r").Until("of 91 MB").Burst("/", "c", "a", "r", "d").Until("keywords only").On("Retries")
	close(resume)
	d.Settle().Lacks("keyword").Press("ctrl+u").Type("customer billed two times").On("Retries")
}
